import { fromPose } from '../../core/geometry/transform.ts'
import { mergeMeshes, transformMesh, type TriangleMesh } from '../../core/geometry/triangle-mesh.ts'
import type { AssetInfo, CollisionMode } from '../../core/level/asset.ts'
import { requireEntry, sourceOf } from './cache/cached-import.ts'
import { entryFile, SHAPES } from './cache/entry.ts'
import { packMeshes, readMeshes } from './cache/mesh-file.ts'
import { readSealed, writeSealed } from './cache/sealed-json.ts'
import { isIntact, writeChecked, type FileCheck } from './cache/checked-file.ts'
import { noSuchPart } from './faults.ts'
import { boxAround } from './mesh/box.ts'

const DERIVED = {
  hull: async ({ positions }: TriangleMesh) => (await import('./mesh/hull.ts')).hullOf(positions),
  simplified: async (mesh: TriangleMesh) => (await import('./mesh/simplify.ts')).simplify(mesh),
}

/** What an imported asset collides by, in its own space; or one part of it, with its origin at (0, 0, 0). */
export async function readCollider(
  key: string,
  { node, mode }: { node?: string; mode: CollisionMode },
): Promise<TriangleMesh> {
  const info = await requireEntry(key)
  if (node === undefined) return colliderOf(info, undefined, mode)
  const index = info.parts.findIndex(({ name }) => name === node)
  if (index < 0) throw noSuchPart(sourceOf(key) ?? key, node)
  const [x, y, z] = info.parts[index].origin
  return transformMesh(fromPose({ position: [-x, -y, -z] }), await colliderOf(info, index, mode))
}

async function colliderOf(
  info: AssetInfo,
  part: number | undefined,
  mode: CollisionMode,
): Promise<TriangleMesh> {
  const { key, parts } = info
  const all = part === undefined ? [...parts.keys()] : [part]
  const solid = all.filter((index) => parts[index].collider !== 'none')
  if (mode === 'none' || (mode === 'mesh' && solid.length === 0)) return mergeMeshes([])
  if (mode === 'box') return boxAround((part === undefined ? info : parts[part]).bounds)
  if (mode === 'mesh') return readMerged(entryFile(key, SHAPES), solid)

  const file = entryFile(key, `${mode}-${part ?? 'all'}.bin`)
  const check = await readSealed<FileCheck>(`${file}.check`)
  if (check && (await isIntact(file, check))) return readMerged(file, [0])
  // Asking for a shape makes even a decoration solid.
  const mesh = await DERIVED[mode](await readMerged(entryFile(key, SHAPES), solid.length > 0 ? solid : all))
  await writeSealed(`${file}.check`, await writeChecked(file, packMeshes([[mesh]])))
  return mesh
}

async function readMerged(file: string, wanted: number[]): Promise<TriangleMesh> {
  const meshes = await readMeshes(file, wanted)
  return meshes.length === 1 ? meshes[0] : mergeMeshes(meshes)
}
