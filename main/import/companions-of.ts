import { resolve } from 'node:path'
import type { ImportOptions } from '../../core/level/asset.ts'
import { InputError } from '../../core/level/input-error.ts'
import { cachedImport } from './cache/cached-import.ts'
import { spellingsOf } from './sources/locate.ts'
import { newTrail, type Lookup } from './sources/source.ts'

/**
 * The other files whose change should reload a mesh: those that it uses, and the places where missing ones
 * would turn up. For a file that does not import, those that were reached. Pass the asset's `options` to
 * take in its located textures, and to be answered from the cache.
 */
export async function companionsOf(
  file: string,
  root?: string,
  options: ImportOptions = {},
): Promise<string[]> {
  const trail = newTrail()
  const request = { file: resolve(file), root: root && resolve(root), options }
  const { lookups } = await cachedImport(request, undefined, trail).then(
    ({ receipt }) => receipt,
    (error: unknown) => {
      if (error instanceof InputError) return trail
      throw error
    },
  )
  return [...new Set(lookups.flatMap((lookup) => lookup.found ?? likelyPlaces(lookup)))]
}

/** Only in or below the folder of the file that names it, so that a name cannot send a watcher anywhere. */
function likelyPlaces({ name, folder }: Lookup): string[] {
  const path = spellingsOf(name).at(-1) ?? ''
  const beside = path.slice(path.lastIndexOf('/') + 1)
  return [path, beside]
    .filter((each) => !/^$|^\/|:|(^|\/)\.\.?(\/|$)/.test(each))
    .map((each) => resolve(folder, each))
}
