import {
  add,
  addScaled,
  cross,
  dot,
  normalize,
  scale,
  subtract,
  vec3,
  type Vec3,
} from '../../../core/geometry/vec3.ts'
import { flatUv, tilingFactors, type Mapping } from '../../../core/level/shapes/mapping.ts'
import type { Surface } from '../../../core/level/shapes/surface.ts'

const vectorAt = (values: ArrayLike<number>, vertex: number): Vec3 =>
  vec3(values[vertex * 3], values[vertex * 3 + 1], values[vertex * 3 + 2])

/** Texture coordinates for a mesh, with each vertex seen along the axis that is nearest its normal. */
export function boxUvs(
  { positions, normals }: Omit<Surface, 'uvs'>,
  tiling: Omit<Mapping, 'space'>,
): Surface['uvs'] {
  const [a, b] = tilingFactors(tiling)
  const uvs = new Float32Array((positions.length / 3) * 2)
  for (let vertex = 0; vertex < uvs.length / 2; vertex++) {
    const normal = normals.subarray(vertex * 3, vertex * 3 + 3)
    const sizes = normal.map(Math.abs)
    const axis = sizes.indexOf(Math.max(...sizes))
    const facing = normal.map((part, at) => (at === axis ? Math.sign(part) : 0))
    const [u, v] = flatUv(vectorAt(positions, vertex), vectorAt(facing, 0))
    uvs.set([a * u - b * v, b * u + a * v], vertex * 2)
  }
  return uvs
}

/** Which way U runs at each vertex. Without this, each engine would read a normal map in its own way. */
export function tangentsOf({ positions, normals, uvs }: Surface, indices: ArrayLike<number>): Float32Array {
  const count = positions.length / 3
  const [rights, ups] = [0, 1].map(() => new Array<Vec3>(count).fill(vec3()))
  for (let at = 0; at < indices.length; at += 3) {
    const corners = [indices[at], indices[at + 1], indices[at + 2]]
    const [first, second] = corners.slice(1).map((vertex) => ({
      edge: subtract(vectorAt(positions, vertex), vectorAt(positions, corners[0])),
      u: uvs[vertex * 2] - uvs[corners[0] * 2],
      v: uvs[vertex * 2 + 1] - uvs[corners[0] * 2 + 1],
    }))
    const sign = Math.sign(first.u * second.v - second.u * first.v)
    const right = addScaled(scale(first.edge, sign * second.v), second.edge, -sign * first.v)
    const up = addScaled(scale(first.edge, sign * second.u), second.edge, -sign * first.u)
    for (const vertex of corners)
      [rights[vertex], ups[vertex]] = [add(rights[vertex], right), add(ups[vertex], up)]
  }
  const tangents = new Float32Array(count * 4)
  for (let vertex = 0; vertex < count; vertex++) {
    const normal = vectorAt(normals, vertex)
    const right = normalize(addScaled(rights[vertex], normal, -dot(rights[vertex], normal)))
    const { x, y, z } = dot(right, right) > 0 ? right : vec3(1, 0, 0)
    tangents.set([x, y, z, dot(cross(normal, right), ups[vertex]) < 0 ? -1 : 1], vertex * 4)
  }
  return tangents
}
