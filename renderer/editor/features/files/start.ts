import { notify } from '../../../ui/notices.ts'
import { createStore } from '../../../ui/store.ts'
import { call, onBackendEvent } from '../../backend/client.ts'
import { learnExtensions } from '../../backend/file-kinds.ts'
import { inTurn } from '../../workbench/files/in-turn.ts'
import { openPath, openSample } from '../../workbench/files/opening.ts'
import { openEditor } from '../../workbench/open-level.ts'
import { mentionUnsavedWork, offerBack } from './recovery.ts'

/** Until the first level has opened or failed to, so that the welcome page does not flash by. */
export const useStarting = createStore({ isStarting: true })

export function start(): void {
  onBackendEvent('warning', ({ message }) => notify(message, 'warning'))
  onBackendEvent('open-requested', ({ path }) => inTurn(() => openPath(path)))
  inTurn(async () => {
    await openFirst().finally(() => useStarting.setState({ isStarting: false }))
    const editor = openEditor()
    if (editor?.game) await mentionUnsavedWork(editor.game.project)
    if (editor) await mentionUnsavedWork(editor.project, editor)
  })
}

async function openFirst(): Promise<void> {
  const [{ path, sample, extensions }, unsaved] = await Promise.all([call('start'), call('unsaved.list')])
  learnExtensions(extensions)
  const work = unsaved.find((each) => path !== undefined && each.path === path) ?? unsaved.at(0)
  if (work && (await offerBack(work))) return
  if (path !== undefined) await openPath(path)
  else if (sample !== undefined) await openSample(sample)
}
