import type { TriangleMesh } from '../../core/geometry/triangle-mesh.ts'
import type { AssetInfo } from '../../core/level/asset.ts'
import { InputError } from '../../core/level/input-error.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { importOptionsOf, type Level } from '../../core/level/schema/level.ts'
import { bakeLevel, type LoadCollider } from '../../core/play/bake.ts'
import type { BakeCache } from '../../core/play/bake/bake-cache.ts'
import type { BakedLevel } from '../../core/play/baked.ts'
import { importAsset } from '../import/import-asset.ts'
import { readCollider } from '../import/read-collider.ts'
import { pathBelow } from './project-files.ts'

export interface BakedProject {
  baked: BakedLevel
  /** By project path, every mesh that an object uses and that imported, solid or not. */
  assets: Map<string, AssetInfo>
  /** By project path, the meshes that are missing or broken, or lack a part. The level was baked without them. */
  faults: Map<string, InputError>
}

/** Imports a level's meshes and bakes it. Nothing is written in `folder`. This is heavy: call it in a job. */
export async function bakeProject(
  folder: string,
  document: LevelDocument,
  onProgress: (progress: { stage: string; fraction?: number }) => void = () => undefined,
  cache?: BakeCache,
): Promise<BakedProject> {
  const { assets, faults, loadCollider } = await readMeshes(folder, document.level, onProgress, cache)
  onProgress({ stage: 'Baking collision' })
  cache?.begin()
  return { baked: await bakeLevel(document, loadCollider, cache), assets, faults }
}

/** Imports a level's meshes. `faults` grows if a collider then cannot be read. */
export async function readMeshes(
  folder: string,
  level: Level,
  onProgress: (progress: { stage: string; fraction?: number }) => void = () => undefined,
  cache?: BakeCache,
): Promise<Omit<BakedProject, 'baked'> & { loadCollider: LoadCollider }> {
  const assets = new Map<string, AssetInfo>()
  const faults = new Map<string, InputError>()
  const noteFault =
    (source: string) =>
    (error: unknown): undefined => {
      if (!(error instanceof InputError)) throw error
      faults.set(source, error)
    }

  const sources = [
    ...new Set(level.objects.flatMap(({ shape }) => (shape?.type === 'mesh' ? shape.source : []))),
  ]
  for (const [at, source] of sources.entries()) {
    const progress = (share: number): void =>
      onProgress({ stage: 'Reading meshes', fraction: (at + share) / sources.length })
    progress(0)
    await importAsset(pathBelow(folder, source), importOptionsOf(level, source), {
      root: folder,
      progress,
    }).then((info) => assets.set(source, info), noteFault(source))
  }

  const loadCollider: LoadCollider = async ({ source, node }, mode) => {
    const key = assets.get(source)?.key
    if (key === undefined) return undefined
    const wanted = { key, node, mode }
    const read = ({ key: entry, ...part }: typeof wanted): Promise<TriangleMesh> => readCollider(entry, part)
    return (cache ? cache.get(wanted, read) : read(wanted)).catch(noteFault(source))
  }
  return { assets, faults, loadCollider }
}
