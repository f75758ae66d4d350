import { Shapes } from 'lucide-react'
import type { ReactNode } from 'react'
import { COLOURS } from '../../../scene/colours.ts'
import { Legend } from '../../../ui/legend.tsx'
import { useView, viewState } from '../../viewport/view-settings.ts'
import type { Feature } from '../../workbench/feature.ts'
import { drawCollision } from './collision-layer.ts'

const STRIPES = `repeating-linear-gradient(45deg, ${COLOURS.wall} 0 2px, #402000 2px 4px)`

function CollisionLegend(): ReactNode {
  if (!useView((state) => state.collision)) return null
  return (
    <div className="card">
      <Legend
        entries={[
          ['Walkable', COLOURS.floor],
          ['Too steep', COLOURS.wall],
          ['Ceiling', COLOURS.ceiling],
          ['Striped: not the visible mesh, which is the wireframe', STRIPES],
        ]}
      />
    </div>
  )
}

export const feature: Feature = {
  layers: [drawCollision],
  legends: [CollisionLegend],
  actions: [
    {
      id: 'view.collision',
      label: 'Collision view',
      description: 'Shows what the player bumps into, coloured by slope.',
      icon: Shapes,
      keys: ['C'],
      menu: 'View',
      overlay: true,
      order: 201,
      during: 'level',
      checked: (editor) => viewState.of(editor).getState().collision,
      run: (editor) => viewState.of(editor).setState(({ collision }) => ({ collision: !collision })),
    },
  ],
}
