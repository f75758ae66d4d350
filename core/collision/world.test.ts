import { expect, test } from 'vitest'
import { boxMeetsTriangle } from '../geometry/box.ts'
import { fromPose } from '../geometry/transform.ts'
import { mergeMeshes, transformMesh } from '../geometry/triangle-mesh.ts'
import { add, addScaled, length, lerp, normalize, subtract, toTriple, vec3 } from '../geometry/vec3.ts'
import {
  clearance,
  pointToSegment,
  pointToTriangle,
  rayToTriangle,
  segmentToTriangle,
  trianglesOf,
} from './testing/judge.ts'
import { box, polygon, posed, tiles } from './testing/shapes.ts'
import { junkRoom, randomPoint, randomTriple, seeded } from './testing/wander.ts'
import { createWorld } from './world.ts'

const DOWN = vec3(0, -1, 0)

/** Tries the property in junk that is turned, mirrored and stretched, near the origin and far, with a solid in it. */
function inJunk(attempts, property) {
  for (let seed = 0; seed < 8; seed++) {
    const random = seeded(seed)
    const centre = vec3((seed % 2) * 10_000, 0, 0)
    const position = toTriple(centre)
    const mesh = posed(
      { position, rotation: randomTriple(random, 0, 360), scale: [-1, 0.5, 1.5] },
      junkRoom(random, 15),
    )
    const pose = fromPose({ position, rotation: randomTriple(random, 0, 360) })
    const slab = box([-2, -0.1, -1], [2, 0.1, 1])
    const world = createWorld(mesh)
    world.addSolid(slab).placeAt(pose)
    const triangles = trianglesOf(mergeMeshes([mesh, transformMesh(pose, slab)]))
    for (let n = 0; n < attempts; n++)
      property({ world, triangles, random, start: add(centre, randomPoint(random, 3)) })
  }
}

test('a ray hits what brute force finds', () => {
  inJunk(100, ({ world, triangles, random, start }) => {
    const direction = randomPoint(random, 2)
    const distances = triangles.map((triangle) => rayToTriangle(start, normalize(direction), triangle))
    const least = Math.min(...distances)
    const hit = world.raycast(start, direction, 4)
    if (least > 4) return expect(hit).toBeUndefined()
    expect(hit.distance).toBeCloseTo(least, 8)
    expect(distances[hit.triangle]).toBeCloseTo(least, 8)
  })
})

test('a capsule overlaps the triangles that brute force finds, as deeply', () => {
  inJunk(8, ({ world, triangles, random, start }) => {
    const end = add(start, randomPoint(random, 1))
    const radius = random(0.1, 1)
    const distances = triangles.map((triangle) => segmentToTriangle(start, end, triangle))
    const overlaps = world.overlapCapsule(start, end, radius)
    expect(overlaps.map(({ triangle }) => triangle).sort((a, b) => a - b)).toEqual(
      distances.flatMap((apart, n) => (apart < radius ? [n] : [])),
    )
    for (const { triangle, depth, point } of overlaps) {
      expect(Math.min(depth, radius)).toBeCloseTo(radius - distances[triangle], 6)
      expect(pointToTriangle(point, triangles[triangle])).toBeLessThan(1e-6)
    }
  })
})

test('a swept sphere or capsule is clear all the way to its hit, and touches there', () => {
  let hits = 0
  inJunk(20, ({ world, triangles, random, start }) => {
    const end = random() < 0.3 ? start : add(start, randomPoint(random, 0.7))
    const direction = normalize(randomPoint(random, 1))
    const radius = random(0.05, 0.4)
    const gapAfter = (way) =>
      clearance(addScaled(start, direction, way), addScaled(end, direction, way), triangles, 1) - radius
    const hit = world.sweepCapsule(start, end, radius, direction, 3)
    if (gapAfter(0) < 0) return expect(hit.distance).toBe(0)
    const way = hit?.distance ?? 3
    for (let gone = 0; gone < way; gone += radius) expect(gapAfter(gone)).toBeGreaterThan(0)
    if (!hit) return
    hits++
    const onAxis = addScaled(addScaled(hit.point, hit.normal, radius), direction, -way)
    expect(gapAfter(way)).toBeCloseTo(0, 6)
    expect(pointToSegment(onAxis, start, end)).toBeLessThan(1e-4)
  })
  expect(hits).toBeGreaterThan(30)
})

test('a box lists the triangles that trying them all does', () => {
  inJunk(10, ({ world, triangles, start }) => {
    const bounds = { min: toTriple(start), max: toTriple(add(start, vec3(2, 1, 2))) }
    expect(world.trianglesInBox(bounds)).toEqual(
      triangles.flatMap((one, n) => (boxMeetsTriangle(bounds, one) ? [n] : [])),
    )
  })
})

