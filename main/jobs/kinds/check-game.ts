import { z } from 'zod'
import type { Extras, Report } from '../../../core/check/report.ts'
import { documentSchema, gameOutlineSchema } from '../../project/journal.ts'
import { defineJob, type JobContext } from '../job.ts'
import type { CheckNews } from '../check-job.ts'

/** The editor's check of a game. `documents` are its levels as their files would have them, in its order. */
export const job = defineJob({
  name: 'check-game',
  input: z.object({
    gameId: z.string(),
    game: gameOutlineSchema,
    documents: z.array(documentSchema),
    margin: z.number().gt(0).lt(100).optional(),
  }),
  prepare: ({ gameId, ...rest }, access) => ({
    folder: access.gameOf(gameId).folder,
    warmAs: gameId,
    ...rest,
  }),
  describe: () => 'The check',
  queue: 'check',
  keptFor: 30 * 60,
  run({ game }, context: JobContext<CheckNews>): Promise<{ report: Report; extras: Extras[] }> {
    context.signal.throwIfAborted()
    throw new Error(`The levels of ${game.name ?? 'a game'} cannot yet be searched as one.`)
  },
})

export type CheckGameJob = typeof job
