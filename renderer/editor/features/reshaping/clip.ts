import { Vector3 } from 'three'
import { heightOver, IN_PLANE, volumeOf, type HalfSpace } from '../../../../core/geometry/polyhedron.ts'
import { isAmong, pointsOf } from '../../../../core/level/edits/brush-solid.ts'
import { clipBrushes, halvesOf, type ClipSide } from '../../../../core/level/edits/brushes.ts'
import { COLOURS } from '../../../scene/colours.ts'
import { levelStore } from '../../document/per-level.ts'
import { mainAxisOf, onPlane, UP } from '../../viewport/tools/rays.ts'
import { orClick, plainDrag, sessionOf, type Drag } from '../../viewport/tools/session.ts'
import { label, pixelsApart, type Mark } from '../../viewport/tools/sketch/marks.ts'
import { gridStep, roundTo } from '../../viewport/tools/snap-settings.ts'
import type { Pointer, ToolSession } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { brushUnder, centreOf, edgePoints, selectedBrushes, surfaceUnder, toVector } from './brushes.ts'
import { chosenDot, NOT_CONVEX } from './reshaping-drag.ts'

export const KEEPS = ['larger', 'smaller', 'both'] as const

/** `isReady` says that the points make a plane through something. */
export const clipState = levelStore<{ keep: (typeof KEEPS)[number]; isReady: boolean }>({
  keep: 'larger',
  isReady: false,
})

/** A point of the plane, and the way that the surface under it faces. */
interface Pin {
  point: Vector3
  normal: Vector3
}

/** A point this many pixels from a vertex of the brush lands on that. */
const VERTEX_PIXELS = 10
/** A surface whose normal rises by more than this sine is cut straight down, even if it slopes. */
const FLOOR = 0.3

