import type { Triangle } from './face.ts'
import { cross, normalize, vec3, type Vec3 } from './vec3.ts'

/** A ray with two axes across it. */
export interface Ray {
  origin: Vec3
  /** Of unit length. */
  direction: Vec3
  right: Vec3
  up: Vec3
}

export function createRay(origin: Vec3, towards: Vec3): Ray {
  const direction = normalize(towards)
  const right = normalize(cross(direction, Math.abs(direction.x) < 0.5 ? vec3(1, 0, 0) : vec3(0, 1, 0)))
  return { origin, direction, right, up: cross(right, direction) }
}

/**
 * How far along the ray the triangle lies, from either side, or Infinity. Each corner is flattened
 * by itself on to the plane across the ray, so neighbours agree about a shared edge to the bit and
 * no ray slips between them.
 */
export function rayTriangleDistance({ origin, direction, right, up }: Ray, [a, b, c]: Triangle): number {
  const ax = along(right, origin, a)
  const ay = along(up, origin, a)
  const bx = along(right, origin, b)
  const by = along(up, origin, b)
  const cx = along(right, origin, c)
  const cy = along(up, origin, c)
  const u = bx * cy - by * cx
  const v = cx * ay - cy * ax
  const w = ax * by - ay * bx
  if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) return Infinity
  const area = u + v + w
  // Seen edge on, a triangle has only rounding error for an area.
  if (Math.abs(area) <= 1e-14 * (ax * ax + ay * ay + bx * bx + by * by + cx * cx + cy * cy)) return Infinity
  const distance =
    (u * along(direction, origin, a) + v * along(direction, origin, b) + w * along(direction, origin, c)) /
    area
  return distance >= 0 ? Math.abs(distance) : Infinity
}

function along(axis: Vec3, origin: Vec3, point: Vec3): number {
  return axis.x * (point.x - origin.x) + axis.y * (point.y - origin.y) + axis.z * (point.z - origin.z)
}
