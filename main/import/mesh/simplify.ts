import { MeshoptSimplifier } from 'meshoptimizer/simplifier'
import { boundsOf, centreOf, sizeOf } from '../../../core/geometry/bounds.ts'
import type { TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import { gather } from './gather.ts'
import { weld } from './weld.ts'

/** How far the surface may move, in metres. More would turn stairs into slopes and narrow doorways. */
const GREATEST_ERROR = 0.03
/** The same as a share of the mesh's size, so that a small prop keeps its shape. */
const GREATEST_SHARE = 0.01

/** Fewer triangles in nearly the same shape. Open edges stay put, so that pieces still meet. */
export async function simplify(mesh: TriangleMesh): Promise<TriangleMesh> {
  await MeshoptSimplifier.ready
  const { positions, indices } = weld(mesh)
  const bounds = boundsOf(positions)
  const centre = centreOf(bounds)
  const local = Float32Array.from(positions, (value, at) => value - centre[at % 3])
  const error = Math.min(GREATEST_ERROR, Math.max(...sizeOf(bounds)) * GREATEST_SHARE)
  const [kept] = MeshoptSimplifier.simplify(indices, local, 3, 0, error, ['LockBorder', 'ErrorAbsolute'])
  if (kept.length === 0) return { positions, indices }
  const used = Uint32Array.from(new Set(kept))
  const numbers = new Uint32Array(positions.length / 3)
  used.forEach((vertex, number) => (numbers[vertex] = number))
  return { positions: gather(positions, 3, used), indices: kept.map((vertex) => numbers[vertex]) }
}
