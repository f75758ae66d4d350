import { join } from 'node:path'
import { z } from 'zod'
import { listProjectFiles, stemOf } from '../../project/project-files.ts'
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

  /** The text of those of these scripts that exist, and of what they import, to add to the document. */
  'project.readScripts': route(
    ofProject.extend({ paths: z.array(z.string()) }),
    ({ projectId, paths }, { workspace }) => workspace.levelOf(projectId).adoptScripts(paths),
  ),
}
