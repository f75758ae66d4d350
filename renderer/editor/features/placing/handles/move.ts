import { Vector3 } from 'three'
import { moveObjects } from '../../../../../core/level/edits/move.ts'
import { withDescendants } from '../../../../../core/level/structure.ts'
import type { Editor } from '../../../document/editor.ts'
import type { PickHit } from '../../../viewport/picking.ts'
import { armsOf, gizmoSize } from '../../../viewport/tools/handles/arms.ts'
import {
  alongLine,
  AXES,
  AXIS_COLOURS,
  AXIS_NAMES,
  mainAxisOf,
  onPlane,
} from '../../../viewport/tools/rays.ts'
import { restingOffset } from '../../../viewport/tools/resting.ts'
import { cornersOf, type Frame } from '../../../viewport/tools/selection-frame.ts'
import { editingDrag, type Drag, type Handle } from '../../../viewport/tools/session.ts'
import { label, metres, parallelogram, sightTo, type Mark } from '../../../viewport/tools/sketch/marks.ts'
import { gridStep, roundTo, snapsToSurfaces, snapsToVertices } from '../../../viewport/tools/snap-settings.ts'
import type { Pointer } from '../../../viewport/tools/tool.ts'
import { nearestVertex, vertexUnder } from '../../../viewport/tools/vertices.ts'
import type { Viewport } from '../../../viewport/viewport.ts'

interface Move {
  offset: Vector3
  /** The vertex that it has snapped to. */
  vertex?: Vector3
}

type Reader = (pointer: Pointer, moving: ReadonlySet<string>) => Move | undefined

/** A plane seen more nearly edge-on than this sine has no handle. */
const EDGE_ON = 0.2

export function moveHandles(viewport: Viewport, frame: Frame): Handle[] {
  const { editor } = viewport
  const { pivot, axes } = frame
  const size = gizmoSize(viewport, pivot)
  const sight = sightTo(viewport, pivot)
  const squares = axes.flatMap((normal, index): Handle[] => {
    if (Math.abs(normal.dot(sight)) < EDGE_ON) return []
    const free = axes.filter((axis) => axis !== normal)
    const [u, v] = free.map((axis) => axis.clone().multiplyScalar(0.12 * size))
    const points = parallelogram(u.clone().add(v).multiplyScalar(4.5).add(pivot), u, v)
    const text = `Move ${AXIS_NAMES.filter((_, other) => other !== index).join('')}`
    const mark: Mark = { kind: 'area', points, colour: AXIS_COLOURS[index], text }
    return [{ mark, grab: (start) => moveDrag(editor, frame, start, guided(viewport, frame, start, free)) }]
  })
  const arrows = armsOf(viewport, frame, 'arrow', 'Move', (index, start) =>
    moveDrag(editor, frame, start, guided(viewport, frame, start, [axes[index]])),
  )
  return [...squares, ...arrows]
}

/** Dragging the selection by its body: level, or across a straight view, unless it snaps to something. */
export function slideDrag(viewport: Viewport, frame: Frame, start: Pointer, hold: PickHit): Drag {
  const { straight, forward } = viewport.rig
  const free = AXES.filter((_, axis) => axis !== (straight ? mainAxisOf(forward) : 1))
  const held = snapsToVertices.get() ? nearestVertex(viewport, start, [hold]) : undefined
  const slide = stepped(viewport, hold.point, start, free)
  return moveDrag(viewport.editor, frame, start, (pointer, moving) => {
    const vertex = held && vertexUnder(viewport, pointer, moving)
    if (vertex) return { offset: vertex.clone().sub(held), vertex }
    if (snapsToSurfaces.get()) return { offset: restingOffset(viewport, pointer, frame.box, moving) }
    return slide(pointer, moving)
  })
}

/** Along one axis or two. Over a vertex, the nearest side of the selection lines up with it. */
function guided(viewport: Viewport, frame: Frame, start: Pointer, free: Vector3[]): Reader {
  const follow = stepped(viewport, frame.pivot, start, free)
  return (pointer, moving) => {
    const move = follow(pointer, moving)
    const vertex = snapsToVertices.get() ? vertexUnder(viewport, pointer, moving) : undefined
    if (!move || !vertex) return move
    const offsets = cornersOf(frame.box).map((corner) =>
      within(free, vertex.clone().sub(corner), (part) => part),
    )
    return {
      offset: offsets.sort((a, b) => a.distanceTo(move.offset) - b.distanceTo(move.offset))[0],
      vertex,
    }
  }
}

/** The move is whole grid steps, so that what was on the grid, or flush with something, stays so. */
function stepped(viewport: Viewport, from: Vector3, start: Pointer, free: Vector3[]): Reader {
  const sight = sightTo(viewport, from)
  function pointAt({ ray }: Pointer): Vector3 | undefined {
    if (free.length > 1) return onPlane(ray, from, free[0].clone().cross(free[1]))
    const distance = alongLine(ray, from, free[0], sight)
    return distance === undefined ? undefined : from.clone().addScaledVector(free[0], distance)
  }
  let grabbed = pointAt(start)
  return (pointer) => {
    const point = pointAt(pointer)
    if (!point) return undefined
    grabbed ??= point
    return { offset: within(free, point.clone().sub(grabbed), (part) => roundTo(part, gridStep(pointer))) }
  }
}

function within(free: Vector3[], offset: Vector3, adjust: (part: number) => number): Vector3 {
  return free.reduce((sum, axis) => sum.addScaledVector(axis, adjust(offset.dot(axis))), new Vector3())
}

function moveDrag(editor: Editor, { ids, pivot }: Frame, start: Pointer, read: Reader): Drag {
  const moving = withDescendants(editor.level, ids)
  return editingDrag<Move>(editor, start, {
    label: 'Move',
    read: (pointer) => read(pointer, moving),
    apply: (gesture, { offset }) => gesture.update((level) => moveObjects(level, ids, offset)),
    marks({ offset, vertex }) {
      const now = pivot.clone().add(offset)
      const parts = offset
        .toArray()
        .flatMap((part, axis) => (Math.abs(part) < 5e-4 ? [] : `${AXIS_NAMES[axis]} ${metres(part)}`))
      return [
        { kind: 'guide', points: [pivot, now] },
        { kind: 'dot', points: [now] },
        ...(vertex ? [vertexMark(vertex)] : []),
        label(
          now,
          parts.join(' · ') || metres(0),
          parts.length === 1 ? AXIS_COLOURS[mainAxisOf(offset)] : undefined,
        ),
      ]
    },
  })
}

export function vertexMark(vertex: Vector3): Mark {
  return { kind: 'block', points: [vertex] }
}
