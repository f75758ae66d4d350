import { basename, dirname, join, relative } from 'node:path'
import { isInside } from '../../files/containment.ts'
import { Locator, spellingsOf } from './locate.ts'
import type { Lookup } from './source.ts'

/** Where each file goes, by where it is now, and the searches as they should then turn out. */
export interface CopyPlan {
  targets: Map<string, string>
  lookups: Lookup[]
}

/** Lays out a mesh's companions in and below the folder of `target`, where its references will find them. */
export function planCopies(file: string, lookups: Lookup[], target: string): CopyPlan {
  const folders = new Map([[dirname(file), dirname(target)]])
  const targets = new Map<string, string>()
  const planned = lookups.map((lookup) => {
    const folder = folders.get(lookup.folder) ?? dirname(target)
    const { found } = lookup
    if (!found) return { ...lookup, folder }
    const place =
      targets.get(found) ??
      (isInside(dirname(file), found)
        ? join(dirname(target), relative(dirname(file), found))
        : join(folder, lastFolderOf(lookup.name), basename(found)))
    targets.set(found, place)
    if (!folders.has(dirname(found))) folders.set(dirname(found), dirname(place))
    return { ...lookup, folder, found: place }
  })
  // The mesh goes last, so that whoever sees it finds all that it needs.
  return { targets: targets.set(file, target), lookups: planned }
}

/** Those of the planned searches that end otherwise, now that the files are in place. */
export async function strayLookups({ lookups }: CopyPlan, root: string): Promise<Lookup[]> {
  const locator = new Locator(root)
  const found = await Promise.all(lookups.map((lookup) => locator.locate(lookup)))
  return lookups.filter((lookup, at) => lookup.found !== found[at])
}

function lastFolderOf(name: string): string {
  const step = spellingsOf(name).at(-1)?.split('/').at(-2) ?? ''
  return /^\.|[<>:"|?*]/.test(step) ? '' : step
}
