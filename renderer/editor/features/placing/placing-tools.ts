import { Move, Rotate3d, Scale3d } from 'lucide-react'
import { GIZMO_PIXELS } from '../../viewport/tools/handles/arms.ts'
import { faceHandles } from '../../viewport/tools/handles/faces.ts'
import { Clicks, enclosedBy, marqueeDrag } from '../../viewport/tools/selecting.ts'
import { frameOf, type Frame } from '../../viewport/tools/selection-frame.ts'
import { orClick, sessionOf, type Drag, type Handle } from '../../viewport/tools/session.ts'
import { PlacingOptions } from '../../viewport/tools/snap-options.tsx'
import { snapsToVertices, usesLocalAxes } from '../../viewport/tools/snap-settings.ts'
import type { Pointer, Tool, ToolSession } from '../../viewport/tools/tool.ts'
import { nearestVertex } from '../../viewport/tools/vertices.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { contributed } from '../../workbench/feature.ts'
import { moveHandles, slideDrag, vertexMark } from './handles/move.ts'
import { rotateHandles } from './handles/rotate.ts'
import { scaleHandles } from './handles/scale.ts'

type Gizmo = (viewport: Viewport, frame: Frame) => Handle[]

/** All three select, and slide what is selected. They differ in their gizmo. */
function placing(viewport: Viewport, gizmo: Gizmo, isLocal: () => boolean = usesLocalAxes.get): ToolSession {
  const clicks = new Clicks(viewport)
  const currentFrame = remembered(viewport, isLocal)
  return sessionOf(viewport, {
    handles() {
      const frame = currentFrame()
      return frame
        ? [...gizmo(viewport, frame), ...contributed('handles').flatMap((handlesOf) => handlesOf(viewport))]
        : []
    },
    hover(pointer) {
      const hold = pointer && snapsToVertices.get() ? clicks.holdAt(pointer) : undefined
      const vertex = pointer && hold && nearestVertex(viewport, pointer, [hold])
      return vertex ? [vertexMark(vertex)] : []
    },
    press(start) {
      const frame = currentFrame()
      const hold = start.shift ? undefined : clicks.holdAt(start)
      const drag = frame && hold ? slideDrag(viewport, frame, start, hold) : boxDrag(viewport, start)
      return orClick(start, drag, () => clicks.click(start))
    },
    doubleClick: () => clicks.doubleClick(),
  })
}

/** Thousands may be selected, and the pointer asks for their frame at every move. */
function remembered(viewport: Viewport, isLocal: () => boolean): () => Frame | undefined {
  let known: { key: string; frame: Frame | undefined } | undefined
  return () => {
    const key = `${viewport.level.revision} ${isLocal()}`
    if (known?.key !== key) known = { key, frame: frameOf(viewport, isLocal()) }
    return known.frame
  }
}

function boxDrag(viewport: Viewport, from: Pointer): Drag {
  const { editor } = viewport
  return marqueeDrag(viewport, from, (to) =>
    editor.select([...(from.shift || from.ctrl ? editor.selection : []), ...enclosedBy(viewport, from, to)]),
  )
}

const withFaces =
  (gizmo: Gizmo, clear: number): Gizmo =>
  (viewport, frame) => [...gizmo(viewport, frame), ...faceHandles(viewport, clear)]

export const placingTools: Tool[] = [
  {
    id: 'move',
    label: 'Select and move',
    icon: Move,
    keys: ['W'],
    order: 100,
    hint: 'Click to select, again for what is behind. Drag the selection or its arrows. Ctrl toggles snapping.',
    Options: PlacingOptions,
    take: (viewport) => placing(viewport, withFaces(moveHandles, GIZMO_PIXELS + 12)),
  },
  {
    id: 'rotate',
    label: 'Rotate',
    icon: Rotate3d,
    keys: ['E'],
    order: 101,
    hint: 'Drag a ring to turn the selection. Ctrl toggles snapping.',
    Options: PlacingOptions,
    take: (viewport) => placing(viewport, rotateHandles),
  },
  {
    id: 'scale',
    label: 'Scale',
    icon: Scale3d,
    keys: ['R'],
    order: 102,
    hint: 'Drag an arm to stretch the selection, the middle to scale it evenly, or a dot to move one face.',
    Options: PlacingOptions,
    // A turned object cannot be stretched along the world's axes without skewing it.
    take: (viewport) =>
      placing(
        viewport,
        withFaces(scaleHandles, 0),
        () => usesLocalAxes.get() || viewport.editor.selection.length === 1,
      ),
  },
]
