import { z } from 'zod'
import type { ExportStage, ExportTask } from '../../export/export-level.ts'
import { documentSchema } from '../../project/journal.ts'
import { defineJob, type JobContext } from '../job.ts'

export const job = defineJob({
  name: 'export',
  input: z.object({
    projectId: z.string(),
    document: documentSchema,
    form: z.enum(['package', 'glb', 'web']),
    to: z.string(),
    force: z.boolean(),
    meshopt: z.boolean(),
    lights: z.enum(['candela', 'godot']).optional(),
    project: z.boolean(),
  }),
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
