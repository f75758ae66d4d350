import { proxy } from 'comlink'
import type { Triple } from '../../../../core/geometry/vec3.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import { withDescendants } from '../../../../core/level/structure.ts'
import type { Replay } from '../../../../core/play/replay.ts'
import { WorkerLink } from '../../../player/worker-link.ts'
import type { Editor } from '../../document/editor.ts'
import { recordingsOf } from '../../viewport/walk/walking.ts'
import { planState, showWalkthrough } from './plan-state.ts'
import type { PlanApi, PlanRequest } from './plan.worker.ts'
import PlanWorker from './plan.worker.ts?worker'

/** Keeps the plan up to date until the signal ends it. Edits made while one is drawn up go into the next together. */
export function followLevel(editor: Editor, signal: AbortSignal): void {
  const store = planState.of(editor)
  const worker = new WorkerLink<PlanApi>(new PlanWorker(), 'The floor plan')
  const loadCollider = proxy((...wanted: Parameters<typeof editor.solids.loadCollider>) =>
    editor.solids.loadCollider(...wanted),
  )
  let asked: unknown[] = []
  let isBusy = false

  function update(): void {
    const { level, assets, state } = editor
    const { choice } = store.getState()
    const files = [...assets.all.values()].map(({ info }) => info?.key).join()
    // An edit is first shown in a draft, which is quick in any level.
    const isDraft = Boolean(state.gestureStart) || level !== asked[0]
    const inputs = [level, files, state.setAside, choice, isDraft]
    if (isBusy || signal.aborted || inputs.every((input, at) => input === asked[at])) return
    asked = inputs
    const tucked = level.objects.flatMap(({ id, hidden }) => (hidden ? id : []))
    const hidden = new Set([...withDescendants(level, tucked), ...(state.setAside ?? [])])
    void ask({ level, files, hidden, choice, isDraft })
  }

  async function ask(request: PlanRequest): Promise<void> {
    isBusy = true
    try {
      const { plan, storeys } = await worker.ask((answer) => answer(request, loadCollider))
      // From now on it is that floor, so that an edit which makes or removes a storey does not turn the page.
      const wanted = store.getState().choice
      const isSettled =
        wanted !== request.choice ||
        (wanted !== undefined && 'floor' in wanted && wanted.floor === plan.storey.floor)
      const choice = isSettled ? wanted : { floor: plan.storey.floor }
      store.setState({ plan, storeys, choice, fault: undefined })
    } catch (error) {
      if (!signal.aborted) store.setState({ fault: messageOf(error) })
    }
    isBusy = false
    update()
  }

  const subscriptions = [editor, editor.assets.store, store].map((source) => source.subscribe(update))
  signal.addEventListener('abort', () => {
    for (const unsubscribe of subscriptions) unsubscribe()
    worker.end()
  })
  update()
}

/** Plays the walkthrough of each check that is up to date, for the way that it takes. */
export function followWalkthrough(editor: Editor, signal: AbortSignal): void {
  const store = planState.of(editor)
  let traced: Replay | null | undefined
  let tracing: AbortController | undefined

  function update(): void {
    const { result, current } = editor.check.state
    const replay = result?.report.walkthrough
    if (!current || !showWalkthrough.get() || replay === traced) return
    traced = replay
    tracing?.abort()
    if (!replay) return store.setState({ route: undefined })
    const own = (tracing = new AbortController())
    recordingsOf(editor, replay, AbortSignal.any([signal, own.signal]))
      .then((recordings) => store.setState({ route: recordings.flatMap(({ trail }) => runsOf(trail)) }))
      .catch((error: unknown) => signal.aborted || own.signal.aborted || editor.reportError(error))
      .finally(() => own.abort())
  }

  const subscriptions = [editor.check.store, showWalkthrough].map((source) => source.subscribe(update))
  signal.addEventListener('abort', () => subscriptions.forEach((unsubscribe) => unsubscribe()))
  update()
}

function runsOf(trail: { from: Triple; to: Triple }[]): Triple[][] {
  const runs: Triple[][] = []
  for (const { from, to } of trail) {
    const run = runs.at(-1)
    if (run && String(run.at(-1)) === String(from)) run.push(to)
    else runs.push([from, to])
  }
  return runs
}
