import { dirname, join, resolve } from 'node:path'
import { OtherFormatError } from '../../core/level/file/read-own-file.ts'
import { documentsInGame } from '../../core/level/game/in-game.ts'
import { GAME_FORMAT, type GameFile } from '../../core/level/game/schema.ts'
import { InputError } from '../../core/level/input-error.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { loadLevel, type LoadedLevel } from './load-level.ts'
import { isFile, kindOf } from './project-files.ts'
import { readGameFile } from './read-game-file.ts'

export interface GameLevel extends LoadedLevel {
  /** As the game file has it. */
  path: string
  file: string
  /** As its own file has it. `document` has the game's declarations too, and is the one to bake and check. */
  own: LevelDocument
}

export interface LoadedGame {
  folder: string
  game: GameFile
  hasComments: boolean
  levels: GameLevel[]
}

interface LoneLevel {
  game?: undefined
  levels: [LoadedLevel & { file: string }]
}

/** What the file says it is counts, and not only its name: a copy may be called "saga.game (1).json". */
export async function loadLevelOrGame(file: string): Promise<LoadedGame | LoneLevel> {
  if (kindOf(file) === 'game') return loadGame(file)
  try {
    return { levels: [{ ...(await loadLevel(file)), file }] }
  } catch (error) {
    if (error instanceof OtherFormatError && error.format === GAME_FORMAT) return loadGame(file)
    throw error
  }
}

/** Reads a game and all its levels. Throws an InputError for the first that is missing or broken. */
export async function loadGame(file: string): Promise<LoadedGame> {
  const { game, hasComments } = await readGameFile(file)
  const own: (LoadedLevel & { file: string })[] = []
  for (const path of game.levels) {
    const levelFile = join(dirname(file), path)
    if (!(await isFile(levelFile)))
      throw new InputError(
        file,
        `its level "${path}" is missing. Put the file back, or take it out of "levels".`,
      )
    own.push({ ...(await loadLevel(levelFile)), file: levelFile })
  }
  const documents = documentsInGame(
    game,
    own.map(({ document }) => document),
  )
  const levels = own.map((level, at) => ({
    ...level,
    path: game.levels[at],
    own: level.document,
    document: documents[at],
  }))
  return { folder: dirname(resolve(file)), game, hasComments, levels }
}
