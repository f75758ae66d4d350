import { z } from 'zod'
import { documentsInGame } from '../../core/level/game/in-game.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { documentSchema, gameOutlineSchema } from '../project/journal.ts'
import type { Access } from './job.ts'

/** An open game as the page has it, saved or not. `documents` are its levels' own, in its order. */
export const gameInput = z.object({
  gameId: z.string(),
  game: gameOutlineSchema,
  documents: z.array(documentSchema),
})

interface Level {
  path: string
  folder: string
  file?: string
  own: LevelDocument
  /** With the game's declarations. */
  document: LevelDocument
}

export function levelsOf({ gameId, game, documents }: z.output<typeof gameInput>, access: Access): Level[] {
  if (documents.length !== game.levels.length) throw new Error('Each level of the game needs a document.')
  return documentsInGame(game, documents).map((document, at) => {
    const { folder, path: file } = access.gameOf(gameId).levelAt(game.levels[at])
    return { path: game.levels[at], folder, file, own: documents[at], document }
  })
}
