import { findSchemaFault } from './file/level-fault.ts'
import { findNestingFault } from './nesting.ts'
import { editedObjects } from './patch.ts'
import { placeAll } from './placement.ts'
import { levelSchema, type Level } from './schema/level.ts'
import type { LevelObject } from './schema/object.ts'
import { findObject, structureOf } from './structure.ts'

/** Why a sound level would no longer open after an edit, or be ambiguous. It looks only at what changed. */
export function findEditFault(before: Level, after: Level): string | undefined {
  const fields = Object.entries(after).filter(([key, value]) => value !== before[key as keyof Level])
  const objects = editedObjects(before, after)
  const changed = { format: after.format, version: after.version, ...Object.fromEntries(fields), objects }
  const fault = findSchemaFault(levelSchema, changed)
  if (fault) return fault.reason
  if (structureOf(before) === structureOf(after)) return undefined
  const nesting = findNestingFault(after)
  if (nesting) return `${nesting.reason}.`
  const clashes = clashesIn(after)
  const known = new Set(clashes.length > 0 ? clashesIn(before) : [])
  const clash = clashes.find((id) => !known.has(id))
  return clash && `"${clash}" would name two things, one of them a member of an instance.`
}

/** Ids that two placed objects share. Only a slash in an id, or an instance of an instance, can bring that about. */
function clashesIn(level: Level): string[] {
  const isOdd = ({ id, instanceOf }: LevelObject): boolean =>
    id.includes('/') || findObject(level, instanceOf)?.instanceOf !== undefined
  if (structureOf(level).instances.size === 0 || !level.objects.some(isOdd)) return []
  const seen = new Set<string>()
  return placeAll(level).flatMap(({ id }) => (seen.size === seen.add(id).size ? id : []))
}
