import { Vector3, type Matrix4 } from 'three'
import { edgesRound } from '../../../../core/geometry/exact-hull.ts'
import { inwardNormals, type Point2 } from '../../../../core/geometry/polygon.ts'
import { addCorner, moveCorner, pushWall, removeCorner } from '../../../../core/level/edits/room-outline.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { roomPlanOf } from '../../../../core/level/shapes/room-plan.ts'
import { selectedShape } from '../../viewport/tools/handles/sizes.ts'
import { isLocked } from '../../viewport/tools/selection-frame.ts'
import { orClick, type Drag, type Handle } from '../../viewport/tools/session.ts'
import { label, metres, type Mark } from '../../viewport/tools/sketch/marks.ts'
import { gridStep, roundTo } from '../../viewport/tools/snap-settings.ts'
import type { Pointer } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { freeReader, offsetMarks, strideOf, strideReader } from './offsets.ts'
import { chosenDot, reshapingDrag } from './reshaping-drag.ts'

const NO_ROOM = 'Walls cannot cross, and need space between them.'

interface Ring {
  id: string
  outer: Point2[]
  /** In world space: on top of the walls, or on the floor if the eye is lower than that. */
  corners: Vector3[]
  matrix: Matrix4
  /** From world space to the room's own plan. */
  inPlan: (point: Vector3) => Point2
}

/** The corners and walls of the selected room, as things to drag. */
export class RoomCorners {
  readonly #viewport: Viewport
  /** What was last clicked or dragged. It is forgotten when the level or the selection changes. */
  #choice: { kind: 'corner' | 'wall'; at: number; level: Level; id: string } | undefined

  constructor(viewport: Viewport) {
    this.#viewport = viewport
  }

