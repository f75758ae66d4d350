import { expect, test } from 'vitest'
import { least, pointToSegment, pointToTriangle } from '../collision/testing/judge.ts'
import { randomPoint, seeded } from '../collision/testing/wander.ts'
import { sweepCircle } from './circle.ts'
import {
  closestPointOnPlane,
  planeOfTriangle,
  signedDistanceToPlane,
  timeOfImpactWithPlane,
} from './plane.ts'
import {
  barycentric,
  closestPointOnSegment,
  closestPointOnTriangle,
  pointInTriangle,
  timeOfImpactWithTriangle,
} from './triangle.ts'
import { add, addScaled, distance, lerp, scale, vec3 } from './vec3.ts'

/** Tries the property on triangles near the origin and 10 km out, a third of them slivers. */
function onTriangles(property) {
  const random = seeded(1)
  for (let n = 0; n < 600; n++) {
    const somewhere = () => add(vec3((n % 2) * 10_000, 0, 0), randomPoint(random, 2))
    const [a, b] = [somewhere(), somewhere()]
    const c = n % 3 ? somewhere() : add(lerp(a, b, random(-1, 2)), randomPoint(random, 1e-5))
    property([a, b, c], somewhere(), random)
  }
}

/** A hit is the first touch, and a miss never touches. */
function expectFirstTouch(time, gapAt) {
  if (time === undefined) return expect(least((share) => gapAt(share * 100))).toBeGreaterThan(0)
  if (time === 0) return expect(gapAt(0)).toBeLessThanOrEqual(0)
  expect(gapAt(time)).toBeCloseTo(0, 6)
  expect(gapAt(time * 0.99)).toBeGreaterThan(0)
}

test('closest points lie on their shape, as near as brute force finds', () => {
  onTriangles((triangle, point) => {
    const [a, b] = triangle
    const closest = closestPointOnTriangle(point, triangle)
    expect(pointToTriangle(closest, triangle)).toBeLessThan(1e-8)
    expect(distance(closest, point)).toBeCloseTo(pointToTriangle(point, triangle), 8)
    expect(distance(closestPointOnSegment(point, a, b), point)).toBeCloseTo(
      least((share) => distance(lerp(a, b, share), point)),
      7,
    )
  })
})

test('barycentric weights rebuild the projection on the plane', () => {
  onTriangles((triangle, point, random) => {
    const plane = planeOfTriangle(triangle)
    const [a, b, c] = triangle
    const [u, v] = [random(-1, 1), random(-1, 1)]
    const onPlane = add(add(scale(a, 1 - u - v), scale(b, u)), scale(c, v))
    const above = addScaled(onPlane, plane.normal, -2)
    expect(barycentric(above, triangle)).toEqual([1 - u - v, u, v].map((weight) => expect.closeTo(weight, 3)))
    expect(pointInTriangle(above, triangle)).toBe(u > 0 && v > 0 && u + v < 1)
    expect(signedDistanceToPlane(above, plane)).toBeCloseTo(-2, 6)
    expect(signedDistanceToPlane(closestPointOnPlane(point, plane), plane)).toBeCloseTo(0, 9)
  })
})

test('a point on a shared edge is in both triangles', () => {
  onTriangles(([a, b, c], other, random) => {
    for (const point of [a, lerp(a, b, random())]) {
      expect([pointInTriangle(point, [a, b, c]), pointInTriangle(point, [b, a, other])]).toEqual([true, true])
    }
  })
})

test('the time of impact with a plane or a triangle is that of the first touch', () => {
  onTriangles((triangle, point, random) => {
    const velocity = randomPoint(random, 3)
    const plane = planeOfTriangle(triangle)
    const at = (time) => addScaled(point, velocity, time)
    expectFirstTouch(
      timeOfImpactWithPlane(point, velocity, plane, 0.2),
      (time) => Math.abs(signedDistanceToPlane(at(time), plane)) - 0.2,
    )
    for (const radius of [0, 0.5]) {
      expectFirstTouch(
        timeOfImpactWithTriangle(point, velocity, triangle, radius),
        (time) => pointToTriangle(at(time), triangle) - radius,
      )
    }
  })
})

test('a moving circle hits a segment at its first touch', () => {
  onTriangles((triangle, point, random) => {
    const [a, b, centre, velocity] = [triangle[0], triangle[1], point, randomPoint(random, 3)].map(
      ({ x, y }) => vec3(x, y),
    )
    const end = random() < 0.1 ? a : b
    const impact = sweepCircle(centre, 0.4, velocity, a, end)
    expectFirstTouch(impact?.time, (time) => pointToSegment(addScaled(centre, velocity, time), a, end) - 0.4)
    if (impact?.time)
      expect(impact.point.x + impact.normal.x * 0.4).toBeCloseTo(centre.x + velocity.x * impact.time, 8)
  })
})

test('a degenerate triangle has no plane and no inside, but has a closest point', () => {
  const line = [vec3(), vec3(1, 0, 0), vec3(2, 0, 0)]
  expect([
    planeOfTriangle(line),
    barycentric(vec3(), line),
    timeOfImpactWithTriangle(vec3(), vec3(1, 0, 0), line),
  ]).toEqual([undefined, undefined, undefined])
  expect(pointInTriangle(vec3(), line)).toBe(false)
  expect(closestPointOnTriangle(vec3(1.5, 1, 0), line)).toEqual(vec3(1.5, 0, 0))
})

test('numbers that are not finite are refused', () => {
  expect(() => closestPointOnSegment(vec3(NaN), vec3(), vec3(1))).toThrow('point.x must be a finite number')
  expect(() => signedDistanceToPlane(vec3(), { point: vec3(), normal: vec3() })).toThrow('plane.normal')
})
