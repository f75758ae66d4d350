import type { Logic } from '../play/baked.ts'
import { LIMITS, type PlayedLevel } from './playtest.ts'

// A level has no id, and a recording must outlast changes to it. So it is known by its name and by its objects' ids.

/** A level as it is today. `path` is its file's, in the project. */
export interface KnownLevel {
  name: string
  path?: string
  /** The files of the levels beside it. */
  others: string[]
  objects: ReadonlySet<string>
}

/** The share of the recorded objects that a level must still have: under its old name, and under another. */
const KEPT = { named: 0.25, renamed: 0.8 }
/** Any two small levels may have a "floor", a "start" and an "exit". */
const FEWEST_TO_KNOW_RENAMED = 8

export function playedLevelOf({ name, objectIds }: Logic, path?: string): PlayedLevel {
  // The members of an instance are not in the level's file.
  const ids = objectIds.filter((id) => !id.includes('/'))
  const stride = Math.max(1, ids.length / LIMITS.objects)
  const objects = Array.from(
    { length: Math.min(ids.length, LIMITS.objects) },
    (_, n) => ids[Math.floor(n * stride)],
  )
  return { name, ...(path && { path }), objects }
}

/** The places in `levels` of those that are this level. There are several if it was exported again during play. */
export function placesOf(known: KnownLevel, levels: PlayedLevel[]): number[] {
  const kept = ({ objects }: PlayedLevel): number =>
    objects.filter((id) => known.objects.has(id)).length / objects.length
  const fileOf = ({ path }: PlayedLevel): string => path?.replace(/^.*[\\/]/, '') ?? ''
  const isSameFile = (level: PlayedLevel): boolean => fileOf(level) === known.path
  const isAnother = (level: PlayedLevel): boolean => known.others.includes(fileOf(level))
  const tests = [
    (level: PlayedLevel) => isSameFile(level) && kept(level) >= KEPT.named,
    (level: PlayedLevel) => level.name === known.name && kept(level) >= KEPT.named,
    (level: PlayedLevel) => level.objects.length >= FEWEST_TO_KNOW_RENAMED && kept(level) >= KEPT.renamed,
  ]
  const found = tests.map((test) =>
    levels.flatMap((level, place) => (test(level) && !isAnother(level) ? place : [])),
  )
  return found.find((places) => places.length > 0) ?? []
}
