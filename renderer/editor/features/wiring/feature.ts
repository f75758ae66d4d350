import { toggling } from '../../workbench/actions/action.ts'
import type { Feature } from '../../workbench/feature.ts'
import { CombinationSection, GatheredDials } from './combination-fields.tsx'
import { showWires, WireLegend, WireOverlay } from './wire-overlay.tsx'
import { wireTool } from './wire-tool.ts'
import { WiresSection } from './wires-section.tsx'

export const feature: Feature = {
  tools: [{ ...wireTool, Options: GatheredDials }],
  overlays: [WireOverlay],
  legends: [WireLegend],
  roleSections: [CombinationSection, WiresSection],
  actions: [
    {
      id: 'view.wires',
      label: 'Wires',
      description: 'Shows what acts on what, and which key fits which door.',
      keys: ['Shift+J'],
      menu: 'View',
      overlay: true,
      order: 210,
      ...toggling(showWires),
    },
  ],
}
