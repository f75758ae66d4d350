import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { cross, distance, dot, lerp, normalize, subtract, vec3, type Vec3 } from '../../geometry/vec3.ts'

// Slow answers by other methods than the product's: every triangle is tried, and minima are searched for.

export type Corners = [Vec3, Vec3, Vec3]

export function trianglesOf({ positions, indices }: TriangleMesh): Corners[] {
  const corner = (at: number) =>
    vec3(positions[indices[at] * 3], positions[indices[at] * 3 + 1], positions[indices[at] * 3 + 2])
  return Array.from({ length: indices.length / 3 }, (_, n) => [
    corner(n * 3),
    corner(n * 3 + 1),
    corner(n * 3 + 2),
  ])
}

/** The least value of a convex function from 0 to 1, by golden section. */
export function least(valueAt: (share: number) => number): number {
  const golden = (Math.sqrt(5) - 1) / 2
  let [low, high] = [0, 1]
  let [left, right] = [valueAt(1 - golden), valueAt(golden)]
  for (let round = 0; round < 44; round++) {
    if (left < right) {
      high = low + (high - low) * golden
      right = left
      left = valueAt(high - (high - low) * golden)
    } else {
      low = high - (high - low) * golden
      left = right
      right = valueAt(low + (high - low) * golden)
    }
  }
  return Math.min(left, right)
}

export function pointToSegment(point: Vec3, a: Vec3, b: Vec3): number {
  const [x, y, z] = [b.x - a.x, b.y - a.y, b.z - a.z]
  const along = (point.x - a.x) * x + (point.y - a.y) * y + (point.z - a.z) * z
  return distance(point, lerp(a, b, along <= 0 ? 0 : Math.min(1, along / (x * x + y * y + z * z))))
}

const normalOf = ([a, b, c]: Corners) => normalize(cross(subtract(b, a), subtract(c, a)))
const turn = (point: Vec3, from: Vec3, to: Vec3, normal: Vec3) =>
  dot(cross(subtract(from, point), subtract(to, point)), normal)

export function pointToTriangle(point: Vec3, triangle: Corners, normal = normalOf(triangle)): number {
  const [a, b, c] = triangle
  if (turn(point, a, b, normal) > 0 && turn(point, b, c, normal) > 0 && turn(point, c, a, normal) > 0) {
    return Math.abs(dot(subtract(point, a), normal))
  }
  return Math.min(pointToSegment(point, a, b), pointToSegment(point, b, c), pointToSegment(point, c, a))
}

export function segmentToTriangle(start: Vec3, end: Vec3, triangle: Corners): number {
  const normal = normalOf(triangle)
  return least((share) => pointToTriangle(lerp(start, end, share), triangle, normal))
}

/** The distance from the segment to the nearest triangle, or `within` if that is less. */
export function clearance(start: Vec3, end: Vec3, triangles: Corners[], within: number): number {
  let nearest = within
  for (const triangle of triangles) {
    const normal = normalOf(triangle)
    const first = dot(subtract(start, triangle[0]), normal)
    const last = dot(subtract(end, triangle[0]), normal)
    if (Math.min(first, last) >= nearest || Math.max(first, last) <= -nearest) continue
    const at = (share: number) => pointToTriangle(lerp(start, end, share), triangle, normal)
    if (dipsBelow(at, nearest)) nearest = Math.min(nearest, least(at))
  }
  return nearest
}

/** False only if the convex function is sure to stay at or above the bound: it lies above its chords, prolonged. */
function dipsBelow(valueAt: (share: number) => number, bound: number): boolean {
  let [low, high] = [0, 1]
  let [left, right] = [valueAt(0), valueAt(1)]
  let middle = valueAt(0.5)
  for (let round = 0; round < 12; round++) {
    if (2 * middle - Math.max(left, right) >= bound && middle >= bound) return false
    const quarter = (high - low) / 4
    const [before, after] = [valueAt(low + quarter), valueAt(high - quarter)]
    if (before < middle) [high, right, middle] = [high - 2 * quarter, middle, before]
    else if (after < middle) [low, left, middle] = [low + 2 * quarter, middle, after]
    else [low, high, left, right] = [low + quarter, high - quarter, before, after]
  }
  return true
}

/** By the plane's equation. `direction` is of unit length. */
export function rayToTriangle(origin: Vec3, direction: Vec3, triangle: Corners): number {
  const [a, b, c] = triangle
  const normal = cross(subtract(b, a), subtract(c, a))
  const way = dot(subtract(a, origin), normal) / dot(direction, normal)
  const point = vec3(origin.x + direction.x * way, origin.y + direction.y * way, origin.z + direction.z * way)
  return way >= 0 && pointToTriangle(point, triangle) < 1e-9 ? way : Infinity
}
