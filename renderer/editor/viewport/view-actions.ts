import { Focus, Maximize, Slice } from 'lucide-react'
import { toggling, type Action } from '../workbench/actions/action.ts'
import { hasSelection, selectedIds } from '../document/editor.ts'
import type { Setting } from '../workbench/settings.ts'
import type { StraightView } from './camera-rig.ts'
import { frameObjects } from './framing.ts'
import { theViewport } from './the-viewport.ts'
import { cameraCollides, showGrid, showLighting, showMarkers, showVolumes, useView } from './view-settings.ts'

function straightView(view: StraightView, label: string, key: string): Action {
  return {
    id: `view.${view}`,
    label,
    keys: [key],
    menu: 'View',
    order: 110,
    run: () => theViewport().rig.lookStraight(view),
  }
}

function overlay(id: string, label: string, setting: Setting<boolean>): Action {
  return { id: `view.${id}`, label, overlay: true, order: 300, ...toggling(setting) }
}

/** It starts a little over the heads of those on the lowest floor in view, or of the selection. */
function toggleSection(): void {
  if (useView.getState().section !== undefined) return useView.setState({ section: undefined })
  const { level } = theViewport()
  const spawn = [...level.drawn.values()].flat().find(({ placed }) => placed.object.role?.type === 'spawn')
  const { min } = hasSelection() ? level.boundsOf(selectedIds()) : (spawn?.box ?? level.boundsOf())
  useView.setState({ section: Math.round(((Number.isFinite(min.y) ? min.y : 0) + 2.2) * 20) / 20 })
}

function lookInPerspective(): void {
  const { rig } = theViewport()
  if (rig.straight) rig.turn(25, -35 - rig.pitch, rig.focus)
}

export const viewActions: Action[] = [
  {
    id: 'view.frame',
    label: 'Frame selection',
    icon: Focus,
    keys: ['F'],
    menu: 'View',
    context: true,
    order: 10,
    run: () => frameObjects(selectedIds()),
  },
  {
    id: 'view.frame-all',
    label: 'Frame the level',
    icon: Maximize,
    keys: ['Shift+F'],
    menu: 'View',
    order: 11,
    run: () => frameObjects([]),
  },
  straightView('top', 'Top view', '7'),
  straightView('front', 'Front view', '1'),
  straightView('right', 'Side view', '3'),
  {
    id: 'view.perspective',
    label: 'Perspective view',
    keys: ['5'],
    menu: 'View',
    order: 120,
    run: lookInPerspective,
  },
  {
    id: 'view.section',
    label: 'Section plane',
    description: 'Hides all that is above a height, to see into roofed levels.',
    icon: Slice,
    keys: ['K'],
    menu: 'View',
    overlay: true,
    order: 200,
    checked: () => useView.getState().section !== undefined,
    run: toggleSection,
  },
  {
    id: 'view.camera-collides',
    label: 'Keep the camera out of walls',
    menu: 'View',
    order: 220,
    ...toggling(cameraCollides),
  },
  overlay('grid', 'Ground grid', showGrid),
  overlay('volumes', 'Volumes', showVolumes),
  overlay('markers', 'Markers, cuts and blockers', showMarkers),
  overlay('lighting', "The level's own lighting", showLighting),
]
