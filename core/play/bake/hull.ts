import type { ManifoldToplevel } from 'manifold-3d'
import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'
import type { Triple } from '../../geometry/vec3.ts'

let loading: Promise<ManifoldToplevel> | undefined

async function loadModeller(): Promise<ManifoldToplevel> {
  const modeller = await (await import('manifold-3d')).default()
  modeller.setup()
  return modeller
}

export async function hullOf({ positions }: TriangleMesh): Promise<TriangleMesh> {
  const points = Array.from({ length: positions.length / 3 }, (_, n): Triple => [
    positions[n * 3],
    positions[n * 3 + 1],
    positions[n * 3 + 2],
  ])
  const hull = (await (loading ??= loadModeller())).Manifold.hull(points)
  try {
    const { vertProperties, triVerts } = hull.getMesh()
    return { positions: vertProperties.slice(), indices: triVerts.slice() }
  } finally {
    hull.delete()
  }
}
