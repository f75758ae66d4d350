import { lastStep } from '../../../../core/level/history.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import type { LevelDocument } from '../../../../core/level/patch.ts'
import { ask } from '../../../ui/ask.tsx'
import { windowNotices, type Notices } from '../../../ui/notices.ts'
import { call } from '../../backend/client.ts'
import { fileNameOf } from '../../backend/file-kinds.ts'
import type { Editor, EditorState } from '../../document/editor.ts'
import { perLevel } from '../../document/per-level.ts'
import { inTurn } from '../../workbench/files/in-turn.ts'

const TOPIC = 'level on disk'

export function followOutsideChanges(editor: Editor): void {
  const { notices, topic } = noticesOf(editor)
  editor.onClose(() => notices.withdraw(topic))
  let latest: string[] | undefined
  editor.onDiskChange('level-changed', (paths, isGone) => {
    latest = paths
    // Changes that pile up behind a question are one change.
    inTurn(() => latest === paths && !editor.closed.aborted && reactTo(editor, paths, isGone))
  })
  editor.subscribe(({ savedStep }, before) => {
    if (savedStep !== before.savedStep && savedStep !== 'never') notices.withdraw(topic)
  })
}

/** Unless it is reloaded, no step of the history is what the disk holds. */
async function reactTo(editor: Editor, paths: string[], isGone = false): Promise<void> {
  const files = paths.join(', ')
  const disk = diskOf(editor)
  const { history, savedStep, gestureStart } = editor.state
  if (savedStep !== 'never') disk.lastInStep = savedStep
  const hasOwnChanges = lastStep(history) !== disk.lastInStep || gestureStart !== undefined
  const { notices, topic } = noticesOf(editor)
  notices.withdraw(topic)
  if (paths.length === 0) return editor.markSaved(disk.lastInStep)
  editor.markSaved('never')
  if (isGone) {
    const message = `${fileNameOf(editor.project.path ?? '')} has been deleted or moved. The level is still here: save it to write the file again.`
    return notices.notify(message, 'error', { topic })
  }
  if (hasOwnChanges && !(await wantsReload(files))) return void (disk.lastInStep = 'never')
  try {
    const read = await call('level.reload', { projectId: editor.project.id })
    if (!replaceDocument(editor, 'Reload from disk', read)) return
    editor.markSaved(lastStep(editor.state.history))
    notices.notify(`Reloaded ${files}`)
  } catch (error) {
    const message = `The level changed on disk and cannot be reloaded. Yours is still here.\n${messageOf(error)}`
    notices.notify(message, 'error', { topic })
  }
}

export async function wantsReload(files: string): Promise<boolean> {
  document.exitPointerLock()
  const message = `Another program has changed ${files}, and you have unsaved changes. If you reload, Undo brings yours back.`
  return (await ask('Reload from disk?', message, ['Reload', 'Keep mine'])) === 'Reload'
}

/** In a game, it is said whichever level is in sight. */
function noticesOf(editor: Editor): { notices: Notices; topic: string } {
  return { notices: editor.game ? windowNotices : editor.notices, topic: `${TOPIC} ${editor.project.id}` }
}

/** The step that was last on disk. A broken file that is mended is reloaded unasked if nothing was edited since. */
const diskOf = perLevel((): { lastInStep: EditorState['savedStep'] } => ({ lastInStep: 'never' }))

/** One step that can be undone. Objects that are as they were keep their identity, so the view redraws only the rest. */
export function replaceDocument(editor: Editor, label: string, { level, scripts }: LevelDocument): boolean {
  return editor.editDocument(label, (old) => {
    const known = new Map(old.level.objects.map((object) => [JSON.stringify(object), object]))
    return {
      level: {
        ...level,
        objects: level.objects.map((object) => known.get(JSON.stringify(object)) ?? object),
      },
      scripts,
    }
  })
}
