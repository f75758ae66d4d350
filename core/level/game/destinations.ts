import { tidyPath } from '../file/tidy-path.ts'

// Players of a package need this too, so it keeps clear of the schemas.

/** What a goal's role says of where it leads. */
export interface WayOut {
  leadsTo?: string
  arriveAt?: string
}

/** `level` is a place in the game's list, and `at` the id of an object there. With none, it is the spawn. */
export type Destination =
  { type: 'level'; level: number; at?: string } | { type: 'win' } | { type: 'nowhere' }

/** Where a goal of the level `from` leads. A win by a wire or script has no `way`. */
export function destinationOf(paths: readonly string[], from: number, way: WayOut = {}): Destination {
  const level = way.leadsTo ? findLevel(paths, from, way.leadsTo) : from + 1
  if (level === undefined) return { type: 'nowhere' }
  if (level === paths.length) return { type: 'win' }
  return way.arriveAt ? { type: 'level', level, at: way.arriveAt } : { type: 'level', level }
}

/**
 * The level that a name means: its path as the game has it, or from the folder of the level `from`, or its file's
 * name if no other has that. Case and the ending ".level.json" do not matter.
 */
export function findLevel(paths: readonly string[], from: number, name: string): number | undefined {
  const keyOf = (path: string): string =>
    tidyPath(path)
      .normalize()
      .toLowerCase()
      .replace(/(\.level)?(\.json)?$/, '')
  const typed = name.trim()
  if (paths.includes(typed)) return paths.indexOf(typed)
  const keys = paths.map(keyOf)
  for (const key of [keyOf(typed), keyOf(`${paths[from]}/../${typed}`)])
    if (keys.includes(key)) return keys.indexOf(key)
  const namesakes = [...keys.keys()].filter((level) => keys[level].endsWith(`/${keyOf(typed)}`))
  return namesakes.length === 1 ? namesakes[0] : undefined
}
