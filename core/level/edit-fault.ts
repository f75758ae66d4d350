import { findSchemaFault } from './file/level-fault.ts'
import { findNestingFault } from './nesting.ts'
import { diffObjects } from './patch.ts'
import { levelSchema, type Level } from './schema/level.ts'
import { structureOf } from './structure.ts'

/** Why a sound level would no longer open after an edit, if so. It looks only at what changed. */
export function findEditFault(before: Level, after: Level): string | undefined {
  const fields = Object.entries(after).filter(([key, value]) => value !== before[key as keyof Level])
  const objects = diffObjects(before.objects, after.objects).added.map(([, object]) => object)
  const changed = { format: after.format, version: after.version, ...Object.fromEntries(fields), objects }
  const fault = findSchemaFault(levelSchema, changed)
  if (fault) return fault.reason
  const nesting = structureOf(before) === structureOf(after) ? undefined : findNestingFault(after)
  return nesting && `${nesting.reason}.`
}
