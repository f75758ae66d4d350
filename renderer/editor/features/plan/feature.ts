import { Map as MapIcon } from 'lucide-react'
import type { Action } from '../../workbench/actions/action.ts'
import type { Feature } from '../../workbench/feature.ts'
import { isPlanOpen, runPlan, showStorey, storeyBeyond, togglePlan } from './open-plan.ts'
import { PlanLegend, PlanOverlay } from './plan-overlay.tsx'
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
  overlays: [PlanOverlay],
  legends: [PlanLegend],
  actions: [
    {
      id: 'plan.show',
      label: 'Floor plan',
      description: 'Draws one storey as an architect would. The tools work in it.',
      icon: MapIcon,
      keys: ['2'],
      menu: 'View',
      toolbar: 'options',
      order: 130,
      checked: isPlanOpen,
      run: togglePlan,
    },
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
