import { boundsOf } from '../../../core/geometry/bounds.ts'
import type { Triangle } from '../../../core/geometry/face.ts'
import { createRay, rayTriangleDistance } from '../../../core/geometry/ray.ts'
import { mergeMeshes, type TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import { cross, subtract, vec3, type Triple, type Vec3 } from '../../../core/geometry/vec3.ts'

// Our triangles stop the player from both sides, and nothing is filled. Engines fill boxes and convex shapes,
// and many let the player through the back of a triangle. These tell when that would make a difference.

/** A corner this near the corner of its bounds is on it. */
const NEAR = 1e-6

/** Whether a welded mesh is a closed box along its axes: two triangles on each side of its bounds, facing out. */
export function isBox(mesh: TriangleMesh): boolean {
  if (mesh.positions.length !== 8 * 3 || mesh.indices.length !== 12 * 3) return false
  const { min, max } = boundsOf(mesh.positions)
  const triangles = Array.from({ length: 12 }, (_, number) => triangleOf(mesh, number))
  const isClosed = (side: Triple, outward: number): boolean =>
    (['x', 'y', 'z'] as const).every(
      (axis, at) =>
        triangles.filter(
          (corners) =>
            corners.every((corner) => Math.abs(corner[axis] - side[at]) < NEAR) &&
            normalOf(corners)[axis] * outward > 0,
        ).length === 2,
    )
  return isClosed(min, -1) && isClosed(max, 1)
}

/** For a closed mesh that faces out: from inside it, the nearest triangle is seen from behind. */
export function encloses(mesh: TriangleMesh, point: Vec3): boolean {
  const ray = createRay(point, vec3(0, 1, 0))
  let [least, isBehind] = [Infinity, false]
  for (let number = 0; number < mesh.indices.length / 3; number++) {
    const corners = triangleOf(mesh, number)
    const distance = rayTriangleDistance(ray, corners)
    if (distance < least) [least, isBehind] = [distance, normalOf(corners).y > 0]
  }
  return isBehind
}

/** The backs get vertices of their own, so that an engine still finds two triangles on each edge, and smooths it. */
export function withBackFaces(mesh: TriangleMesh): TriangleMesh {
  return mergeMeshes([mesh, { positions: mesh.positions, indices: mesh.indices.toReversed() }])
}

function triangleOf({ positions, indices }: TriangleMesh, number: number): Triangle {
  const corner = (at: number): Vec3 => vec3(...positions.subarray(indices[at] * 3, indices[at] * 3 + 3))
  return [corner(number * 3), corner(number * 3 + 1), corner(number * 3 + 2)]
}

function normalOf([a, b, c]: Triangle): Vec3 {
  return cross(subtract(b, a), subtract(c, a))
}
