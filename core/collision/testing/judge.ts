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
  const span = subtract(b, a)
  if (dot(subtract(point, a), span) <= 0) return distance(point, a)
  if (dot(subtract(point, b), span) >= 0) return distance(point, b)
  return distance(cross(subtract(point, a), normalize(span)), vec3())
}

export function pointToTriangle(point: Vec3, [a, b, c]: Corners): number {
  const normal = normalize(cross(subtract(b, a), subtract(c, a)))
  const turn = (from: Vec3, to: Vec3) => dot(cross(subtract(from, point), subtract(to, point)), normal)
  if (turn(a, b) > 0 && turn(b, c) > 0 && turn(c, a) > 0) return Math.abs(dot(subtract(point, a), normal))
  return Math.min(pointToSegment(point, a, b), pointToSegment(point, b, c), pointToSegment(point, c, a))
}

export function segmentToTriangle(start: Vec3, end: Vec3, triangle: Corners): number {
  return least((share) => pointToTriangle(lerp(start, end, share), triangle))
}

/** The distance from the segment to the nearest triangle, or `within` if that is less. */
export function clearance(start: Vec3, end: Vec3, triangles: Corners[], within: number): number {
  const middle = lerp(start, end, 0.5)
  const half = distance(start, end) / 2
  let nearest = within
  for (const triangle of triangles) {
    if (pointToTriangle(middle, triangle) - half >= nearest) continue
    nearest = Math.min(nearest, segmentToTriangle(start, end, triangle))
  }
  return nearest
}

/** By the plane's equation. `direction` is of unit length. */
export function rayToTriangle(origin: Vec3, direction: Vec3, triangle: Corners): number {
  const [a, b, c] = triangle
  const normal = cross(subtract(b, a), subtract(c, a))
  const way = dot(subtract(a, origin), normal) / dot(direction, normal)
  const point = vec3(origin.x + direction.x * way, origin.y + direction.y * way, origin.z + direction.z * way)
  return way >= 0 && pointToTriangle(point, triangle) < 1e-9 ? way : Infinity
}
