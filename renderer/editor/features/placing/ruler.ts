import { Ruler } from 'lucide-react'
import { Vector3 } from 'three'
import type { Pointer, Tool, ToolSession } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { AXIS_COLOURS, mainAxisOf, UP } from '../../viewport/tools/rays.ts'
import { CLICK_SLOP, sessionOf, type Drag } from '../../viewport/tools/session.ts'
import { label, metres, pixelsApart, type Mark } from '../../viewport/tools/sketch/marks.ts'
import { GridChoice } from '../../viewport/tools/snap-options.tsx'
import { gridStep, isSnapping, roundTo } from '../../viewport/tools/snap-settings.ts'
import { vertexUnder } from '../../viewport/tools/vertices.ts'

/** A corner if there is one near, else the grid as it falls on the surface. */
function spotAt(viewport: Viewport, pointer: Pointer): Vector3 {
  const vertex = isSnapping(pointer) ? vertexUnder(viewport, pointer) : undefined
  if (vertex) return vertex
  const point = viewport.pointAlong(pointer.ray)
  const normal = viewport.pickSurface(pointer.ray)?.normal ?? UP
  const step = gridStep(pointer)
  const snapped = new Vector3().fromArray(point.toArray().map((part) => roundTo(part, step)))
  const axis = mainAxisOf(normal)
  const off = snapped.clone().sub(point).dot(normal) / normal.getComponent(axis)
  return snapped.setComponent(axis, snapped.getComponent(axis) - off)
}

function measurement(from: Vector3, to: Vector3): Mark[] {
  const corner = to.clone().setY(from.y)
  const [run, rise] = [from.distanceTo(corner), Math.abs(to.y - from.y)]
  const isSloped = Math.min(run, rise) > 0.005
  const slope = isSloped ? ` · ${Math.round((Math.atan2(rise, run) * 180) / Math.PI)}°` : ''
  const legs: Mark[] = [
    { kind: 'guide', points: [from, corner, to] },
    label(from.clone().lerp(corner, 0.75), `${metres(run)} across`),
    label(corner.clone().lerp(to, 0.5), `${metres(rise)} ${to.y > from.y ? 'up' : 'down'}`, AXIS_COLOURS[1]),
  ]
  return [
    ...(isSloped ? legs : []),
    { kind: 'dot', points: [from] },
    { kind: 'dot', points: [from, to] },
    label(from.clone().lerp(to, 0.5), metres(from.distanceTo(to)) + slope),
  ]
}

function measuring(viewport: Viewport): ToolSession {
  let shown: Mark[] = []
  return sessionOf(viewport, {
    hover: (pointer) => (pointer ? [...shown, { kind: 'dot', points: [spotAt(viewport, pointer)] }] : shown),
    press(start) {
      const from = spotAt(viewport, start)
      const stretching: Drag = {
        move: (pointer) => void (shown = measurement(from, spotAt(viewport, pointer))),
        end: () => undefined,
        cancel: () => void (shown = []),
        marks: () => shown,
      }
      shown = []
      // A click leaves the tape hooked on, so that the camera can fly to the far end.
      return {
        ...stretching,
        end: (pointer) => (pixelsApart(start, pointer) < CLICK_SLOP ? stretching : undefined),
      }
    },
    cancel: () => shown.splice(0).length > 0,
  })
}

export const ruler: Tool = {
  id: 'ruler',
  label: 'Ruler',
  icon: Ruler,
  keys: ['M'],
  order: 103,
  hint: 'Drag, or click twice, to measure between two points. It snaps to corners and to the grid.',
  Options: GridChoice,
  take: measuring,
}
