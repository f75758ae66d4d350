import { Map as MapIcon } from 'lucide-react'
import { hasSelection, type Editor } from '../../document/editor.ts'
import { viewportOf } from '../../viewport/level-viewport.ts'
import { viewState } from '../../viewport/view-settings.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { perLevel } from '../../document/per-level.ts'
import type { Action } from '../../workbench/actions/action.ts'
import { followLevel, followWalkthrough } from './follow-level.ts'
import { PlanDrawing } from './plan-drawing.ts'
import { planState } from './plan-state.ts'

/** Puts the camera back where it was before the plan. */
const wayBack = perLevel((): { restore?: () => void } => ({}))

export const planAction: Action = {
  id: 'plan.show',
  label: 'Floor plan',
  description: 'Draws one storey as an architect would. The tools work in it.',
  icon: MapIcon,
  keys: ['2'],
  menu: 'View',
  order: 130,
  checked: isPlanOpen,
  run: togglePlan,
}

export function isPlanOpen(editor: Editor): boolean {
  return viewState.of(editor).getState().drawing instanceof PlanDrawing
}

/** It opens on the storey of the selection, or else the one that was last shown. */
function togglePlan(editor: Editor): void {
  const viewport = viewportOf(editor)
  const { rig, level, store } = viewport
  if (isPlanOpen(editor)) {
    store.setState({ drawing: undefined })
    return wayBack(editor).restore?.()
  }
  const { yaw, pitch, distance, straight } = rig
  const eye = rig.eye.clone()
  wayBack(editor).restore = () => {
    rig.place(eye, yaw, pitch, distance)
    if (straight) rig.lookStraight(straight)
  }
  const { min, max } = level.boundsOf(editor.selection)
  if (hasSelection(editor) && min.y <= max.y)
    planState.of(editor).setState({ choice: { holding: Math.min(max.y, min.y + 0.5) } })
  planState.of(editor).setState({ plan: undefined, fault: undefined })
  rig.lookStraight('top')
  store.setState({ drawing: new PlanDrawing(viewport) })
}

/** The next storey up or, with -1, down. */
export function storeyBeyond(editor: Editor, way: 1 | -1): number | undefined {
  const { storeys, choice } = planState.of(editor).getState()
  if (!isPlanOpen(editor) || !choice || !('floor' in choice)) return undefined
  return storeys
    .map(({ floor }) => floor)
    .filter((floor) => (floor - choice.floor) * way > 0)
    .at(way > 0 ? 0 : -1)
}

export function showStorey(editor: Editor, floor: number | undefined): void {
  if (floor !== undefined) planState.of(editor).setState({ choice: { floor } })
}

/** Works only while the plan is open and its level has the window. Turning the camera closes it. */
export function runPlan(viewport: Viewport): void {
  const { editor, store, rig } = viewport
  let running: AbortController | undefined
  function update(): void {
    const isWanted = isPlanOpen(editor) && editor.state.isShown
    if (isWanted === (running !== undefined)) return
    running?.abort()
    running = isWanted ? new AbortController() : undefined
    if (!running) return
    followLevel(editor, running.signal)
    followWalkthrough(editor, running.signal)
  }
  store.subscribe(update)
  editor.subscribe(update)
  editor.onClose(() => running?.abort())
  planState
    .of(editor)
    .subscribe(({ plan }, before) => plan && !before.plan && store.getState().drawing?.frame())
  viewport.beforeDraw(
    () => rig.straight !== 'top' && isPlanOpen(editor) && store.setState({ drawing: undefined }),
  )
}
