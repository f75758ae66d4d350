import { call, onBackendEvent } from '../../backend/client.ts'
import { bridge } from '../../backend/native.ts'
import { isDirty, useEditor, type EditorState } from '../../document/editor.ts'
import { inTurn } from './in-turn.ts'
import { flushJournal } from './journal.ts'
import { mayLeave } from './saving.ts'

const hasUnsaved = (state: EditorState): boolean => state.project !== undefined && isDirty(state)

/** Keeps the title current, and asks before unsaved work is closed. */
export function guardWindow(): void {
  useEditor.subscribe((state, before) => {
    const { project } = state
    const unsaved = hasUnsaved(state)
    if (project === before.project && unsaved === hasUnsaved(before)) return
    document.title = project ? `${unsaved ? '• ' : ''}${project.name} – Foothold` : 'Foothold'
    bridge?.setDocument({ path: project?.path, unsaved })
  })

  bridge?.onCloseRequest(() =>
    inTurn(async () => {
      let mayClose = false
      try {
        if (!(await mayLeave())) return
        mayClose = true
        const { project } = useEditor.getState()
        if (project) await call('level.close', { projectId: project.id })
      } finally {
        bridge?.answerClose(mayClose)
      }
    }),
  )

  // A browser allows only its own question. Whoever leaves anyway is offered the work at the next start.
  const askFirst = (event: BeforeUnloadEvent): void => {
    if (!hasUnsaved(useEditor.getState())) return
    void flushJournal()
    event.preventDefault()
  }
  if (!bridge) window.addEventListener('beforeunload', askFirst)

  onBackendEvent('rebuilt', () => {
    window.removeEventListener('beforeunload', askFirst)
    void flushJournal().then(() => location.reload())
  })
}
