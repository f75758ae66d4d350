import { expect, test } from 'vitest'
import { fromPose, IDENTITY } from '../geometry/transform.ts'
import { mergeMeshes } from '../geometry/triangle-mesh.ts'
import { vec3 } from '../geometry/vec3.ts'
import { box, floor, polygon, tiles } from './testing/shapes.ts'
import { PLAYER } from './testing/wander.ts'
import { createWalker, WALKER_STATE_SIZE } from './walker.ts'
import { createWorld } from './world.ts'

const STILL = { x: 0, z: 0 }
const near = (x, y, z) => ({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6), z: expect.closeTo(z, 6) })

function walkerAmong(meshes, feet = [0, 0, 0], settings = {}) {
  const objects = new Uint32Array(meshes.flatMap(({ indices }, n) => Array(indices.length / 3).fill(n + 10)))
  const world = createWorld({ ...mergeMeshes(meshes), objects })
  const walker = createWalker(world, { ...PLAYER, ...settings })
  walker.teleport(...feet)
  const run = (input, ticks = 1) => {
    for (let tick = 0; tick < ticks; tick++) walker.step(input, 1 / 60)
  }
  return { world, walker, run }
}

test('feet put exactly on a floor can walk and jump in the first step', () => {
  const { walker, run } = walkerAmong([floor()])
  run({ x: 3, z: 0 })
  expect(walker).toMatchObject({ position: near(0.05, 0.005, 0), velocity: near(3, 0, 0), grounded: true })
  walker.teleport(0, 0, 0)
  run({ ...STILL, jump: true })
  expect(walker.velocity.y).toBeCloseTo(6 - 20 / 60)
  expect(walker).toMatchObject({ grounded: false, groundTriangle: -1, groundObject: -1 })
})

test('contacts name the point, normal, triangle, object and kind of each thing touched', () => {
  const { world, walker, run } = walkerAmong([
    floor(),
    box([1, 0, -9], [2, 3, 9]),
    box([-9, 2, -9], [9, 3, 9]),
  ])
  run({ x: 4, z: 0 }, 30)
  expect(walker.contacts).toMatchObject([
    { kind: 'wall', object: 11, normal: near(-1, 0, 0), point: { x: expect.closeTo(1, 6) } },
    {
      kind: 'floor',
      object: 10,
      normal: near(0, 1, 0),
      point: near(0.695, 0, 0),
      triangle: walker.groundTriangle,
    },
  ])
  expect(world.triangle(walker.contacts[0].triangle).map(({ x }) => x)).toEqual([1, 1, 1])
  expect(walker).toMatchObject({ wallNormal: near(-1, 0, 0), groundObject: 10, onSolid: false })
  run({ ...STILL, jump: true }, 3)
  expect(walker.contacts).toMatchObject([{ kind: 'ceiling', object: 12, normal: near(0, -1, 0) }])
  expect(walker.wallNormal).toBeUndefined()
})

test('it falls freely, and no fall is too fast for a floor of no thickness', () => {
  const { walker, run } = walkerAmong([tiles(2, 1)], [0, 5000, 0])
  run(STILL, 60)
  expect(walker.position.y).toBeCloseTo(4990, 6)
  run(STILL, 1500)
  expect(walker).toMatchObject({ grounded: true, position: near(0, 0.005, 0), velocity: near(0, 0, 0) })
})

test('it is pushed out of a face, an edge and a corner by the shortest way', () => {
  const pushed = (meshes, feet) => {
    const { walker, run } = walkerAmong(meshes, feet, { gravity: 0 })
    run(STILL)
    expect(walker.stuck).toBe(false)
    return walker.position
  }
  const pillar = box([0, -9, 0], [2, 9, 2])
  expect(pushed([pillar], [-0.1, 0, 1])).toEqual(near(-0.305, 0, 1))
  expect(pushed([pillar], [-0.03, 0, -0.04])).toEqual(near(-0.183, 0, -0.244))
  expect(pushed([box([0, 0, 0], [4, 4, 4])], [0.1, -0.1, 0.01])).toEqual(near(0.305, 0.005, 0.305))
  for (const depth of [0.02, 0.29, 0.3, 0.6]) {
    expect(pushed([tiles(20, 0.1)], [0.03, -depth, 0.02])).toEqual(near(0.03, 0.005, 0.02))
  }
})

