import { lastStep } from '../../../../core/level/history.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import type { LevelDocument } from '../../../../core/level/patch.ts'
import { call, onBackendEvent } from '../../backend/client.ts'
import { editDocument } from '../../document/editing.ts'
import { isDirty, markSaved, useEditor } from '../../document/editor.ts'
import { ask } from '../../../ui/ask.tsx'
import { notify } from '../../../ui/notices.ts'
import { inTurn } from './in-turn.ts'

export function followOutsideChanges(): void {
  let latest: object | undefined
  onBackendEvent('level-changed', (change) => {
    latest = change
    // Changes that pile up behind a question are one change.
    inTurn(() => latest === change && reactTo(change.projectId, change.paths))
  })
}

async function reactTo(projectId: string, paths: string[]): Promise<void> {
  const state = useEditor.getState()
  if (state.project?.id !== projectId) return
  const files = paths.join(', ')
  if (isDirty(state) || state.gestureStart) {
    document.exitPointerLock()
    const message = `Another program has changed ${files}, and you have unsaved changes. If you reload, Undo brings yours back.`
    if ((await ask('Reload from disk?', message, ['Reload', 'Keep mine'])) !== 'Reload') return
  }
  try {
    if (!replaceDocument('Reload from disk', await call('level.reload', { projectId }))) return
    markSaved(lastStep(useEditor.getState().history))
    notify(`Reloaded ${files}`)
  } catch (error) {
    notify(
      `The level changed on disk and cannot be reloaded. Yours is still here.\n${messageOf(error)}`,
      'error',
    )
  }
}

/** One step that can be undone. Objects that are as they were keep their identity, so the view redraws only the rest. */
export function replaceDocument(label: string, { level, scripts }: LevelDocument): boolean {
  return editDocument(label, (old) => {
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
