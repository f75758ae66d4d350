import { Box } from 'lucide-react'
import type { Feature } from '../workbench/feature.ts'
import { controlCamera } from './camera-controls.ts'
import { followLevel } from './follow-level.ts'
import { drawGroundGrid } from './ground-grid.ts'
import { lightScene } from './lighting.ts'
import { drawSelectionBoxes } from './selection-boxes.ts'
import { hostTools } from './tool-host.ts'
import { viewActions } from './view-actions.ts'
import { ViewportPanel } from './viewport-panel.tsx'

export const feature: Feature = {
  actions: viewActions,
  panels: [
    { id: 'viewport', title: 'Viewport', icon: Box, area: 'centre', order: 0, Content: ViewportPanel },
  ],
  layers: [followLevel, controlCamera, hostTools, lightScene, drawGroundGrid, drawSelectionBoxes],
}
