import { call } from '../../backend/client.ts'
import type { Editor } from '../../document/editor.ts'
import { levelStore } from '../../document/per-level.ts'

/** The meshes in the project's folder, used in the level or not. */
export const projectMeshes = levelStore<{ sources: string[] }>({ sources: [] })

export async function listProjectMeshes(editor: Editor): Promise<void> {
  const { project } = editor
  const { mesh: sources } = await call('project.files', { projectId: project.id })
  if (project === editor.project) projectMeshes.of(editor).setState({ sources })
}
