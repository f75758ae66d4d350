import { call, onBackendEvent } from '../../backend/client.ts'
import { createStore } from '../../../ui/store.ts'
import { notify } from '../../../ui/notices.ts'
import { learnExtensions } from './file-kinds.ts'
import { inTurn } from './in-turn.ts'
import { openPath, openSample } from './opening.ts'
import { mentionUnsavedWork, offerBack } from './recovery.ts'

/** Until the first level has opened or failed to, so that the welcome page does not flash by. */
export const useStarting = createStore({ isStarting: true })

export function start(): void {
  onBackendEvent('warning', ({ message }) => notify(message, 'warning'))
  onBackendEvent('open-requested', ({ path }) => inTurn(() => openPath(path)))
  inTurn(() =>
    openFirst().finally(() => {
      useStarting.setState({ isStarting: false })
      mentionUnsavedWork()
    }),
  )
}

async function openFirst(): Promise<void> {
  const [{ path, sample, extensions }, unsaved] = await Promise.all([call('start'), call('unsaved.list')])
  learnExtensions(extensions)
  const work = unsaved.find((each) => path !== undefined && each.path === path) ?? unsaved.at(0)
  if (work && (await offerBack(work))) return
  if (path !== undefined) await openPath(path)
  else if (sample !== undefined) await openSample(sample)
}
