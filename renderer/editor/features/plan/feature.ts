import type { Action } from '../../workbench/actions/action.ts'
import type { Feature } from '../../workbench/feature.ts'
import { isPlanOpen, planAction, runPlan, showStorey, storeyBeyond } from './open-plan.ts'
import { PlanBar, PlanLegend, PlanOverlay } from './plan-overlay.tsx'
import { savePlan } from './save-plan.ts'

function stepping(id: string, label: string, key: string, way: 1 | -1): Action {
  return {
    id: `plan.${id}`,
    label,
    keys: [key],
    menu: 'View',
    order: 131,
    enabled: (editor) => storeyBeyond(editor, way) !== undefined,
    run: (editor) => showStorey(editor, storeyBeyond(editor, way)),
  }
}

export const feature: Feature = {
  layers: [runPlan],
  overlays: [PlanOverlay, PlanBar],
  legends: [PlanLegend],
  actions: [
    planAction,
    stepping('up', 'Storey above', 'Shift+]', 1),
    stepping('down', 'Storey below', 'Shift+[', -1),
    {
      id: 'plan.save',
      label: 'Save the floor plan as SVG…',
      description: 'Saves the storey that the floor plan shows.',
      menu: 'File',
      order: 410,
      enabled: isPlanOpen,
      run: savePlan,
    },
  ],
}
