import { Box } from 'lucide-react'
import type { Feature } from '../workbench/feature.ts'
import { controlCamera } from './camera-controls.ts'
import { keepFewContexts } from './few-contexts.ts'
import { frameOnOpening } from './frame-on-opening.ts'
import { drawGroundGrid } from './ground-grid.ts'
import { Hint } from './hint.tsx'
import { lightScene } from './lighting.ts'
import { drawSelectionBoxes } from './selection-boxes.ts'
import { Sketch } from './tools/sketch/sketch.tsx'
import { hostTools, toolInHand } from './tools/tool-host.ts'
import { toolActions } from './tools/tool.ts'
import { viewActions } from './view-actions.ts'
import { ViewportPanel } from './viewport-panel.tsx'

export const feature: Feature = {
  actions: [
    ...viewActions,
    {
      id: 'edit.finish',
      label: 'Finish the clip or outline',
      keys: ['Enter'],
      enabled: (editor) => toolInHand(editor)?.finish !== undefined,
      run: (editor) => toolInHand(editor)?.finish?.(),
    },
  ],
  derivedActions: [toolActions],
  hints: [Hint],
  overlays: [Sketch],
  panels: [
    { id: 'viewport', title: 'Viewport', icon: Box, area: 'centre', order: 0, Content: ViewportPanel },
  ],
  layers: [
    keepFewContexts,
    frameOnOpening,
    controlCamera,
    hostTools,
    lightScene,
    drawGroundGrid,
    drawSelectionBoxes,
  ],
}
