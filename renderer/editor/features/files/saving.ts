import { lastStep } from '../../../../core/level/history.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import type { LevelDocument } from '../../../../core/level/patch.ts'
import { LEVEL_SUFFIX } from '../../../../core/level/schema/level.ts'
import { call } from '../../backend/client.ts'
import { isDirty, markSaved, openDocument, useEditor, type EditorState } from '../../document/editor.ts'
import { ask } from '../../../ui/ask.tsx'
import { notify } from '../../../ui/notices.ts'
import { fileNameOf, filterFor, folderOf } from './file-kinds.ts'
import { pickSavePath } from './pick.tsx'

/** Without a drag that is still under way. */
export function settledDocument({ gestureStart, document }: EditorState): LevelDocument {
  return gestureStart?.document ?? document
}

function notSaved(error: unknown): never {
  throw new Error(`The level was not saved, and your work is still here.\n${messageOf(error)}`)
}

/** Gives whether it was saved. */
export async function save(consent: { overwrite?: boolean; dropComments?: boolean } = {}): Promise<boolean> {
  const state = useEditor.getState()
  const { project } = state
  if (!project?.path) return saveAs()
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
      ? save({ ...consent, dropComments: true })
      : answer === 'Save as…' && saveAs()
  }
  if (outcome.status === 'changed-outside') {
    const message = `Another program has changed ${outcome.paths.join(', ')}. If you overwrite, its version is kept as a backup.`
    const answer = await ask('Overwrite the changes on disk?', message, ['Overwrite', 'Save as…', 'Cancel'])
    return answer === 'Overwrite' ? save({ ...consent, overwrite: true }) : answer === 'Save as…' && saveAs()
  }
  markSaved(lastStep(state.history))
  notify(outcome.warning ?? `Saved ${file}`, outcome.warning ? 'warning' : 'info')
  return true
}

export async function saveAs(): Promise<boolean> {
  const { project: before } = useEditor.getState()
  if (!before) return false
  const path = await pickSavePath({
    title: 'Save level as',
    name: before.name + LEVEL_SUFFIX,
    folder: before.path && folderOf(before.path),
    filters: [filterFor('level')],
  })
  if (path === undefined) return false

  const state = useEditor.getState()
  const request = { projectId: before.id, document: settledDocument(state), path }
  const { project, movedDocument, warning } = await call('level.saveAs', request).catch(notSaved)
  if (movedDocument) {
    // The history is left behind, since its steps name the old paths.
    openDocument(project, movedDocument)
    notify('That folder has other files of the same names, so this level’s went into a subfolder.', 'warning')
  } else {
    useEditor.setState({ project })
    markSaved(lastStep(state.history))
  }
  notify(warning ?? `Saved ${fileNameOf(path)}`, warning ? 'warning' : 'info')
  return true
}

/** Asks about unsaved work, if there is any. Gives whether the level may now be closed. */
export async function mayLeave(): Promise<boolean> {
  const state = useEditor.getState()
  if (!state.project || !isDirty(state)) return true
  const message = 'Your changes will be lost if you don’t save them.'
  const answer = await ask(`Save the changes to ${state.project.name}?`, message, [
    "Don't save",
    'Cancel',
    'Save',
  ])
  return answer === 'Save' ? save() : answer === "Don't save"
}
