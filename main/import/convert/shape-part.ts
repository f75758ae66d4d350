import { boundsOf, centreOf, unite, type Bounds } from '../../../core/geometry/bounds.ts'
import { mergeMeshes, transformMesh, type TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import type { Triple } from '../../../core/geometry/vec3.ts'
import type { AssetPart } from '../../../core/level/asset.ts'
import { InputError } from '../../../core/level/input-error.ts'
import { notFinite } from '../faults.ts'
import { LIMITS } from '../limits.ts'
import { hullOf } from '../mesh/hull.ts'
import type { Part, Placement } from './find-parts.ts'

/** A part with what it collides by, in the asset's space. One that is not solid has what is visible. */
export interface ShapedPart {
  part: AssetPart
  meshes: TriangleMesh[]
}

export async function shapePart(
  file: string,
  { name, origin, visible, colliders }: Part,
): Promise<ShapedPart> {
  const placed = new Map(
    [...visible, ...colliders].map((placement) => [placement, place(file, name, placement)]),
  )
  const meshesOf = (placement: Placement): TriangleMesh[] => placed.get(placement) ?? []
  const seen = visible.flatMap(meshesOf)
  const solids = colliders.length > 0 ? colliders : visible.filter(({ solid }) => solid)
  const meshes: TriangleMesh[] = []
  for (const solid of solids) {
    if (solid.convex) meshes.push(await hullOf(mergeMeshes(meshesOf(solid)).positions))
    else for (const mesh of meshesOf(solid)) meshes.push(mesh)
  }
  const bounds = unite((seen.length > 0 ? seen : meshes).map(({ positions }) => boundsOf(positions)))
  const asSeen = colliders.length === 0 && visible.every(({ solid, convex }) => solid && !convex)
  const part: AssetPart = {
    name,
    origin: origin ?? footOf(bounds),
    bounds,
    triangles: seen.reduce((sum, { indices }) => sum + indices.length / 3, 0),
    collider: solids.length === 0 ? 'none' : asSeen ? 'visible' : 'own',
  }
  return { part, meshes: solids.length > 0 ? meshes : seen }
}

function place(file: string, name: string, { surfaces, transform }: Placement): TriangleMesh[] {
  return surfaces.map((surface) => {
    const mesh = transformMesh(transform, surface)
    const { positions } = mesh
    for (let at = 0; at < positions.length; at++) {
      if (Math.abs(positions[at]) <= LIMITS.reach && Math.abs(surface.positions[at]) < 1e30) continue
      if (!Number.isFinite(positions[at])) throw notFinite(file)
      const limit = (LIMITS.reach / 1000).toLocaleString('en')
      throw new InputError(
        file,
        `has a vertex over the limit of ${limit} km from its origin, in "${name}". Move or delete it, or reduce its scale.`,
      )
    }
    return mesh
  })
}

function footOf(bounds: Bounds): Triple {
  const [x, , z] = centreOf(bounds)
  return [x, bounds.min[1], z]
}
