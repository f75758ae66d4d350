import type { Vector3 } from 'three'
import type { Pointer } from '../tool.ts'
import type { Viewport } from '../../viewport.ts'
import { AXIS_COLOURS, AXIS_NAMES } from '../rays.ts'
import type { Frame } from '../selection-frame.ts'
import type { Drag, Handle } from '../session.ts'
import { pixelAt, sightTo } from '../sketch/marks.ts'

export const GIZMO_PIXELS = 88
/** An axis that points more nearly at the eye than this cosine cannot be dragged along. */
export const END_ON = 0.985

/** In metres, so that a gizmo is the same size on screen wherever it is. */
export function gizmoSize(viewport: Viewport, pivot: Vector3): number {
  return GIZMO_PIXELS * pixelAt(viewport, pivot)
}

/** A handle along each axis. They leave the middle free, so that a small object can still be taken hold of. */
export function armsOf(
  viewport: Viewport,
  { pivot, axes }: Frame,
  kind: 'arrow' | 'block',
  verb: string,
  grab: (axis: number, start: Pointer) => Drag,
): Handle[] {
  const size = gizmoSize(viewport, pivot)
  const sight = sightTo(viewport, pivot)
  return axes.flatMap((axis, index): Handle[] => {
    if (Math.abs(axis.dot(sight)) > END_ON) return []
    const points = [0.18, 1].map((share) => pivot.clone().addScaledVector(axis, share * size))
    const mark = { kind, points, colour: AXIS_COLOURS[index], text: `${verb} ${AXIS_NAMES[index]}` }
    return [{ mark, grab: (start) => grab(index, start) }]
  })
}
