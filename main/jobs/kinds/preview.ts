import { z } from 'zod'
import { importOptionsSchema } from '../../../core/level/asset.ts'
import { IMPORT_JOB, importProgress } from '../import-job.ts'
import { defineJob } from '../job.ts'

/** Imports a mesh where it lies, outside any project. */
export const job = defineJob({
  ...IMPORT_JOB,
  name: 'preview',
  input: z.object({ path: z.string(), options: importOptionsSchema }),
  prepare: ({ path, options }, access) => ({ file: access.readable(path), options }),
  async run({ file, options }, context) {
    const { importAsset } = await import('../../import/import-asset.ts')
    return importAsset(file, options, { progress: importProgress(file, context) })
  },
})

export type PreviewJob = typeof job
