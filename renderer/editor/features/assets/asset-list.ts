import { call } from '../../backend/client.ts'
import { useEditor } from '../../document/editor.ts'
import { createStore } from '../../../ui/store.ts'

/** The meshes in the project's folder, used in the level or not. */
export const useProjectMeshes = createStore<{ sources: string[] }>({ sources: [] })

export async function listProjectMeshes(): Promise<void> {
  const { project } = useEditor.getState()
  const sources = project ? (await call('project.files', { projectId: project.id })).mesh : []
  if (project === useEditor.getState().project) useProjectMeshes.setState({ sources })
}
