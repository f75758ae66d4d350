import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'
import type { Triple } from '../../geometry/vec3.ts'
import { loadModeller } from '../../level/modeller.ts'

export async function hullOf({ positions }: TriangleMesh): Promise<TriangleMesh> {
  const points = Array.from({ length: positions.length / 3 }, (_, n): Triple => [
    positions[n * 3],
    positions[n * 3 + 1],
    positions[n * 3 + 2],
  ])
  const hull = (await loadModeller()).Manifold.hull(points)
  try {
    const { vertProperties, triVerts } = hull.getMesh()
    return { positions: vertProperties.slice(), indices: triVerts.slice() }
  } finally {
    hull.delete()
  }
}
