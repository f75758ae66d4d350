import type { Edge, Triangle } from './face.ts'
import { Nearest } from './nearest.ts'
import { faceOf } from './plane.ts'
import { Point } from './point.ts'
import { createRay, rayTriangleDistance } from './ray.ts'
import { requireNotNegative, requireVector } from './refuse.ts'
import { Sweep } from './sweep.ts'
import {
  addScaled,
  cross,
  distance,
  dot,
  length,
  normalize,
  subtract,
  type Triple,
  type Vec3,
} from './vec3.ts'

/** Rounding error, as a share of the size of the coordinates. */
const ROUNDING = 1e-13

export function closestPointOnSegment(point: Vec3, start: Vec3, end: Vec3): Vec3 {
  requireVector('point', point)
  requireVector('start', start)
  requireVector('end', end)
  const span = subtract(end, start)
  const along = dot(subtract(point, start), span)
  return addScaled(start, span, along > 0 ? Math.min(1, along / dot(span, span)) : 0)
}

/** A degenerate triangle is taken as its edges. */
export function closestPointOnTriangle(point: Vec3, triangle: Triangle): Vec3 {
  requireVector('point', point)
  const face = faceOf(triangle)
  if (!face) {
    return triangle
      .map((corner, n) => closestPointOnSegment(point, corner, triangle[(n + 1) % 3]))
      .reduce((best, other) => (distance(other, point) < distance(best, point) ? other : best))
  }
  const [from, nearest] = [new Point(), new Nearest()]
  from.copy(point)
  nearest.measure(face, from, new Point())
  return { ...nearest.point }
}

/** The weights of the three corners that give the point's projection on their plane. A degenerate triangle has none. */
export function barycentric(point: Vec3, triangle: Triangle): Triple | undefined {
  requireVector('point', point)
  const face = faceOf(triangle)
  if (!face) return undefined
  const areaWith = ({ from, outward }: Edge): number => dot(subtract(from, point), outward)
  const [a, b, c] = [face.bc, face.ca, face.ab].map(areaWith)
  const whole = a + b + c
  return [a / whole + 0, b / whole + 0, c / whole + 0]
}

/**
 * Whether the point's projection on the triangle's plane lies in it. The rim counts, to within
 * rounding error, so a point on a shared edge is in both triangles.
 */
export function pointInTriangle(point: Vec3, triangle: Triangle): boolean {
  const face = faceOf(triangle)
  if (!face) return false
  const aside = cross(subtract(point, closestPointOnTriangle(point, triangle)), face.normal)
  return length(aside) <= ROUNDING * Math.max(length(point), ...triangle.map(length))
}

/** When a moving point or sphere first touches the triangle, from either side: 0 if it does now, undefined if never. */
export function timeOfImpactWithTriangle(
  position: Vec3,
  velocity: Vec3,
  triangle: Triangle,
  radius = 0,
): number | undefined {
  requireVector('velocity', velocity)
  requireNotNegative('radius', radius)
  const face = faceOf(triangle)
  if (distance(position, closestPointOnTriangle(position, triangle)) <= radius) return face && 0
  const speed = length(velocity)
  if (!face || speed === 0) return undefined
  if (radius === 0) {
    const way = rayTriangleDistance(createRay(position, velocity), triangle)
    return way < Infinity ? way / speed : undefined
  }
  const sweep = new Sweep()
  sweep.start.copy(position)
  sweep.move.copy(normalize(velocity))
  sweep.radius = radius
  sweep.time = Math.max(...triangle.map((corner) => distance(corner, position)))
  return sweep.offer(face, 0) ? sweep.time / speed : undefined
}
