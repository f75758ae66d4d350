import { Eraser, Paintbrush } from 'lucide-react'
import type { Action } from '../../workbench/actions/action.ts'
import type { Feature } from '../../workbench/feature.ts'
import { BadPatches } from './bad-patches.tsx'
import { followPatches } from './follow-patches.ts'
import { FillProgress, PaintLegend, PaintOptions } from './paint-options.tsx'
import { isPainting, resizeBrush } from './paint-settings.ts'
import { painting } from './painting.ts'
import { returnPointHandles } from './return-handles.ts'
import { drawReturnPoints } from './return-markers.ts'

function brushAction(word: string, key: string, notches: number): Action {
  return {
    id: `paint.${word}`,
    label: `Make the brush ${word}`,
    keys: [key],
    order: 310,
    repeats: true,
    enabled: isPainting,
    run: () => resizeBrush(notches),
  }
}

export const feature: Feature = {
  tools: [
    {
      id: 'paint',
      label: 'Paint a volume',
      icon: Paintbrush,
      keys: ['P'],
      menu: 'Add',
      order: 300,
      hint: 'Drag over the floor to paint. Shift erases. - and = size the brush.',
      Options: PaintOptions,
      take: (viewport) => painting(viewport, false),
    },
    {
      id: 'erase',
      label: 'Erase paint',
      icon: Eraser,
      keys: ['Shift+P'],
      order: 301,
      hint: 'Drag over the floor to erase this kind of volume. - and = size the brush.',
      Options: PaintOptions,
      take: (viewport) => painting(viewport, true),
    },
  ],
  actions: [brushAction('smaller', '-', -1), brushAction('larger', '=', 1)],
  layers: [drawReturnPoints],
  legends: [BadPatches, FillProgress, PaintLegend],
  handles: [returnPointHandles],
  opened: followPatches,
}
