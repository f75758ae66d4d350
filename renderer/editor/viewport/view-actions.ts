import { Focus, Maximize, Slice } from 'lucide-react'
import { traitsOf } from '../../../core/play/roles/roles.ts'
import type { Setting } from '../backend/settings.ts'
import { hasSelection, type Editor } from '../document/editor.ts'
import { toggling, type Action } from '../workbench/actions/action.ts'
import type { StraightView } from './camera-rig.ts'
import { frameObjects } from './framing.ts'
import { viewportOf } from './level-viewport.ts'
import {
  cameraCollides,
  showGrid,
  showLighting,
  showMarkers,
  showVolumes,
  viewState,
} from './view-settings.ts'

function straightView(view: StraightView, label: string, key: string): Action {
  return {
    id: `view.${view}`,
    label,
    keys: [key],
    menu: 'View',
    order: 110,
    run(editor) {
      viewState.of(editor).setState({ drawing: undefined })
      viewportOf(editor).rig.lookStraight(view)
    },
  }
}

function overlay(id: string, label: string, setting: Setting<boolean>): Action {
  return { id: `view.${id}`, label, overlay: true, order: 300, ...toggling(setting) }
}

/** It starts a little over the heads of those on the lowest floor in view, or of the selection. */
function toggleSection(editor: Editor): void {
  const { level, store } = viewportOf(editor)
  if (store.getState().section !== undefined) return store.setState({ section: undefined })

  const spawn = [...level.drawn.values()].flat().find(({ placed }) => traitsOf(placed.object.role).starts)
  const { min } = hasSelection(editor) ? level.boundsOf(editor.selection) : (spawn?.box ?? level.boundsOf())
  store.setState({ section: Math.round(((Number.isFinite(min.y) ? min.y : 0) + 2.2) * 20) / 20 })
}

function lookInPerspective(editor: Editor): void {
  const { rig } = viewportOf(editor)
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
    run: (editor) => frameObjects(editor, editor.selection),
  },
  {
    id: 'view.frame-all',
    label: 'Frame the level',
    icon: Maximize,
    keys: ['Shift+F'],
    menu: 'View',
    order: 11,
    run: (editor) => frameObjects(editor, []),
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
    checked: (editor) => viewState.of(editor).getState().section !== undefined,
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
