import { resolve } from 'node:path'
import type { AssetInfo, ImportOptions } from '../../core/level/asset.ts'
import { cachedImport } from './cache/cached-import.ts'
import type { Progress } from './convert/convert.ts'

export interface ImportSettings {
  progress?: Progress
  /** The project's folder. Companions are looked for only inside it, and located textures are relative to it. */
  root?: string
}

/** Converts a mesh file, or a zip of them, into the cache, unless it is there already. */
export async function importAsset(
  file: string,
  options: ImportOptions = {},
  { progress, root }: ImportSettings = {},
): Promise<AssetInfo> {
  const { info } = await cachedImport({ file: resolve(file), options, root: root && resolve(root) }, progress)
  return structuredClone(info)
}
