import { call, onBackendEvent } from '../../backend/client.ts'
import { bridge } from '../../backend/native.ts'
import type { Editor } from '../../document/editor.ts'
import { hasUnsavedWork } from '../../document/game/open-game.ts'
import { inTurn } from '../../workbench/files/in-turn.ts'
import { wholeProjectOf } from '../../workbench/files/replace-open.ts'
import { mayLeave } from '../../workbench/files/saving.ts'
import { openEditor } from '../../workbench/open-level.ts'
import { flushJournals } from './journal.ts'

export function showInTitle(editor: Editor, hidden: AbortSignal): void {
  const { game } = editor
  let shown = ''
  function show(): void {
    const [path, unsaved] = [wholeProjectOf(editor)?.path, hasUnsavedWork(editor)]
    const name = game
      ? `${game.nameOf(game.pathOf(editor) ?? editor.project.name)} – ${game.name}`
      : editor.project.name
    const title = `${unsaved ? '• ' : ''}${name} – Foothold`
    if (shown !== `${title} ${path}`) setTitle(title, path, unsaved)
    shown = `${title} ${path}`
  }
  show()
  const stops = [editor.subscribe(show), game?.store.subscribe(show)]
  hidden.addEventListener('abort', () => {
    for (const stop of stops) stop?.()
    setTitle('Foothold', undefined, false)
  })
}

function setTitle(title: string, path: string | undefined, unsaved: boolean): void {
  document.title = title
  bridge?.setDocument({ path, unsaved })
}

/** Asks before unsaved work is closed. */
export function guardWindow(): void {
  bridge?.onCloseRequest(() =>
    inTurn(async () => {
      let mayClose = false
      try {
        if (!(await mayLeave(openEditor()))) return
        mayClose = true
        const project = wholeProjectOf(openEditor())
        if (project) await call('level.close', { projectId: project.id })
      } finally {
        bridge?.answerClose(mayClose)
      }
    }),
  )

  // A browser allows only its own question. Whoever leaves anyway is offered the work at the next start.
  const askFirst = (event: BeforeUnloadEvent): void => {
    const editor = openEditor()
    if (!editor || !hasUnsavedWork(editor)) return
    void flushJournals()
    event.preventDefault()
  }
  if (!bridge) window.addEventListener('beforeunload', askFirst)

  onBackendEvent('rebuilt', () => {
    window.removeEventListener('beforeunload', askFirst)
    void flushJournals().then(() => location.reload())
  })
}
