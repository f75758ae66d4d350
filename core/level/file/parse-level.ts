import { decodeText } from '../decode-text.ts'
import { InputError } from '../input-error.ts'
import { isFileReference, mapReferences } from '../references.ts'
import { LEVEL_FORMAT, LEVEL_VERSION, type Level } from '../schema/level.ts'
import { isRecord } from '../schema/tree.ts'
import { readLenientJson } from './lenient-json.ts'
import { findLevelFault } from './level-fault.ts'

export const MAX_LEVEL_BYTES = 128 * 1024 * 1024

export interface ParsedLevel {
  level: Level
  /** Saving drops them, so the designer is to be told first. */
  hasComments: boolean
}

/** Throws an InputError with the line, column and cause. `file` is only for that message. */
export function parseLevel(content: Uint8Array | string, file: string): ParsedLevel {
  if (content.length > MAX_LEVEL_BYTES) throw new InputError(file, 'a level file can be at most 128 MB.')
  const text = typeof content === 'string' ? content.replace(/^\uFEFF/, '') : decodeText(content)
  const { value, hasComments, placeOf } = readLenientJson(text, file)

  if (!isRecord(value) || value.format !== LEVEL_FORMAT) {
    throw new InputError(
      file,
      `this is not a level: it lacks "format": "${LEVEL_FORMAT}".`,
      placeOf(['format']),
    )
  }
  if (typeof value.version === 'number' && value.version > LEVEL_VERSION) {
    const reason = `this level is in format version ${value.version}, and this Foothold reads up to version ${LEVEL_VERSION}. Update Foothold to open it.`
    throw new InputError(file, reason, placeOf(['version']))
  }

  const level = mapReferences(value, (reference) =>
    isFileReference(reference) ? tidyPath(reference.target) : reference.target,
  )
  const fault = findLevelFault(level)
  if (fault) throw new InputError(file, fault.reason, placeOf(fault.path))
  return { level: level as Level, hasComments }
}

function tidyPath(path: string): string {
  const kept: string[] = []
  for (const [index, part] of path.split(/[\\/]+/).entries()) {
    if (part === '..' && kept.length > 0 && !['..', ''].includes(kept[kept.length - 1])) kept.pop()
    else if (part !== '.' && (part !== '' || index === 0)) kept.push(part)
  }
  return kept.join('/')
}
