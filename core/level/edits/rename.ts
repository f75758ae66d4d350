import { mapPaths } from '../member-paths.ts'
import { mapReferences } from '../references.ts'
import type { Level } from '../schema/level.ts'
import { withFields } from './objects.ts'

const LISTS = { object: 'objects', item: 'items', variable: 'variables', dialogue: 'dialogues' } as const

/** Renames something and every reference to it in the level. The new id must be free. */
export function rename(level: Level, kind: keyof typeof LISTS, from: string, to: string): Level {
  const renamed = (id: string): string => (id === from ? to : id)
  const retargeted =
    kind === 'object'
      ? mapPaths(level, level, (ids) => ids.map(renamed))
      : mapReferences(level, (reference) =>
          reference.kind === kind ? renamed(reference.target) : reference.target,
        )
  const list = retargeted[LISTS[kind]]?.map((entry) => (entry.id === from ? { ...entry, id: to } : entry))
  return withFields(retargeted, { [LISTS[kind]]: list })
}
