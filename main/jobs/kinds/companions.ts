import { z } from 'zod'
import { importOptionsSchema } from '../../../core/level/asset.ts'
import { pathBelow } from '../../project/project-files.ts'
import { IMPORT_JOB } from '../import-job.ts'
import { defineJob } from '../job.ts'

/** Finds the materials, textures and buffers that a project's mesh uses. */
export const job = defineJob({
  ...IMPORT_JOB,
  name: 'companions',
  input: z.object({ projectId: z.string(), source: z.string(), options: importOptionsSchema }),
  prepare({ projectId, source, options }, access) {
    const root = access.folderOf(projectId)
    return { file: pathBelow(root, source), root, options }
  },
  async run({ file, root, options }) {
    const { companionsOf } = await import('../../import/companions-of.ts')
    return companionsOf(file, root, options)
  },
})
