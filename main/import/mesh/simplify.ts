import { MeshoptSimplifier } from 'meshoptimizer/simplifier'
import { boundsOf, centreOf, sizeOf } from '../../../core/geometry/bounds.ts'
import type { TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import { withoutLooseVertices } from './pick-vertices.ts'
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
  return withoutLooseVertices({ positions, indices: kept.length > 0 ? kept : indices })
}
