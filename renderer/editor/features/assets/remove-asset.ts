import { lastStep } from '../../../../core/level/history.ts'
import { ask } from '../../../ui/ask.tsx'
import { call } from '../../backend/client.ts'
import { fileNameOf } from '../../backend/file-kinds.ts'
import type { Editor } from '../../document/editor.ts'
import { usersOf, withoutAsset } from './asset-edits.ts'
import { listProjectMeshes, projectMeshes } from './asset-list.ts'

/** Takes a mesh out of the project and the level. The back end puts the file back when it is next read. */
export async function removeAsset(editor: Editor, source: string): Promise<void> {
  const name = fileNameOf(source)
  const { length } = usersOf(editor.level, source)
  const question = `${length === 1 ? 'One object uses' : `${length} objects use`} it, and will be deleted too.`
  if (length > 0 && (await ask(`Remove ${name}?`, question, ['Cancel', 'Remove'])) !== 'Remove') return

  await call('project.removeMesh', { projectId: editor.project.id, source })
  projectMeshes.of(editor).setState(({ sources }) => ({ sources: sources.filter((each) => each !== source) }))
  const [before, topic] = [lastStep(editor.state.history), `removed ${source}`]
  editor.edit(`Remove ${name}`, (level, tell) => withoutAsset(level, source, tell))
  editor.assets.forget(source)
  const { history } = editor.state
  const step = lastStep(history) === before ? undefined : lastStep(history)

  function restore(): void {
    stopWatching()
    editor.notices.withdraw(topic)
    editor.assets
      .reload(source)
      .then(() => listProjectMeshes(editor))
      .catch(editor.reportError)
  }
  const stopWatching = editor.subscribe((now) => step && now.history.done < history.done && restore())
  const undo = (): void => (step && step === lastStep(editor.state.history) ? editor.undo() : restore())
  editor.notify(`${name} was removed from the project.`, 'info', {
    topic,
    button: { label: 'Undo', run: undo },
  })
}
