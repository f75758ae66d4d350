import { boundsOf, centreOf, sizeOf } from '../../../core/geometry/bounds.ts'
import type { TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import { loadModeller } from '../../../core/level/modeller.ts'
import { boxAround } from './box.ts'

/** Manifold's tolerances suit shapes of about this size. */
const WORKING_SIZE = 100

/** The convex hull of flat x, y, z coordinates. That of a flat shape is flat, with two sides. */
export async function hullOf(coordinates: ArrayLike<number>): Promise<TriangleMesh> {
  const { Manifold } = await loadModeller()
  const bounds = boundsOf(coordinates)
  // Manifold answers in single precision, so work about the centre.
  const centre = centreOf(bounds)
  const zoom = 2 ** Math.round(Math.log2(WORKING_SIZE / (Math.max(...sizeOf(bounds)) || 1)))
  const local = (at: number): number => (coordinates[at] - centre[at % 3]) * zoom
  const points = Array.from({ length: coordinates.length / 3 }, (_, point): [number, number, number] => [
    local(point * 3),
    local(point * 3 + 1),
    local(point * 3 + 2),
  ])
  const hull = Manifold.hull(points)
  try {
    const { vertProperties, triVerts } = hull.getMesh()
    if (triVerts.length === 0) return boxAround(bounds)
    const positions = Float64Array.from(vertProperties, (value, at) => value / zoom + centre[at % 3])
    return { positions, indices: triVerts.slice() }
  } finally {
    hull.delete()
  }
}
