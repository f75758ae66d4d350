import type { Transform } from '../../geometry/transform.ts'
import { cosDegrees, sinDegrees } from '../../geometry/trig.ts'
import { addScaled, cross, dot, length, normalize, subtract, vec3, type Vec3 } from '../../geometry/vec3.ts'

/** How a texture is laid on a mesh. */
export interface Mapping {
  /** From the mesh's space to the one that the texture is fixed in, in metres. */
  space: Transform
  tile: number
  turn: number
}

export type Uv = [u: number, v: number]

/** A face whose normal rises more than this is laid out as a floor, and any other as a wall or a roof. */
export const FLOOR_NORMAL = 0.95

/**
 * Where a point lies on its face, in metres: upright, unmirrored and unstretched at any angle. V runs down, as in
 * glTF. The shader in `renderer/scene/paint.ts` must do the same.
 */
export function flatUv(point: Vec3, normal: Vec3): Uv {
  const isFloor = Math.abs(normal.y) > FLOOR_NORMAL
  const across = normalize(
    isFloor ? addScaled(vec3(1, 0, 0), normal, -normal.x) : vec3(normal.z, 0, -normal.x),
  )
  return [dot(point, across), -dot(point, cross(normal, across))]
}

/** Lays the third corner of the anticlockwise triangle `a`, `b`, `c` flat, given where the first two lie. */
export function unfold([a, b, c]: Vec3[], [au, av]: Uv, [bu, bv]: Uv): Uv {
  const [edge, out] = [subtract(b, a), subtract(c, a)]
  const along = dot(out, edge) / dot(edge, edge)
  const aside = length(cross(edge, out)) / dot(edge, edge)
  return [au + along * (bu - au) + aside * (bv - av), av + along * (bv - av) - aside * (bu - au)]
}

/** Turns metres on a face into texture coordinates: u is `a * u - b * v`, and v is `b * u + a * v`. */
export function tilingFactors({ tile, turn }: Pick<Mapping, 'tile' | 'turn'>): [a: number, b: number] {
  return [cosDegrees(turn) / tile, sinDegrees(turn) / tile]
}
