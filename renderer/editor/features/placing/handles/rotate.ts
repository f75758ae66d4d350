import { MathUtils, type Vector3 } from 'three'
import type { Editor } from '../../../document/editor.ts'
import { gizmoSize } from '../../../viewport/tools/handles/arms.ts'
import { alongLine, AXIS_COLOURS, AXIS_NAMES, onPlane } from '../../../viewport/tools/rays.ts'
import type { Frame } from '../../../viewport/tools/selection-frame.ts'
import { editingDrag, type Drag, type Handle } from '../../../viewport/tools/session.ts'
import { arc, label, sightTo } from '../../../viewport/tools/sketch/marks.ts'
import { roundTo, turnStep } from '../../../viewport/tools/snap-settings.ts'
import type { Pointer } from '../../../viewport/tools/tool.ts'
import { turnObjects } from '../../../viewport/tools/transforms.ts'
import type { Viewport } from '../../../viewport/viewport.ts'

/** A ring that faces the eye by more than this cosine is drawn whole. Of others, only the near half is. */
const FACING = 0.93
/** A ring that faces the eye by less than this is pulled like a wheel's rim, since circling it is too fiddly. */
const EDGE_ON = 0.25

interface Ring {
  index: number
  axis: Vector3
  /** Two radii at right angles. The first points to the eye as nearly as it can. */
  near: Vector3
  side: Vector3
}

export function rotateHandles(viewport: Viewport, frame: Frame): Handle[] {
  const size = gizmoSize(viewport, frame.pivot)
  const sight = sightTo(viewport, frame.pivot)
  return frame.axes.map((axis, index) => {
    const isWhole = Math.abs(axis.dot(sight)) > FACING
    const near = (isWhole ? frame.axes[(index + 1) % 3] : sight)
      .clone()
      .negate()
      .projectOnPlane(axis)
      .setLength(size)
    const side = axis.clone().cross(near)
    const reach = isWhole ? Math.PI : 0.55 * Math.PI
    const points = arc(frame.pivot, near, side, -reach, reach)
    return {
      mark: { kind: 'line', points, colour: AXIS_COLOURS[index], text: `Rotate ${AXIS_NAMES[index]}` },
      grab: (start) => turnDrag(viewport.editor, frame, { index, axis, near, side }, sight, start),
    }
  })
}

function turnDrag(
  editor: Editor,
  frame: Frame,
  { index, axis, near, side }: Ring,
  sight: Vector3,
  start: Pointer,
): Drag {
  const { pivot } = frame
  const isEdgeOn = Math.abs(axis.dot(sight)) < EDGE_ON
  function angleAt({ ray }: Pointer): number | undefined {
    if (isEdgeOn) {
      const along = alongLine(ray, pivot, side.clone().normalize(), sight)
      return along === undefined ? undefined : along / side.length()
    }
    const out = onPlane(ray, pivot, axis)?.sub(pivot)
    return out && Math.atan2(out.dot(side), out.dot(near))
  }
  const first = angleAt(start) ?? 0
  let angle = first
  const colour = AXIS_COLOURS[index]
  return editingDrag<number>(editor, start, {
    label: 'Rotate',
    read(pointer) {
      const now = angleAt(pointer) ?? angle
      // Going on round counts on, where the bare angle would jump by a whole turn.
      angle = isEdgeOn ? now : angle + MathUtils.euclideanModulo(now - angle + Math.PI, 2 * Math.PI) - Math.PI
      return roundTo(MathUtils.radToDeg(angle - first), turnStep(pointer))
    },
    apply: (gesture, degrees) =>
      gesture.update((level, tell) => turnObjects(level, frame, axis, degrees, tell)),
    marks: (degrees) => [
      { kind: 'line', points: arc(pivot, near, side), colour },
      {
        kind: 'area',
        points: [pivot, ...arc(pivot, near, side, first, first + MathUtils.degToRad(degrees % 360))],
        colour,
      },
      label(pivot, `${AXIS_NAMES[index]} ${degrees}°`, colour),
    ],
  })
}
