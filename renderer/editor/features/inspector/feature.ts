import { SlidersHorizontal } from 'lucide-react'
import type { Feature } from '../../workbench/feature.ts'
import { previewClips } from './clip-preview.ts'
import { InspectorPanel } from './inspector-panel.tsx'
import { lightingActions } from './lighting-section.tsx'

export const feature: Feature = {
  actions: lightingActions,
  layers: [previewClips],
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
