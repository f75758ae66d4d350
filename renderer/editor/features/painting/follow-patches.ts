import type { Level } from '../../../../core/level/schema/level.ts'
import type { SafePatch } from '../../../../core/play/baked.ts'
import { useAssets } from '../../document/assets.ts'
import { currentLevel, useEditor } from '../../document/editor.ts'
import { loadCollider } from '../../document/solids.ts'
import { notify } from '../../../ui/notices.ts'
import type { FromPatchWorker, ToPatchWorker } from './patch-messages.ts'
import { usePatches } from './patch-store.ts'

const PAUSE = 150

let worker: Worker | undefined
/** The level that the worker has in hand, and whether things have changed since. */
let asked: Level | undefined
let isStale = false
let timer: number | undefined

/** Placing return points bakes the whole level, so it is done in a worker, once edits have paused. */
export function followPatches(): void {
  useEditor.subscribe(({ opened, document, gestureStart }, before) => {
    if (opened !== before.opened) stop()
    if (document.level !== before.document.level || gestureStart !== before.gestureStart) askSoon()
  })
  useAssets.subscribe(askSoon)
}

function askSoon(): void {
  isStale = true
  window.clearTimeout(timer)
  timer = window.setTimeout(ask, PAUSE)
}

function ask(): void {
  if (asked ?? useEditor.getState().gestureStart) return
  const level = currentLevel()
  isStale = false
  if (!level.objects.some(({ role }) => role?.type === 'safe')) return stop()
  worker ??= startWorker()
  worker.postMessage({ type: 'level', level: (asked = level) } satisfies ToPatchWorker)
}

function startWorker(): Worker {
  const started = new Worker(new URL('./patch-worker.ts', import.meta.url), { type: 'module' })
  started.addEventListener('error', ({ message }) => fail(message))
  started.addEventListener('message', ({ data }: MessageEvent<FromPatchWorker>) => {
    if (started !== worker) return
    if (data.type === 'failed') return fail(data.message)
    if (data.type === 'patches') return settle(data.patches)
    void loadCollider(...data.collider)
      .catch(() => undefined)
      .then((mesh) =>
        started.postMessage({ type: 'collider', ticket: data.ticket, mesh } satisfies ToPatchWorker),
      )
  })
  return started
}

function settle(patches: SafePatch[]): void {
  if (asked === currentLevel()) usePatches.setState({ patches })
  asked = undefined
  if (isStale) askSoon()
}

function fail(reason: string): void {
  stop()
  notify(`Return points cannot be shown: ${reason}`, 'warning')
}

function stop(): void {
  worker?.terminate()
  worker = asked = undefined
  if (usePatches.getState().patches.length > 0) usePatches.setState({ patches: [] })
}
