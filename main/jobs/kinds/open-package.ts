import { z } from 'zod'
import { defineJob } from '../job.ts'

/** Fills a new, empty project from a package, and gives its level or, of a game, the name of its file. */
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
    const { unpackGame, unpackProject } = await import('../../export/project-content.ts')
    progress({ stage: 'Unpacking' })
    const { archive } = await openPackage(file)
    return archive.manifest.levels
      ? { gameFile: await unpackGame(archive, folder) }
      : unpackProject(archive, folder)
  },
})

export type OpenPackageJob = typeof job
