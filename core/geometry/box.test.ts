import { expect, test } from 'vitest'
import { clearance, rayToTriangle, trianglesOf } from '../collision/testing/judge.ts'
import { box } from '../collision/testing/shapes.ts'
import { randomPoint, randomTriple, seeded } from '../collision/testing/wander.ts'
import { boxMeetsBox, boxMeetsCapsule, boxMeetsSphere, boxMeetsTriangle, raycastBox } from './box.ts'
import { compose, fromPose, IDENTITY, invert, transformPoint } from './transform.ts'
import { transformMesh } from './triangle-mesh.ts'
import { distance, normalize, subtract, toTriple, vec3 } from './vec3.ts'

/** Axis-aligned, or turned, mirrored, stretched and sheared; with its surface and its inside for the judge. */
function randomBox(random) {
  const [min, max] = [randomTriple(random, -1, -0.1), randomTriple(random, 0.1, 1)]
  const pose = () =>
    fromPose({
      position: randomTriple(random, -1, 1),
      rotation: randomTriple(random, 0, 360),
      scale: [-1, 0.6, 1.4],
    })
  const transform = random() < 0.25 ? undefined : compose(pose(), pose())
  const holds = (point) =>
    toTriple(transformPoint(invert(transform ?? IDENTITY), point)).every(
      (value, axis) => value >= min[axis] && value <= max[axis],
    )
  return {
    min,
    max,
    transform,
    holds,
    surface: trianglesOf(transformMesh(transform ?? IDENTITY, box(min, max))),
  }
}

const pierces = (these, those) =>
  these.some((corners) =>
    corners.some((from, n) => {
      const to = corners[(n + 1) % 3]
      return those.some(
        (other) => rayToTriangle(from, normalize(subtract(to, from)), other) <= distance(from, to),
      )
    }),
  )
const surfacesCross = (a, b) => pierces(a, b) || pierces(b, a)

function expectAgreement(answers) {
  const random = seeded(1)
  const pairs = Array.from({ length: 300 }, () => answers(randomBox(random), random))
  expect(pairs.map(([ours]) => ours)).toEqual(pairs.map(([, judged]) => judged))
  expect(new Set(pairs.map(([ours]) => Boolean(ours))).size).toBe(2)
}

test('a ray enters a box where it first meets its surface', () => {
  expectAgreement((one, random) => {
    const [origin, direction] = [randomPoint(random, 1.5), randomPoint(random, 1)]
    const way = Math.min(
      ...one.surface.map((triangle) => rayToTriangle(origin, normalize(direction), triangle)),
    )
    return [
      raycastBox(one, origin, direction),
      one.holds(origin) ? 0 : way < Infinity ? expect.closeTo(way, 8) : undefined,
    ]
  })
})

test('a box meets the spheres and capsules that are inside it or reach its surface', () => {
  expectAgreement((one, random) => {
    const centre = randomPoint(random, 1.5)
    return [
      boxMeetsSphere(one, centre, 0.4),
      one.holds(centre) || clearance(centre, centre, one.surface, 1) <= 0.4,
    ]
  })
  expectAgreement((one, random) => {
    const [start, end] = [randomPoint(random, 2), randomPoint(random, 2)]
    return [
      boxMeetsCapsule(one, start, end, 0.3),
      one.holds(start) || clearance(start, end, one.surface, 1) <= 0.3,
    ]
  })
})

test('a box meets the triangles and boxes that are inside it or cross its surface', () => {
  expectAgreement((one, random) => {
    const triangle = [randomPoint(random, 2), randomPoint(random, 2), randomPoint(random, 2)]
    return [boxMeetsTriangle(one, triangle), one.holds(triangle[0]) || surfacesCross([triangle], one.surface)]
  })
  expectAgreement((one, random) => {
    const other = randomBox(random)
    return [
      boxMeetsBox(one, other),
      one.holds(other.surface[0][0]) ||
        other.holds(one.surface[0][0]) ||
        surfacesCross(one.surface, other.surface),
    ]
  })
})

test('a flat box can be hit, and one that is inside out is refused', () => {
  expect(raycastBox({ min: [-1, 0, -1], max: [1, 0, 1] }, vec3(0, 2, 0), vec3(0, -5, 0))).toBe(2)
  expect(() => boxMeetsSphere({ min: [1, 0, 0], max: [0, 1, 1] }, vec3(), 1)).toThrow('The size of a box')
})
