import { dirname, join } from 'node:path'
import { z } from 'zod'
import { parseReplay } from '../../../core/play/parse-replay.ts'
import { writeAtomically } from '../../files/write-atomically.ts'
import { job as companionsJob } from '../../jobs/kinds/companions.ts'
import { copyFiles } from '../../project/copy-files.ts'
import { isMedia } from '../../project/copy-media.ts'
import { kindOf, listProjectFiles, pathBelow, readIfPresent, stemOf } from '../../project/project-files.ts'
import { listRecent } from '../../project/recent.ts'
import { removeMesh } from '../../project/removed-meshes.ts'
import { route } from '../route.ts'

const ofProject = z.object({ projectId: z.string() })

export const projectRoutes = {
  /** Project paths by kind. */
  'project.files': route(ofProject, ({ projectId }, { workspace }) =>
    listProjectFiles(workspace.folderOf(projectId)),
  ),

  'project.otherLevels': route(ofProject, async ({ projectId }, { workspace }) => {
    const { folder, path: own } = workspace.levelOf(projectId)
    const paths = own ? (await listProjectFiles(folder)).level.map((name) => join(folder, name)) : []
    paths.forEach(workspace.allowReading)
    return paths.filter((path) => path !== own).map((path) => ({ name: stemOf(path), path }))
  }),

  /** Importing the mesh again puts it back. */
  'project.removeMesh': route(
    ofProject.extend({ source: z.string() }),
    ({ projectId, source }, { workspace }) => {
      const { folder, path } = workspace.levelOf(projectId)
      return removeMesh(folder, source, path)
    },
  ),

  /** For pasting: copies files from the level that objects were copied in, and gives each one's old and new path. */
  'project.copyFrom': route(
    ofProject.extend({
      from: z.object({ projectId: z.string(), path: z.string().optional() }),
      paths: z.array(z.string()),
    }),
    async ({ projectId, from: source, paths }, { workspace, runner }): Promise<[string, string][]> => {
      // This came off the clipboard, so it counts only for a level that the user has opened.
      const recent = (await listRecent()).find(({ path }) => path === source.path)
      const from = workspace.knownFolderOf(source.projectId) ?? (recent && dirname(recent.path))
      if (from === undefined) return []
      const companionsOf = (path: string): Promise<string[]> =>
        runner.run(companionsJob, { file: join(from, path), root: from, options: {} })
      const wanted = paths.filter((path) => isMedia(path) || kindOf(path) === 'mesh')
      return [
        ...(await copyFiles(wanted, {
          from,
          to: workspace.folderOf(projectId),
          name: 'pasted',
          companionsOf,
        })),
      ]
    },
  ),

  /** Saves a replay in the project under a name that is free, and gives its path there. */
  'project.keepSolution': route(
    ofProject.extend({ text: z.string() }),
    async ({ projectId, text }, { workspace }) => {
      const { folder, info } = workspace.levelOf(projectId)
      parseReplay(text, 'The walk')
      const stem = info.name.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 80)
      for (let number = 1; ; number++) {
        const path = `solutions/${stem}-${number}.replay.json`
        const there = await readIfPresent(pathBelow(folder, path))
        if (!there) await writeAtomically(pathBelow(folder, path), text)
        if (!there || there.toString() === text) return path
      }
    },
  ),

  /** The text of those of these scripts that exist, and of what they import, to add to the document. */
  'project.readScripts': route(
    ofProject.extend({ paths: z.array(z.string()) }),
    ({ projectId, paths }, { workspace }) => workspace.levelOf(projectId).adoptScripts(paths),
  ),
}