test('walls that lie exactly on the planes of the tree are all found', () => {
  const cells = Array.from({ length: 64 }, (_, n) => [n & 3, (n >> 2) & 3, n >> 4])
  const mesh = mergeMeshes(cells.map(([x, y, z]) => box([x, y, z], [x + 1, y + 1, z + 1])))
  const [world, triangles] = [createWorld(mesh), trianglesOf(mesh)]
  for (const cell of cells) {
    const corner = vec3(...cell)
    const touching = triangles.flatMap((triangle, n) => (pointToTriangle(corner, triangle) < 1e-9 ? [n] : []))
    expect(world.trianglesInBox({ min: cell, max: cell })).toEqual(touching)
    expect(world.overlapSphere(corner, 1e-3)).toHaveLength(touching.length)
    expect(world.raycast(vec3(corner.x, 9, corner.z), DOWN).distance).toBe(5)
  }
})

test('no ray slips through the shared edges and corners of a surface', () => {
  const random = seeded(1)
  for (const x of [0, 10_000]) {
    const mesh = posed({ position: [x, 3, 7], rotation: [13, 27, 8], scale: [1, 1, -0.01] }, tiles(8, 0.37))
    const world = createWorld(mesh)
    for (const [a, b] of trianglesOf(mesh).filter((_, n) => n > 16 && n < 112 && n % 16 > 1 && n % 16 < 14)) {
      for (const target of [a, lerp(a, b, 0.5), lerp(a, b, random())]) {
        const way = add(randomPoint(random, 1), vec3(0, -3, 0))
        expect(world.raycast(subtract(target, way), way)?.distance).toBeCloseTo(length(way), 8)
      }
    }
  }
})

test('degenerate triangles keep their numbers, and nothing meets them', () => {
  const world = createWorld(
    mergeMeshes([
      polygon([0, 1, 0], [0, 1, 0], [0, 1, 0]),
      polygon([-1, 1, 0], [0, 1, 0], [1, 1, 0]),
      polygon([-1, 0, -1], [1, 0, -1], [0, 0, 1]),
    ]),
  )
  expect(world.sweepSphere(vec3(0, 3, 0), 0.5, DOWN)).toEqual({
    distance: 2.5,
    triangle: 2,
    object: 0,
    point: vec3(),
    normal: vec3(0, 1, 0),
  })
  expect(world.triangle(1)).toEqual([vec3(-1, 1, 0), vec3(0, 1, 0), vec3(1, 1, 0)])
})

test('an empty world, and thousands of copies of one triangle, can be queried', () => {
  expect(createWorld(mergeMeshes([])).raycast(vec3(), DOWN)).toBeUndefined()
  const copies = createWorld(mergeMeshes(Array(5000).fill(polygon([-1, 0, -1], [1, 0, -1], [0, 0, 1]))))
  expect(copies.raycast(vec3(0, 1, 0), DOWN).triangle).toBe(0)
})

test('solids are numbered after the static triangles, and can be moved, ignored and switched off', () => {
  const world = createWorld({ ...tiles(1, 4), objects: new Uint32Array([5, 5]) })
  const [lower, upper] = [6, 7].map((object) => world.addSolid({ ...tiles(1, 4), object }))
  lower.moveTo(fromPose({ position: [0, 1, 0] }))
  upper.placeAt(fromPose({ position: [0, 2, 0] }))
  const seen = (filter?) => world.raycast(vec3(-1, 3, -1), DOWN, 9, filter)
  expect(seen()).toMatchObject({ object: 7, triangle: 4, distance: 1 })
  expect(seen({ ignoreObject: 7 })).toMatchObject({ object: 6, triangle: 2 })
  expect(seen({ ignoreSolids: true })).toMatchObject({ object: 5, triangle: 0 })
  expect(world.triangle(upper.firstTriangle)[0]).toEqual(vec3(-2, 2, -2))
  upper.enabled = false
  expect(seen().object).toBe(6)
})

test('bad meshes, poses and queries are refused with the cause', () => {
  const mesh = tiles(1, 1)
  const world = createWorld(mesh)
  expect(() => createWorld({ ...mesh, positions: mesh.positions.with(4, NaN) })).toThrow(
    'positions[4] must be a finite number',
  )
  expect(() => createWorld({ ...mesh, indices: mesh.indices.with(2, 4) })).toThrow(
    'indices[2] must be in range for 4 vertices, but is 4.',
  )
  expect(() => createWorld({ ...mesh, indices: mesh.indices.slice(1) })).toThrow('a multiple of 3')
  expect(() => createWorld({ ...mesh, objects: new Uint32Array(1) })).toThrow('The length of objects')
  expect(() => world.raycast(vec3(), vec3())).toThrow('The length of direction')
  expect(() => world.raycast(vec3(), DOWN, NaN)).toThrow('maxDistance')
  expect(() => world.overlapSphere(vec3(), -1)).toThrow('radius must be more than 0')
  expect(() => world.triangle(2)).toThrow('in range for 2 triangles')
  expect(() => world.addSolid(mesh).moveTo(fromPose({ scale: [2, 1, 1] }))).toThrow('may only move and turn')
})
