import { z } from 'zod'
import { defineJob } from '../job.ts'

/** Fills a new, empty project from a package, and gives its level. */
export const job = defineJob({
  name: 'open-package',
  input: z.object({ projectId: z.string(), path: z.string() }),
  prepare: ({ projectId, path }, access) => ({
    file: access.readable(path),
    folder: access.folderOf(projectId),
  }),
  describe: ({ file }) => `${file}: opening it`,
  async run({ file, folder }, { progress }) {
    const { openPackage } = await import('../../export/open-package.ts')
    const { unpackProject } = await import('../../export/project-content.ts')
    progress({ stage: 'Unpacking' })
    return unpackProject((await openPackage(file)).archive, folder)
  },
})

export type OpenPackageJob = typeof job
