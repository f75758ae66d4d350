import { basename, dirname, join } from 'node:path'
import { isInside, toProjectPath } from '../../files/containment.ts'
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
    const place = targets.get(found) ?? join(folder, placeFor(lookup, found))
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

/** How many folders up its references reach. */
export function climbOf(lookups: Lookup[]): number {
  const climbs = lookups.map(({ name }) => stepsOf(name).filter((step) => step === '..').length)
  return climbs.reduce((most, climb) => Math.max(most, climb), 0)
}

/** As near as can be to where its name says, so that no file added later is found before it. */
function placeFor({ name, folder }: Lookup, found: string): string {
  const steps = stepsOf(name)
  const path = toProjectPath(folder, found)
  const isNamed =
    isInside(folder, found) && `/${steps.join('/')}`.toLowerCase().endsWith(`/${path.toLowerCase()}`)
  const lastFolder = steps.at(-2) ?? ''
  return isNamed ? path : join(/^\.|[<>:"|?*]/.test(lastFolder) ? '' : lastFolder, basename(found))
}

function stepsOf(name: string): string[] {
  return spellingsOf(name).at(-1)?.split('/') ?? []
}