export function clipping(viewport: Viewport): ToolSession {
  const { editor } = viewport
  const state = clipState.of(editor)
  let pins: Pin[] = []

  /** Off any surface, it is in the plane of the last point, or else on the ground. */
  function pinAt(pointer: Pointer): Pin | undefined {
    const { straight, forward } = viewport.rig
    const vertices = selectedBrushes(editor).flatMap(({ solid }) => solid.vertices.map(toVector))
    const hit = surfaceUnder(viewport, pointer.ray)
    const surface = straight
      ? { point: pins.at(0)?.point ?? hit?.point ?? new Vector3(), normal: forward.clone().negate().round() }
      : (hit ?? pins.at(-1) ?? { point: new Vector3(), normal: UP })
    const { normal } = surface
    const near = vertices.filter((vertex) => {
      const at = viewport.toScreen(vertex)
      return at && pixelsApart(at, pointer) <= VERTEX_PIXELS
    })
    const vertex = near.sort((a, b) => a.dot(forward) - b.dot(forward)).at(0)
    if (vertex) return { point: vertex, normal }
    const point = onPlane(pointer.ray, surface.point, normal)
    if (!point) return undefined
    const exact = point.clone()
    point.fromArray(point.toArray().map((part) => roundTo(part, gridStep(pointer))))
    const axis = mainAxisOf(normal)
    const lifted =
      point.getComponent(axis) - heightOver({ point: exact, normal }, point) / normal.getComponent(axis)
    // A surface's height is known only to single precision.
    return { point: point.setComponent(axis, roundTo(lifted, 1e-5)), normal }
  }

  function add(pin: Pin | undefined): void {
    if (
      pin &&
      !isAmong(
        pins.map(({ point }) => point),
        pin.point,
      )
    )
      pins = [...(pins.length < 3 ? pins : []), pin]
  }

  function preview(): { marks: Mark[]; plane?: HalfSpace; side: ClipSide } {
    const plane = planeThrough(pins)
    const cut = plane ? selectedBrushes(editor).flatMap(({ solid }) => halvesOf(solid, plane) ?? []) : []
    const surplus = cut.reduce((sum, { back, front }) => sum + volumeOf(back) - volumeOf(front), 0)
    const { keep } = state.getState()
    const side = keep === 'both' ? keep : surplus > -1e-6 === (keep === 'larger') ? 'back' : 'front'
    const line: Mark = { kind: 'line', points: pins.map(({ point }) => point), colour: COLOURS.chosen }
    if (!plane) return { marks: [line], side }
    if (cut.length === 0)
      return { marks: [line, label(centreOf(line.points), 'This misses the selection')], side }
    const marks = cut.flatMap((halves): Mark[] => {
      const { vertices, faces } = halves.back
      const lid = faces.find(({ loop }) =>
        loop.every((at) => Math.abs(heightOver(plane, vertices[at])) <= IN_PLANE),
      )
      return [
        ...Object.entries(halves).flatMap(([name, half]): Mark[] =>
          side === 'both' || side === name
            ? [{ kind: 'edges', points: edgePoints(half) }]
            : half.faces.map((face) => ({
                kind: 'area',
                points: pointsOf(half, face).map(toVector),
                colour: COLOURS.problem,
              })),
        ),
        { kind: 'area', points: lid?.loop.map((at) => toVector(vertices[at])) ?? [], colour: COLOURS.chosen },
      ]
    })
    return { marks: [...marks, line], plane, side }
  }

  function marks(): Mark[] {
    const { marks: drawn, plane } = preview()
    if (state.getState().isReady !== (plane !== undefined)) state.setState({ isReady: plane !== undefined })
    return drawn
  }

  /** Moves a point, or makes it if it is the next. */
  function pinDrag(index: number, before: Pin[]): Drag {
    return plainDrag(
      (pointer) => {
        const pin = pinAt(pointer)
        if (pin && pins.every(({ point }, at) => at === index || !isAmong([point], pin.point)))
          pins = pins.toSpliced(index, 1, pin)
      },
      () => [...marks(), ...pins.map(({ point }) => chosenDot(point))],
      () => void (pins = before),
    )
  }

  const session = sessionOf(viewport, {
    handles: () =>
      pins.map(({ point }, at) => ({
        mark: { ...chosenDot(point), lit: false, text: `Clip point ${at + 1}` },
        grab: (start) => orClick(start, pinDrag(at, pins), () => undefined),
      })),
    hover(pointer) {
      const pin = pointer && pinAt(pointer)
      return [...marks(), ...(pin ? [{ kind: 'dot' as const, points: [pin.point] }] : [])]
    },
    press(start) {
      const under = brushUnder(viewport, start)
      if (under && selectedBrushes(editor).length === 0) editor.select([under.id])
      const before = pins
      add(pinAt(start))
      return orClick(start, pinDrag(pins.length === 1 ? 1 : pins.length - 1, before), () => undefined)
    },
    doubleClick({ ray }) {
      const hit = surfaceUnder(viewport, ray)
      if (hit) pins = hit.corners.map((point) => ({ point, normal: hit.normal }))
    },
    finish() {
      const { plane, side } = preview()
      if (!plane) return
      const ids = selectedBrushes(editor).map(({ id }) => id)
      const clipped = clipBrushes(editor.level, ids, plane, side)
      if (!clipped) return editor.notify(NOT_CONVEX, 'warning')
      pins = []
      editor.edit('Clip', () => clipped.level, { select: [...editor.selection, ...clipped.roots] })
    },
    remove: () => pins.pop() !== undefined,
    cancel: () => pins.splice(0).length > 0,
  })
  const unsubscribe = state.subscribe(({ keep }, before) => keep !== before.keep && session.refresh())
  return {
    ...session,
    dispose() {
      unsubscribe()
      session.dispose()
      state.setState({ isReady: false })
    },
  }
}

/** Two points cut straight into the surface that they are on. */
function planeThrough(pins: Pin[]): HalfSpace | undefined {
  if (pins.length < 2) return undefined
  const [{ point }, second] = pins
  const along = second.point.clone().sub(point).normalize()
  const ways = [
    ...pins.slice(2).map((third) => third.point.clone().sub(point).normalize()),
    ...pins.map(({ normal }) => (Math.abs(normal.y) > FLOOR ? UP : normal)),
  ]
  const normal = ways.map((way) => along.clone().cross(way)).find((one) => one.length() > 1e-3)
  return normal && { point, normal: normal.normalize() }
}
