import { ArrowUpFromLine, Combine, Slice, VectorSquare } from 'lucide-react'
import { GridChoice } from '../../viewport/tools/snap-options.tsx'
import { toolIdOf } from '../../viewport/tools/tool.ts'
import type { Feature } from '../../workbench/feature.ts'
import { brushIds } from './brushes.ts'
import { clipping, clipState, KEEPS } from './clip.ts'
import { mergeSelection, snapSelection } from './commands.ts'
import { extruding } from './extrude.ts'
import { ClipOptions, ReshapeOptions } from './options.tsx'
import { reshaping } from './reshape.ts'

export const feature: Feature = {
  tools: [
    {
      id: 'reshape',
      label: 'Reshape',
      icon: VectorSquare,
      keys: ['V'],
      menu: 'Object',
      family: 'Reshaping tools',
      order: 220,
      hint: 'Drag a vertex, edge, face or wall; Shift goes up and down. Click for arrows. Double click an edge for a new vertex.',
      Options: ReshapeOptions,
      take: reshaping,
    },
    {
      id: 'clip',
      label: 'Clip',
      icon: Slice,
      keys: ['Shift+X'],
      menu: 'Object',
      family: 'Reshaping tools',
      order: 221,
      hint: 'Drag a line across the selection, or click two or three points, and press Enter. Ctrl+Enter changes what is kept.',
      Options: ClipOptions,
      take: clipping,
    },
    {
      id: 'extrude',
      label: 'Extrude',
      icon: ArrowUpFromLine,
      keys: ['Shift+V'],
      menu: 'Object',
      family: 'Reshaping tools',
      order: 222,
      hint: 'Drag a face out for a new brush, or in to split one off. Shift only moves it. Point beside an edge for the face behind.',
      Options: GridChoice,
      take: extruding,
    },
  ],
  actions: [
    {
      id: 'brush.merge',
      label: 'Merge into one brush',
      description: 'The smallest convex shape that holds them all.',
      icon: Combine,
      keys: ['Mod+J'],
      menu: 'Object',
      context: true,
      order: 223,
      enabled: (editor) => brushIds(editor).length > 1,
      run: mergeSelection,
    },
    {
      id: 'brush.snap',
      label: 'Snap vertices to the grid',
      menu: 'Object',
      order: 224,
      enabled: (editor) => brushIds(editor).length > 0,
      run: snapSelection,
    },
    {
      id: 'clip.keep',
      label: 'Change what the clip keeps',
      keys: ['Mod+Enter'],
      enabled: (editor) => toolIdOf(editor) === 'clip',
      run: (editor) =>
        clipState
          .of(editor)
          .setState(({ keep }) => ({ keep: KEEPS[(KEEPS.indexOf(keep) + 1) % KEEPS.length] })),
    },
  ],
}
