import { mapReferences } from './references.ts'
import type { Level } from './schema/level.ts'
import type { SchemaNode } from './schema/tree.ts'
import { findObject, isWithin } from './structure.ts'

// A member of an instance is named by a path of ids, such as `twin/gate`. An id may hold a slash of its own,
// so only the level can say where a path divides.

/** The ids along a path, outermost instance first, or nothing if it names no object or member. */
export function resolvePath(level: Level, path: string, instance?: string): string[] | undefined {
  const isHere = (id: string): boolean =>
    instance === undefined ? findObject(level, id) !== undefined : isMember(level, id, instance)
  if (isHere(path)) return [path]
  for (let slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
    const head = path.slice(0, slash)
    const rest = isHere(head) && resolvePath(level, path.slice(slash + 1), head)
    if (rest) return [head, ...rest]
  }
  return undefined
}

function isMember(level: Level, id: string, instance: string): boolean {
  const source = findObject(level, instance)?.instanceOf
  if (source === undefined) return false
  return (id !== source && isWithin(level, id, source)) || isMember(level, id, source)
}

/** Rewrites each reference to an object, as the ids along its path in `level`. Broken ones stay as they are. */
export function mapPaths<T>(
  level: Level,
  value: T,
  retarget: (ids: string[]) => string[],
  node?: SchemaNode,
): T {
  return mapReferences(
    value,
    ({ kind, target }) => {
      const ids = kind === 'object' && resolvePath(level, target)
      return ids ? retarget(ids).join('/') : target
    },
    node,
  )
}

/** The object in the level's own list that a path starts at. */
export function ownerOf(level: Level, path: string | undefined): string | undefined {
  return path === undefined ? undefined : resolvePath(level, path)?.[0]
}
