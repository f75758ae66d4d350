import { proxy } from 'comlink'
import pLimit from 'p-limit'
import { messageOf } from '../../../../core/level/input-error.ts'
import type { LoadCollider } from '../../../../core/play/bake.ts'
import { traitsOf } from '../../../../core/play/roles/roles.ts'
import { WorkerLink } from '../../../player/worker-link.ts'
import { debounce } from '../../../ui/debounce.ts'
import type { Editor } from '../../document/editor.ts'
import { safePatches } from './patch-store.ts'
import type { PatchesApi } from './patches.worker.ts'

const PAUSE = 150

/** Placing return points bakes the whole level, so it is done in a worker, once edits have paused. */
export function followPatches(editor: Editor): void {
  const store = safePatches.of(editor)
  const inTurn = pLimit(1)
  let worker: WorkerLink<PatchesApi> | undefined

  function stop(): void {
    worker?.end()
    worker = undefined
    if (store.getState().patches.length > 0) store.setState({ patches: [] })
  }

  async function ask(): Promise<void> {
    const { level, state, closed } = editor
    if (state.gestureStart || closed.aborted) return
    if (!level.objects.some(({ role }) => traitsOf(role).shelters)) return stop()
    worker ??= new WorkerLink(
      new Worker(new URL('./patches.worker.ts', import.meta.url), { type: 'module' }),
      'The search for them',
    )
    const load: LoadCollider = (...collider) => editor.solids.loadCollider(...collider).catch(() => undefined)
    try {
      const patches = await worker.ask((find) => find(level, proxy(load)))
      if (level === editor.level) store.setState({ patches })
    } catch (error) {
      stop()
      editor.notify(`Return points cannot be shown: ${messageOf(error)}`, 'warning')
    }
  }

  const askSoon = debounce(() => void (inTurn.pendingCount === 0 && inTurn(ask)), PAUSE, editor.closed)
  editor.subscribe(({ document, gestureStart }, before) => {
    if (document.level !== before.document.level || gestureStart !== before.gestureStart) askSoon()
  })
  editor.assets.store.subscribe(askSoon)
  editor.onClose(stop)
  askSoon()
}
