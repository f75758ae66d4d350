import { basename, join } from 'node:path'
import { z } from 'zod'
import { PLAYTESTS_FOLDER } from '../../../core/playtest/playtest.ts'
import { fileError } from '../../files/file-error.ts'
import { makeFolder } from '../../files/make-folder.ts'
import { renamePatiently } from '../../files/write-atomically.ts'
import { findPlaytests } from '../../project/find-playtests.ts'
import { listPlaytests, playtestPath } from '../../project/playtest-files.ts'
import { isFile } from '../../project/project-files.ts'
import { route } from '../route.ts'

/** In the folder of playtests. Nothing in it is read. */
const REMOVED = 'removed'

export const playtestRoutes = {
  /** The files of the project's playtests. From then on, the page hears when they change. */
  'playtests.list': route(z.object({ projectId: z.string() }), async ({ projectId }, { workspace }) => {
    const { watch, folder } = workspace.levelOf(projectId)
    await watch.watch(PLAYTESTS_FOLDER)
    return listPlaytests(folder)
  }),

  /** The files to add, of what was picked or dropped. */
  'playtests.find': route(z.object({ paths: z.array(z.string()) }), ({ paths }, { workspace }) =>
    findPlaytests(paths.map(workspace.readable)),
  ),

  /** Moves playtests out of the way, or back. It gives their names there, which differ if those were taken. */
  'playtests.move': route(
    z.object({
      projectId: z.string(),
      files: z.array(z.string().regex(/\.json$/i)),
      to: z.enum(['removed', 'kept']),
    }),
    async ({ projectId, files, to }, { workspace }) => {
      const folder = workspace.folderOf(projectId)
      const [source, target] = to === 'removed' ? ['', REMOVED] : [REMOVED, '']
      const moved: string[] = []
      await makeFolder(playtestPath(folder, REMOVED))
      for (const file of files.map((name) => basename(name))) {
        let name = file
        for (let copy = 2; await isFile(playtestPath(folder, join(target, name))); copy++)
          name = file.replace(/(\.playtest)?\.json$/i, `-${copy}$&`)
        await renamePatiently(
          playtestPath(folder, join(source, file)),
          playtestPath(folder, join(target, name)),
        ).catch((error) => Promise.reject(fileError(file, 'written', error)))
        moved.push(name)
      }
      return moved
    },
  ),
}
