import { z } from 'zod'
import { importOptionsSchema } from '../../../core/level/asset.ts'
import { stemOf } from '../../project/project-files.ts'
import type { StarterChoices } from '../../project/starter-level.ts'
import { IMPORT_JOB } from '../import-job.ts'
import { defineJob } from '../job.ts'
import { followOriginal, job as copyIn } from './copy-in.ts'

/** Copies a mesh into a project, and makes a level of it with a spawn. It does not write the level. */
export const job = defineJob({
  ...IMPORT_JOB,
  name: 'new-level',
  input: z.object({ projectId: z.string(), path: z.string(), options: importOptionsSchema.optional() }),
  prepare: (
    { projectId, path, options },
    access,
  ): { file: string; folder: string; choices: StarterChoices } => ({
    file: access.readable(path),
    folder: access.folderOf(projectId),
    choices: { name: stemOf(path).slice(0, 200), options },
  }),
  async run({ file, folder, choices }, context) {
    const { levelWithMesh } = await import('../../project/starter-level.ts')
    const copied = await copyIn.run({ file, folder, replace: undefined }, context)
    context.progress({ stage: 'Finding a place to start' })
    return { ...(await levelWithMesh(folder, copied.path, choices)), copied }
  },
  finish: ({ copied }, { projectId }, access) => followOriginal(copied, projectId, access),
})

export type NewLevelJob = typeof job
