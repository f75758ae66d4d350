import { Vector3 } from 'three'
import { addObjects, freshId } from '../../../../core/level/edits/objects.ts'
import { faceHandles } from '../../viewport/tools/handles/faces.ts'
import { selectedShapeSizes } from '../../viewport/tools/handles/sizes.ts'
import { alongLine, mainAxisOf } from '../../viewport/tools/rays.ts'
import { Clicks } from '../../viewport/tools/selecting.ts'
import { editingDrag, orClick, sessionOf, type Drag } from '../../viewport/tools/session.ts'
import { pixelsApart, sightTo } from '../../viewport/tools/sketch/marks.ts'
import { gridSize, gridStep, roundTo } from '../../viewport/tools/snap-settings.ts'
import type { Pointer, ToolSession } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { curveHandles } from './curve-handles.ts'
import type { Draft, ShapeKind } from './shape-kinds.ts'
import { sheetUnder, type Sheet } from './sheet.ts'

/** A hand that moves by fewer pixels than this between letting go and clicking has left the height alone. */
const STEADY = 8
/** In a side view, how deep a shape is made. */
const USUAL_DEPTH = 2
const THINNEST = 0.05

export function drawingShapes(viewport: Viewport, kind: ShapeKind): ToolSession {
  const clicks = new Clicks(viewport)
  return sessionOf(viewport, {
    handles: () => [...faceHandles(viewport), ...curveHandles(viewport)],
    hover(pointer) {
      const sheet = pointer && sheetUnder(viewport, pointer, kind.onWalls)
      const spot = pointer && sheet?.spotAt(viewport, pointer)
      return sheet && spot ? sheet.cursor(viewport, spot) : []
    },
    press(start) {
      const sheet = sheetUnder(viewport, start, kind.onWalls)
      const from = sheet.spotAt(viewport, start)
      return from && orClick(start, shapeDrag(viewport, kind, sheet, from, start), () => clicks.click(start))
    },
  })
}

/** First the footprint, with the button held. Then the height, until a click. */
function shapeDrag(viewport: Viewport, kind: ShapeKind, sheet: Sheet, from: Vector3, start: Pointer): Drag {
  const { editor } = viewport
  const id = freshId(editor.level, kind.type)
  let to = from
  let isTurned = false
  let height: number | undefined
  let released: Pointer | undefined
  let least = THINNEST

  function readHeight(pointer: Pointer, since: Pointer): void {
    if (height === undefined && pixelsApart(pointer, since) < STEADY) return
    const corner = sheet.inWorld(to)
    const reach = alongLine(pointer.ray, corner, sheet.normal, sightTo(viewport, corner))
    if (reach === undefined) return
    const size = Math.max(gridStep(pointer), THINNEST, roundTo(Math.abs(reach), gridStep(pointer)))
    height = reach >= 0 ? size : kind.type === 'room' ? Math.max(1, least) : -size
  }

  function draft(): Draft {
    const box = sheet.rectangle(from, to, least)
    const heading = headingOf(to.clone().sub(from), isTurned && sheet.axis === 1)
    const run = Math.abs(box.getSize(new Vector3()).dot(heading))
    const usual = sheet.axis !== 1 && viewport.rig.straight ? USUAL_DEPTH : kind.usualHeight(run)
    const tall = height ?? Math.max(roundTo(usual, Math.min(gridSize.get(), 0.5)), THINNEST)
    box.expandByPoint(from.clone().setComponent(sheet.axis, sheet.level + sheet.sign * tall))
    return { sheet, box, heading }
  }

  const drag = editingDrag(editor, start, {
    label: `Add ${kind.label.toLowerCase()}`,
    read(pointer) {
      if (released) readHeight(pointer, released)
      else {
        to = sheet.spotAt(viewport, pointer, id) ?? to
        isTurned = pointer.shift
        least = Math.max(gridStep(pointer), THINNEST)
      }
      return kind.build(draft())
    },
    apply: (gesture, body) => gesture.update((level) => addObjects(level, [{ id, ...body }]), [id]),
    marks: () => selectedShapeSizes(viewport),
  })
  return {
    ...drag,
    end(pointer) {
      released = pointer
      // A straight view looks along the height, so that cannot be dragged.
      return viewport.rig.straight ? drag.end(pointer) : drag
    },
  }
}

function headingOf(dragged: Vector3, isTurned: boolean): Vector3 {
  const longer = mainAxisOf(dragged.clone().setY(0))
  const axis = isTurned ? 2 - longer : longer
  return new Vector3().setComponent(axis, Math.sign(dragged.getComponent(axis)) || 1)
}
