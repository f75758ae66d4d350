import { InputError } from '../input-error.ts'
import { isFileReference, mapReferences } from '../references.ts'
import { LEVEL_FORMAT, LEVEL_VERSION, type Level } from '../schema/level.ts'
import { findLevelFault } from './level-fault.ts'
import { readOwnFile } from './read-own-file.ts'
import { tidyPath } from './tidy-path.ts'

export const MAX_LEVEL_BYTES = 128 * 1024 * 1024

export interface ParsedLevel {
  level: Level
  /** Saving drops them, so the designer is to be told first. */
  hasComments: boolean
}

/** Throws an InputError with the line, column and cause. `file` is only for that message. */
export function parseLevel(content: Uint8Array | string, file: string): ParsedLevel {
  const { value, hasComments, placeOf } = readOwnFile(content, file, {
    noun: 'level',
    format: LEVEL_FORMAT,
    version: LEVEL_VERSION,
    maxBytes: MAX_LEVEL_BYTES,
  })
  const level = mapReferences(value, (reference) =>
    isFileReference(reference) ? tidyPath(reference.target) : reference.target,
  )
  const fault = findLevelFault(level)
  if (fault) throw new InputError(file, fault.reason, placeOf(fault.path))
  return { level: level as Level, hasComments }
}