test('it fits a corridor of exactly its width, and is stuck in a narrower one without going through', () => {
  const corridor = (half) => [floor(), ...[-half, half].map((x) => polygon([x, 0, -9], [x, 0, 9], [x, 9, 0]))]
  const snug = walkerAmong(corridor(0.3))
  snug.run({ x: 1, z: 2 }, 30)
  expect(snug.walker).toMatchObject({ stuck: false, grounded: true, position: { z: expect.closeTo(1, 6) } })

  const tight = walkerAmong(corridor(0.25), [0.1, 0, 0])
  tight.run({ x: 4, z: 0 }, 30)
  expect(tight.walker).toMatchObject({ stuck: true, position: vec3(0.1, 0, 0) })
  tight.walker.teleport(3, 0, 0)
  tight.run(STILL)
  expect(tight.walker.stuck).toBe(false)
})

test('a sphere glides along a wall without falling', () => {
  const { walker } = walkerAmong([box([1, -9, -9], [2, 9, 9])], [0, 0, 0], { height: 0.6 })
  walker.glide(vec3(5, 2, 1))
  expect(walker.position).toEqual(near(0.695, 2, 1))
})

test('a solid that is switched off neither blocks nor bears, and one that is placed does not carry', () => {
  const { world, walker, run } = walkerAmong([floor()], [0, 1, 0])
  const shelf = world.addSolid(box([-2, 0.9, -2], [2, 1, 2]))
  run(STILL)
  shelf.placeAt(fromPose({ position: [1, 0, 0] }))
  run(STILL)
  expect(walker).toMatchObject({ onSolid: true, position: near(0, 1.005, 0) })
  expect(walker.fits(0, 0, 0)).toBe(false)
  shelf.enabled = false
  expect(walker.fits(0, 0, 0)).toBe(true)
  run(STILL, 30)
  expect(walker.position).toEqual(near(0, 0.005, 0))
})

test('each walker feels each motion once, however the steps and moves are interleaved', () => {
  const { world, walker, run } = walkerAmong([])
  const raft = world.addSolid(box([-2, -1, -2], [2, 0, 2]))
  const other = createWalker(world, PLAYER)
  run(STILL)
  other.step(STILL, 1 / 60)
  for (const x of [0.5, 1]) {
    raft.moveTo(fromPose({ position: [x, 0, 0] }))
    run(STILL, 3)
  }
  other.step(STILL, 1 / 60)
  expect([walker.position.x, other.position.x]).toEqual([expect.closeTo(1, 9), expect.closeTo(1, 9)])
  raft.moveTo(IDENTITY)
  raft.placeAt(IDENTITY)
  run(STILL)
  expect(walker.position.x).toBeCloseTo(1, 9)
})

test.each([
  [{ radius: 0 }, 'radius must be at least 0.01, but is 0.'],
  [{ radius: NaN }, 'radius must be a finite number, but is NaN.'],
  [{ height: 0.5 }, 'height must be at least twice the radius'],
  [{ stepHeight: -1 }, 'stepHeight must be 0 or more'],
  [{ stepHeight: 2 }, 'stepHeight must be at most the height'],
  [{ maxSlope: 90 }, 'maxSlope must be under 90 degrees'],
  [{ gravity: -9.8 }, 'gravity must be 0 or more'],
  [{ jumpHeight: undefined }, 'jumpHeight must be a finite number, but is undefined.'],
])('the settings %o are refused', (settings, message) => {
  expect(() => walkerAmong([], [0, 0, 0], settings)).toThrow(message)
})

test('bad numbers are refused, and leave the walker as it was', () => {
  const { walker } = walkerAmong([floor()], [1, 2, 3])
  expect(() => walker.teleport(0, NaN, 0)).toThrow('position.y must be a finite number')
  expect(() => walker.step({ x: Infinity, z: 0 }, 1 / 60)).toThrow('input.x must be a finite number')
  expect(() => walker.step(STILL, -1)).toThrow('seconds must be 0 or more')
  expect(() => walker.restoreState(new Float64Array(WALKER_STATE_SIZE).fill(NaN))).toThrow('state[0]')
  expect(() => walker.saveState(new Float64Array(WALKER_STATE_SIZE), 1)).toThrow('offset must be')
  expect(walker.position).toEqual(vec3(1, 2, 3))
})
