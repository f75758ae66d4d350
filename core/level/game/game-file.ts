import { formatFile } from '../file/format-level.ts'
import { findSchemaFault, type LevelFault } from '../file/level-fault.ts'
import { readOwnFile } from '../file/read-own-file.ts'
import { tidyPath } from '../file/tidy-path.ts'
import { InputError } from '../input-error.ts'
import { GAME_FORMAT, GAME_VERSION, gameSchema, gameSchemaTree, MAX_LEVELS, type GameFile } from './schema.ts'

export const MAX_GAME_BYTES = 4 * 1024 * 1024

export interface ParsedGame {
  game: GameFile
  /** Saving drops them, so the designer is to be told first. */
  hasComments: boolean
}

/** Throws an InputError with the line, column and cause. `file` is only for that message. */
export function parseGame(content: Uint8Array | string, file: string): ParsedGame {
  const { value, hasComments, placeOf } = readOwnFile(content, file, {
    noun: 'game',
    format: GAME_FORMAT,
    version: GAME_VERSION,
    maxBytes: MAX_GAME_BYTES,
  })
  const tidy = (path: unknown): unknown => (typeof path === 'string' ? tidyPath(path.trim()) : path)
  const game = Array.isArray(value.levels) ? { ...value, levels: value.levels.map(tidy) } : value
  const fault = findGameFault(game)
  if (fault) throw new InputError(file, fault.reason, placeOf(fault.path))
  return { game: game as GameFile, hasComments }
}

/** The first thing that keeps this value from being a game, in a designer's words. */
export function findGameFault(value: Record<string, unknown>): LevelFault | undefined {
  const count = Array.isArray(value.levels) ? value.levels.length : undefined
  if (count === 0) return { path: ['levels'], reason: 'levels is empty. A game needs at least one level.' }
  if (count !== undefined && count > MAX_LEVELS)
    return { path: ['levels'], reason: `a game can have at most ${MAX_LEVELS} levels, not ${count}.` }
  const fault = findSchemaFault(gameSchema, value)
  if (fault) return fault
  // Windows and macOS take two paths that differ only in case for one file.
  const { levels } = value as GameFile
  const folded = levels.map((path) => path.normalize().toLowerCase())
  const again = folded.findIndex((path, at) => folded.indexOf(path) < at)
  if (again < 0) return undefined
  const reason = `"${levels[again]}" is listed twice. To return to a level, name it in a goal's "leadsTo".`
  return { path: ['levels', again], reason }
}

/** The same game always gives the same text, with a line for each level, item and so on. */
export function formatGame(game: GameFile): string {
  return formatFile(gameSchemaTree(), game)
}
