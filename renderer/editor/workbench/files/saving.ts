import { lastStep } from '../../../../core/level/history.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import type { LevelDocument } from '../../../../core/level/patch.ts'
import { LEVEL_SUFFIX } from '../../../../core/level/schema/level.ts'
import { ask } from '../../../ui/ask.tsx'
import { notify } from '../../../ui/notices.ts'
import { call } from '../../backend/client.ts'
import { fileNameOf, filterFor, folderOf } from '../../backend/file-kinds.ts'
import { Editor, isDirty, type EditorState } from '../../document/editor.ts'
import { showLevel } from '../open-level.ts'
import { pickSavePath } from './pick.tsx'

/** Without a drag that is still under way. */
export function settledDocument({ gestureStart, document }: EditorState): LevelDocument {
  return gestureStart?.document ?? document
}

function notSaved(error: unknown): never {
  throw new Error(`The level was not saved, and your work is still here.\n${messageOf(error)}`)
}

/** Gives whether it was saved. */
export async function save(
  editor: Editor,
  consent: { overwrite?: boolean; dropComments?: boolean } = {},
): Promise<boolean> {
  const state = editor.state
  const { project } = state
  if (!project.path) return saveAs(editor)
  const outcome = await call('level.save', {
    projectId: project.id,
    document: settledDocument(state),
    ...consent,
  }).catch(notSaved)
  const file = fileNameOf(project.path)

  if (outcome.status === 'has-comments') {
    const message = `${file} has comments in it, and saving will drop them. The file as it is now is kept as a backup.`
    const answer = await ask('Save without the comments?', message, ['Cancel', 'Save as…', 'Save anyway'])
    return answer === 'Save anyway'
      ? save(editor, { ...consent, dropComments: true })
      : answer === 'Save as…' && saveAs(editor)
  }
  if (outcome.status === 'changed-outside') {
    const message = `Another program has changed ${outcome.paths.join(', ')}. If you overwrite, its version is kept as a backup.`
    const answer = await ask('Overwrite the changes on disk?', message, ['Overwrite', 'Save as…', 'Cancel'])
    return answer === 'Overwrite'
      ? save(editor, { ...consent, overwrite: true })
      : answer === 'Save as…' && saveAs(editor)
  }
  editor.markSaved(lastStep(state.history))
  notify(outcome.warning ?? `Saved ${file}`, outcome.warning ? 'warning' : 'info')
  return true
}

export async function saveAs(editor: Editor): Promise<boolean> {
  const before = editor.project
  const path = await pickSavePath({
    title: 'Save level as',
    name: before.name + LEVEL_SUFFIX,
    folder: before.path && folderOf(before.path),
    filters: [filterFor('level')],
  })
  if (path === undefined) return false

  const state = editor.state
  const request = { projectId: before.id, document: settledDocument(state), path }
  const { project, movedDocument, levelName, warning } = await call('level.saveAs', request).catch(notSaved)
  if (movedDocument) {
    // The history is left behind, since its steps name the old paths.
    showLevel(new Editor(project, movedDocument))
    notify('That folder has other files of the same names, so this level’s went into a subfolder.', 'warning')
  } else {
    // The name is no step of the history, so that Undo still takes back the last edit.
    const { document } = editor
    const level = levelName === undefined ? document.level : { ...document.level, name: levelName }
    editor.store.setState({ project, document: { ...document, level } })
    editor.markSaved(lastStep(state.history))
  }
  notify(warning ?? `Saved ${fileNameOf(path)}`, warning ? 'warning' : 'info')
  return true
}

/** Asks about unsaved work, if there is any. Gives whether the level may now be closed. */
export async function mayLeave(editor: Editor | undefined): Promise<boolean> {
  if (!editor || !isDirty(editor.state)) return true
  const message = 'Your changes will be lost if you don’t save them.'
  const answer = await ask(`Save the changes to ${editor.project.name}?`, message, [
    "Don't save",
    'Cancel',
    'Save',
  ])
  return answer === 'Save' ? save(editor) : answer === "Don't save"
}