  handles(): Handle[] {
    const ring = this.#ring()
    if (!ring) return []
    const walls = edgesRound(ring.corners).map((points, at): Handle => ({
      mark: { kind: 'line', points, text: `Wall ${at + 1}` },
      shows: lengthOf(points),
      grab: (start) => orClick(start, this.#wallDrag(ring, at, start), () => this.#choose('wall', at)),
    }))
    const corners = ring.corners.map((corner, at): Handle => ({
      mark: {
        ...(this.#chosen('corner') === at ? chosenDot(corner) : { kind: 'dot', points: [corner] }),
        text: `Corner ${at + 1}`,
      },
      grab: (start) => orClick(start, this.#cornerDrag(ring, at, start), () => this.#choose('corner', at)),
    }))
    return [...walls, ...corners]
  }

  // Each of these gives false if no corner or wall is chosen.

  /** Adds a corner to the wall that was clicked. */
  split(pointer: Pointer): boolean {
    const [ring, wall] = [this.#ring(), this.#chosen('wall')]
    if (!ring || wall === undefined) return false
    const [from, to] = edgesRound(ring.corners)[wall]
    const spot = new Vector3()
    pointer.ray.distanceSqToSegment(from, to, undefined, spot)
    const run = Math.max(Math.abs(to.x - from.x), Math.abs(to.z - from.z))
    const along = roundTo((run * spot.distanceTo(from)) / to.distanceTo(from), gridStep(pointer))
    spot.lerpVectors(from, to, along > 0 && along < run ? along / run : 0.5)
    return this.#apply(
      'Add a corner',
      (level) => addCorner(level, ring.id, wall, ring.inPlan(spot)),
      wall + 1,
    )
  }

  remove(): boolean {
    const [ring, at] = [this.#ring(), this.#chosen('corner')]
    if (!ring || at === undefined) return false
    return this.#apply('Remove a corner', (level) => removeCorner(level, ring.id, at))
  }

  nudge(offset: Vector3): boolean {
    const [ring, at] = [this.#ring(), this.#chosen('corner')]
    if (!ring || at === undefined) return false
    const to = ring.inPlan(ring.corners[at].clone().add(offset))
    return this.#apply('Move a corner', (level) => moveCorner(level, ring.id, at, to), at)
  }

  letGo(): boolean {
    const hadOne = this.#chosen('corner') !== undefined
    this.#choice = undefined
    return hadOne
  }

  #apply(name: string, change: (level: Level) => Level | undefined, corner?: number): true {
    const { editor } = this.#viewport
    const level = change(editor.level)
    if (!level) editor.notify(NO_ROOM, 'warning')
    else if (editor.edit(name, () => level) && corner !== undefined) this.#choose('corner', corner)
    return true
  }

  #choose(kind: 'corner' | 'wall', at: number): void {
    const { level, selection } = this.#viewport.editor
    this.#choice = { kind, at, level, id: selection[0] }
  }

  #chosen(kind: 'corner' | 'wall'): number | undefined {
    const [choice, { level, selection }] = [this.#choice, this.#viewport.editor]
    const holds = choice?.kind === kind && choice.level === level && choice.id === selection[0]
    return holds && choice.at < (this.#ring()?.corners.length ?? 0) ? choice.at : undefined
  }

  #ring(): Ring | undefined {
    const { editor, rig } = this.#viewport
    const selected = selectedShape(this.#viewport)
    if (selected?.shape.type !== 'room' || isLocked(editor, selected.drawn.placed.owner)) return undefined
    const { shape, drawn } = selected
    const { outer, thickness } = roomPlanOf(shape)
    const matrix = drawn.matrix.clone()
    const toRoom = matrix.clone().invert()
    const top = shape.size[1] / 2
    const y = rig.straight || rig.eye.y > drawn.box.max.y ? top : thickness - top
    const corners = outer.map(([x, z]) => new Vector3(x, y, z).applyMatrix4(matrix))
    function inPlan(point: Vector3): Point2 {
      const { x, z } = point.clone().applyMatrix4(toRoom)
      return [x, z]
    }
    return { id: drawn.placed.owner, outer, corners, matrix, inPlan }
  }

  #cornerDrag({ id, corners, inPlan }: Ring, at: number, start: Pointer): Drag {
    const from = corners[at]
    const read = freeReader(this.#viewport, start, [from], from, [id])
    const neighbours = [corners[(at || corners.length) - 1], corners[(at + 1) % corners.length]]
    return reshapingDrag(this.#viewport.editor, start, {
      label: 'Move a corner',
      from,
      read: (pointer) => read({ ...pointer, shift: false })?.setY(0),
      change: (level, offset) => moveCorner(level, id, at, inPlan(from.clone().add(offset))),
      refusal: NO_ROOM,
      marks(offset) {
        const to = from.clone().add(offset)
        const line: Mark = { kind: 'line', points: neighbours.toSpliced(1, 0, to) }
        return [line, chosenDot(to), ...neighbours.map((other) => lengthOf([other, to]))]
      },
      done: () => this.#ring()?.corners.length === corners.length && this.#choose('corner', at),
    })
  }

  #wallDrag({ id, outer, corners, matrix, inPlan }: Ring, at: number, start: Pointer): Drag {
    const [a, b] = inwardNormals(outer)[at]
    const ends = edgesRound(corners)[at]
    const from = new Vector3()
    start.ray.distanceSqToSegment(...ends, undefined, from)
    const outward = new Vector3(-a, 0, -b).transformDirection(matrix)
    return reshapingDrag(this.#viewport.editor, start, {
      label: 'Move a wall',
      from,
      read: strideReader(this.#viewport, start, from, strideOf(this.#viewport, id, outward, start)),
      change(level, offset) {
        const [[x, z], [u, v]] = [inPlan(from), inPlan(from.clone().add(offset))]
        return offset.length() === 0 ? level : pushWall(level, id, at, (x - u) * a + (z - v) * b)
      },
      refusal: NO_ROOM,
      marks: (offset) => offsetMarks(from, offset),
    })
  }
}

function lengthOf([from, to]: Vector3[]): Mark {
  return label(from.clone().lerp(to, 0.5), metres(from.distanceTo(to)))
}
