import { DoorOpen, LandPlot } from 'lucide-react'
import { ladder } from '../../document/roles/ladder.ts'
import type { Feature } from '../../workbench/feature.ts'
import { GridChoice } from '../../viewport/tools/snap-options.tsx'
import type { Tool } from '../../viewport/tools/tool.ts'
import { ClimbWarnings } from './climb-warnings.tsx'
import { curveHandles } from './curve-handles.ts'
import { drawingCuts } from './draw-cut.ts'
import { drawingLadders } from './draw-ladder.ts'
import { drawingOutlines } from './draw-outline.ts'
import { drawingShapes } from './draw-shape.ts'
import { RoomOptions } from './room-options.tsx'
import { SHAPE_KINDS } from './shape-kinds.ts'

const shapeTools = SHAPE_KINDS.map((kind, index): Tool => ({
  id: kind.type,
  label: kind.label,
  icon: kind.icon,
  keys: [kind.key],
  hint: kind.hint,
  menu: 'Add',
  family: kind.family,
  order: 200 + index,
  Options: kind.type === 'room' ? RoomOptions : GridChoice,
  take: (viewport) => drawingShapes(viewport, kind),
}))

const outlineTool: Tool = {
  id: 'outline',
  label: 'Room from an outline',
  icon: LandPlot,
  keys: ['Shift+O'],
  hint: 'Click each outer corner, then the first again or Enter. Shift keeps walls square, and Backspace goes back.',
  menu: 'Add',
  family: 'Rooms',
  order: 201.5,
  Options: RoomOptions,
  take: drawingOutlines,
}

const cutTool: Tool = {
  id: 'cut',
  label: 'Doorway or window',
  icon: DoorOpen,
  keys: ['X'],
  hint: 'Click a wall for a doorway, or drag out any opening. It stays an object that you can move and resize.',
  menu: 'Add',
  order: 210,
  Options: GridChoice,
  take: drawingCuts,
}

const ladderTool: Tool = {
  id: 'ladder',
  label: 'Ladder',
  icon: ladder.icon,
  keys: ['Shift+L'],
  hint: 'Click a wall for a ladder from the floor to its top, or drag up the wall for a part of that.',
  menu: 'Add',
  order: 211,
  Options: GridChoice,
  take: drawingLadders,
}

export const feature: Feature = {
  tools: [...shapeTools, outlineTool, cutTool, ladderTool],
  handles: [curveHandles],
  shapeSections: [ClimbWarnings],
}
