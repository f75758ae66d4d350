import type { Triple } from '../../../../core/geometry/vec3.ts'
import type { Notes } from '../../../../core/plan/notes.ts'
import type { Plan, Storey } from '../../../../core/plan/plan.ts'
import { defineSetting } from '../../backend/settings.ts'
import type { Editor } from '../../document/editor.ts'
import { levelStore } from '../../document/per-level.ts'
import { showCoverage, showMarkers, showPins, showVolumes } from '../../viewport/view-settings.ts'
import type { Choice } from './plan.worker.ts'

export const showWalkthrough = defineSetting('plan.walkthrough', true)
export const showLegend = defineSetting('plan.legend', false)
/** All that change what a plan shows. */
export const planSettings = [showWalkthrough, showCoverage, showPins, showVolumes, showMarkers]

interface PlanState {
  choice: Choice
  /** Lowest first. */
  storeys: Storey[]
  /** The latest, which is a moment behind the level after an edit. */
  plan?: Plan
  /** Of the last check's walkthrough, in this level. */
  route?: Triple[][]
  fault?: string
}

export const planState = levelStore<PlanState>({ choice: undefined, storeys: [] })

/** The plan and the checker's notes on it, less what is switched off. */
export function shownPlan(editor: Editor): { plan: Plan; notes: Notes } | undefined {
  const { plan, route } = planState.of(editor).getState()
  if (!plan) return undefined
  const { findings, result } = editor.check.state
  const path = editor.game?.pathOf(editor)
  const steps = result?.report.steps.map((step, at) => ({ ...step, number: at + 1 }))
  const figures = plan.figures.filter(({ rise, kind }) =>
    rise === undefined ? kind !== 'light' || showMarkers.get() : showVolumes.get(),
  )
  return {
    plan: { ...plan, figures },
    notes: {
      findings: showPins.get() ? findings : [],
      coverage: showCoverage.get() ? result?.extras.coverage : undefined,
      ...(showWalkthrough.get() && { route, steps: steps?.filter(({ level }) => level === path) }),
    },
  }
}
