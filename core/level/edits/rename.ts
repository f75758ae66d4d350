import { mapReferences } from '../references.ts'
import type { Level } from '../schema/level.ts'
import { withFields } from './objects.ts'

const LISTS = { object: 'objects', item: 'items', variable: 'variables', dialogue: 'dialogues' } as const

/** Renames something and every reference to it in the level. The new id must be free. */
export function rename(level: Level, kind: keyof typeof LISTS, from: string, to: string): Level {
  const retargeted = mapReferences(level, (reference) => {
    if (reference.kind !== kind) return reference.target
    // A member of an instance is named by a path of ids.
    const parts =
      kind === 'object' && reference.target !== from ? reference.target.split('/') : [reference.target]
    return parts.map((part) => (part === from ? to : part)).join('/')
  })
  const list = retargeted[LISTS[kind]]?.map((entry) => (entry.id === from ? { ...entry, id: to } : entry))
  return withFields(retargeted, { [LISTS[kind]]: list })
}
