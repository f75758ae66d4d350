import { SlidersHorizontal } from 'lucide-react'
import type { Feature } from '../../workbench/feature.ts'
import { InspectorPanel } from './inspector-panel.tsx'
import { lightingActions } from './lighting-section.tsx'

export const feature: Feature = {
  actions: lightingActions,
  panels: [
    {
      id: 'inspector',
      title: 'Inspector',
      icon: SlidersHorizontal,
      area: 'right',
      order: 0,
      Content: InspectorPanel,
    },
  ],
}
