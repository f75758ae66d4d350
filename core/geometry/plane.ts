import { Face, type Triangle } from './face.ts'
import { requireNotNegative, requireVector, requireDirection } from './refuse.ts'
import { addScaled, dot, normalize, subtract, type Vec3 } from './vec3.ts'

export interface Plane {
  /** Any point on it. */
  point: Vec3
  /** Towards its front, of any length. */
  normal: Vec3
}

/** Its front is the side from which the corners run anticlockwise. A degenerate triangle has no plane. */
export function planeOfTriangle(triangle: Triangle): Plane | undefined {
  const face = faceOf(triangle)
  return face && { point: { ...face.ab.from }, normal: { ...face.normal } }
}

/** Undefined if the triangle is degenerate. */
export function faceOf(triangle: Triangle): Face | undefined {
  for (const corner of triangle) requireVector('corner', corner)
  const face = new Face()
  return face.set(triangle) ? face : undefined
}

/** Positive in front, negative behind. */
export function signedDistanceToPlane(point: Vec3, plane: Plane): number {
  requireVector('point', point)
  requireVector('plane.point', plane.point)
  requireDirection('plane.normal', plane.normal)
  return dot(subtract(point, plane.point), normalize(plane.normal))
}

export function closestPointOnPlane(point: Vec3, plane: Plane): Vec3 {
  return addScaled(point, normalize(plane.normal), -signedDistanceToPlane(point, plane))
}

/** When a moving point or sphere first touches the plane, from either side: 0 if it does now, undefined if never. */
export function timeOfImpactWithPlane(
  position: Vec3,
  velocity: Vec3,
  plane: Plane,
  radius = 0,
): number | undefined {
  requireVector('velocity', velocity)
  requireNotNegative('radius', radius)
  const height = signedDistanceToPlane(position, plane)
  const gap = Math.abs(height) - radius
  if (gap <= 0) return 0
  const closing = -Math.sign(height) * dot(velocity, normalize(plane.normal))
  return closing > 0 ? gap / closing : undefined
}
