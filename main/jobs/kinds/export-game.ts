import type { GameExportTask } from '../../export/export-game.ts'
import type { ExportStage } from '../../export/run-export.ts'
import { gameInput } from '../game-input.ts'
import { defineJob, type JobContext } from '../job.ts'
import { choicesSchema } from './export.ts'

export const job = defineJob({
  name: 'export-game',
  input: choicesSchema.extend(gameInput.shape),
  prepare: ({ gameId, to, ...choices }, access): GameExportTask => ({
    ...choices,
    folder: access.gameOf(gameId).folder,
    to: access.writable(to),
  }),
  describe: ({ to }) => `${to}: the export`,
  async run(task, { progress, partial, signal }: JobContext<ExportStage>) {
    const { exportGame } = await import('../../export/export-game.ts')
    return exportGame(task, { onStage: partial, onProgress: progress, signal })
  },
})

export type ExportGameJob = typeof job
