import { cornersOf, type Bounds } from '../../../core/geometry/bounds.ts'
import type { TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import { toTriple } from '../../../core/geometry/vec3.ts'

const SIDES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
]

export function boxAround(bounds: Bounds): TriangleMesh {
  return {
    positions: Float64Array.from(cornersOf(bounds).flatMap(toTriple)),
    indices: Uint32Array.from(SIDES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d])),
  }
}
