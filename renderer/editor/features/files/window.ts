import { call, onBackendEvent } from '../../backend/client.ts'
import { bridge } from '../../backend/native.ts'
import { isDirty, type Editor, type EditorState, type OpenProject } from '../../document/editor.ts'
import { inTurn } from '../../workbench/files/in-turn.ts'
import { mayLeave } from '../../workbench/files/saving.ts'
import { openEditor } from '../../workbench/open-level.ts'
import { journalOf } from './journal.ts'

export function showInTitle(editor: Editor): void {
  const show = (state: EditorState): void => setTitle(state.project, isDirty(state))
  show(editor.state)
  editor.subscribe((state, before) => {
    if (state.project !== before.project || isDirty(state) !== isDirty(before)) show(state)
  })
  editor.onClose(() => setTitle(undefined, false))
}

function setTitle(project: OpenProject | undefined, unsaved: boolean): void {
  document.title = project ? `${unsaved ? '• ' : ''}${project.name} – Foothold` : 'Foothold'
  bridge?.setDocument({ path: project?.path, unsaved })
}

async function flushJournal(): Promise<void> {
  const editor = openEditor()
  if (editor) await journalOf(editor).flush()
}

/** Asks before unsaved work is closed. */
export function guardWindow(): void {
  bridge?.onCloseRequest(() =>
    inTurn(async () => {
      let mayClose = false
      try {
        if (!(await mayLeave(openEditor()))) return
        mayClose = true
        const project = openEditor()?.project
        if (project) await call('level.close', { projectId: project.id })
      } finally {
        bridge?.answerClose(mayClose)
      }
    }),
  )

  // A browser allows only its own question. Whoever leaves anyway is offered the work at the next start.
  const askFirst = (event: BeforeUnloadEvent): void => {
    const editor = openEditor()
    if (!editor || !isDirty(editor.state)) return
    void flushJournal()
    event.preventDefault()
  }
  if (!bridge) window.addEventListener('beforeunload', askFirst)

  onBackendEvent('rebuilt', () => {
    window.removeEventListener('beforeunload', askFirst)
    void flushJournal().then(() => location.reload())
  })
}
