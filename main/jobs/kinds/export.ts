import { z } from 'zod'
import type { ExportTask } from '../../export/export-level.ts'
import type { ExportStage } from '../../export/run-export.ts'
import { documentSchema } from '../../project/journal.ts'
import { defineJob, type JobContext } from '../job.ts'

export const choicesSchema = z.object({
  form: z.enum(['package', 'glb', 'web']),
  to: z.string(),
  force: z.boolean(),
  meshopt: z.boolean(),
  lights: z.enum(['candela', 'godot']).optional(),
  project: z.boolean(),
})

export const job = defineJob({
  name: 'export',
  input: choicesSchema.extend({ projectId: z.string(), document: documentSchema }),
  prepare: ({ projectId, to, ...choices }, access): ExportTask => ({
    ...choices,
    folder: access.folderOf(projectId),
    to: access.writable(to),
  }),
  describe: ({ to }) => `${to}: the export`,
  async run(task, { progress, partial, signal }: JobContext<ExportStage>) {
    const { exportLevel } = await import('../../export/export-level.ts')
    return exportLevel(task, { onStage: partial, onProgress: progress, signal })
  },
})

export type ExportJob = typeof job
