import {
  addScaled,
  cross,
  dot,
  length,
  normalize,
  scale,
  subtract,
  vec3,
  type Vec3,
} from '../../../core/geometry/vec3.ts'
import type { ShadedSurface } from './normals.ts'

/** For a normal map: the way the texture runs at each vertex, and whether it is mirrored there. */
export function tangentsOf({ positions, normals, indices }: ShadedSurface, uvs: Float32Array): Float32Array {
  const at = (values: ArrayLike<number>, vertex: number): Vec3 =>
    vec3(values[vertex * 3], values[vertex * 3 + 1], values[vertex * 3 + 2])
  const rights = new Float32Array(positions.length)
  const ups = new Float32Array(positions.length)
  const add = (sums: Float32Array, vertex: number, { x, y, z }: Vec3): void => {
    sums[vertex * 3] += x
    sums[vertex * 3 + 1] += y
    sums[vertex * 3 + 2] += z
  }
  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = [indices[first], indices[first + 1], indices[first + 2]]
    const [ab, ac] = [
      subtract(at(positions, b), at(positions, a)),
      subtract(at(positions, c), at(positions, a)),
    ]
    // v runs down the image, and a normal map's green runs up it.
    const [abU, abV, acU, acV] = [
      uvs[b * 2] - uvs[a * 2],
      uvs[a * 2 + 1] - uvs[b * 2 + 1],
      uvs[c * 2] - uvs[a * 2],
      uvs[a * 2 + 1] - uvs[c * 2 + 1],
    ]
    const side = Math.sign(abU * acV - acU * abV)
    const right = normalize(addScaled(scale(ab, side * acV), ac, -side * abV))
    const up = normalize(addScaled(scale(ac, side * abU), ab, -side * acU))
    for (const vertex of [a, b, c]) {
      add(rights, vertex, right)
      add(ups, vertex, up)
    }
  }
  const tangents = new Float32Array((positions.length / 3) * 4)
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const [normal, right] = [at(normals, vertex), at(rights, vertex)]
    const along = addScaled(right, normal, -dot(right, normal))
    const tangent = normalize(
      length(along) > 1e-6 ? along : cross(normal, Math.abs(normal.x) < 0.9 ? vec3(1) : vec3(0, 1)),
    )
    const mirrored = dot(cross(normal, tangent), at(ups, vertex)) < 0
    tangents.set([tangent.x, tangent.y, tangent.z, mirrored ? -1 : 1], vertex * 4)
  }
  return tangents
}
