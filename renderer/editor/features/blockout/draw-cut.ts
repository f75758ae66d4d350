import { Box3, Line3, MathUtils, Matrix4, Ray, Vector3 } from 'three'
import { edgesRound } from '../../../../core/geometry/exact-hull.ts'
import type { Point2 } from '../../../../core/geometry/polygon.ts'
import { isCuttable, type PlacedBlockout } from '../../../../core/level/cuts.ts'
import { addObjects, freshId } from '../../../../core/level/edits/objects.ts'
import { playerOf } from '../../../../core/level/schema/level.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { clearStretchOf, roomPlanOf } from '../../../../core/level/shapes/room-plan.ts'
import { roomSchema, type Room } from '../../../../core/level/shapes/room.ts'
import { COLOURS } from '../../../scene/colours.ts'
import type { Editor } from '../../document/editor.ts'
import { facingWall } from '../../viewport/pointer.ts'
import { boxEdges } from '../../viewport/selection-boxes.ts'
import { faceHandles } from '../../viewport/tools/handles/faces.ts'
import { selectedShapeSizes } from '../../viewport/tools/handles/sizes.ts'
import { UP } from '../../viewport/tools/rays.ts'
import { editingDrag, orClick, sessionOf } from '../../viewport/tools/session.ts'
import { label, metres, type Mark } from '../../viewport/tools/sketch/marks.ts'
import { gridStep, roundTo } from '../../viewport/tools/snap-settings.ts'
import type { Pointer, ToolSession } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { filling, sidesOf } from './shape-kinds.ts'
import { Sheet } from './sheet.ts'
import { wallSpan } from './wall-depth.ts'

/** A face of a blockout shape. Its boxes and heights are in the sheet's own space. */
interface Wall {
  placed: PlacedBlockout
  sheet: Sheet
  /** What can be opened: of a room, not its floor, ceiling or side walls. */
  field: Box3
  /** What the player stands on in front of it. */
  floor: number
  spot: Vector3
}

/** The depth is felt for this far inside a hole's edges, clear of the floor and the side walls. */
const INSET = 0.02
const SMALLEST = 0.05

export function drawingCuts(viewport: Viewport): ToolSession {
  const { editor } = viewport
  return sessionOf(viewport, {
    handles: () => faceHandles(viewport),
    hover: (pointer) => (pointer ? preview(viewport, pointer) : []),
    press(start) {
      const wall = wallUnder(viewport, start)
      if (!wall) return undefined
      const id = freshId(editor.level, 'cut')
      const drag = editingDrag(editor, start, {
        label: 'Cut an opening',
        read(pointer) {
          if (viewport.drawing && wall.sheet.axis !== 1)
            return cutThrough(viewport, wall, doorwayTo(editor, wall, pointer))
          const to = wall.sheet.spotAt(viewport, pointer)
          return to && cutThrough(viewport, wall, opening(wall, to, gridStep(pointer)))
        },
        apply: (gesture, body) => gesture.update((level) => addObjects(level, [{ id, ...body }]), [id]),
        marks: () => selectedShapeSizes(viewport),
      })
      return orClick(start, drag, () => addDoorway(viewport, wall))
    },
  })
}

function preview(viewport: Viewport, pointer: Pointer): Mark[] {
  const wall = wallUnder(viewport, pointer)
  if (!wall) {
    const hit = viewport.pickSurface(pointer.ray)
    return hit ? [label(hit.point, 'Only blockout shapes with no role can be cut')] : []
  }
  const { sheet, spot } = wall
  if (sheet.axis === 1) return sheet.cursor(viewport, spot)
  const box = doorway(viewport.editor, wall)
  const [x, height, z] = sidesOf(box)
  return [
    { kind: 'edges', points: boxEdges(box, sheet.toWorld), colour: COLOURS.cut },
    label(
      sheet.inWorld(box.getCenter(new Vector3()).setY(box.max.y)),
      `Doorway ${metres(x + z)} × ${metres(height)}`,
      COLOURS.cut,
    ),
    ...sheet.cursor(viewport, spot),
  ]
}

function addDoorway(viewport: Viewport, wall: Wall): void {
  const { editor } = viewport
  const body = wall.sheet.axis === 1 ? undefined : cutThrough(viewport, wall, doorway(editor, wall))
  const id = freshId(editor.level, 'doorway')
  if (body) editor.edit('Cut a doorway', (level) => addObjects(level, [{ id, ...body }]), { select: [id] })
}

function wallUnder(viewport: Viewport, aim: Pointer): Wall | undefined {
  const pointer = facingWall(viewport, aim)
  const hit = viewport.pickSurface(pointer.ray)
  if (!hit || !isCuttable(hit.drawn.placed)) return undefined
  const { placed, localBox, matrix } = hit.drawn
  const sheet = new Sheet(hit.point, hit.normal)
  const inside = localBox.clone()
  const { shape } = placed.object
  if (shape.type === 'room') {
    const { thickness, ceiling } = roomSchema.parse(shape)
    inside.expandByScalar(-thickness)
    if (!ceiling) inside.max.y += thickness
  }
  const toSheet = new Matrix4().multiplyMatrices(sheet.toSheet, matrix)
  const field = inside.applyMatrix4(toSheet)
  if (shape.type === 'room' && shape.outline && sheet.axis !== 1) {
    const across = 2 - sheet.axis
    const ends = nearestStretch(shape, hit.point.clone().applyMatrix4(matrix.clone().invert())).map((end) =>
      end.applyMatrix4(toSheet).getComponent(across),
    )
    field.min.setComponent(across, Math.min(...ends))
    field.max.setComponent(across, Math.max(...ends))
  }
  const below = viewport.pickSurface(
    new Ray(hit.point.clone().addScaledVector(sheet.normal, 0.1), UP.clone().negate()),
  )
  const spot = sheet.spotAt(viewport, pointer)
  return spot && { placed, sheet, field, floor: Math.max(field.min.y, below?.point.y ?? -Infinity), spot }
}

/** The ends of what can be opened in the wall that a point is on, all in the room's own space. */
function nearestStretch(room: Room, point: Vector3): Vector3[] {
  const plan = roomPlanOf(room)
  const level = ([x, z]: Point2): Vector3 => new Vector3(x, point.y, z)
  const gaps = [plan.outer, plan.inner].flatMap((ring) =>
    edgesRound(ring).map(([from, to]) =>
      new Line3(level(from), level(to)).closestPointToPoint(point, true, new Vector3()).distanceTo(point),
    ),
  )
  return clearStretchOf(plan, gaps.indexOf(Math.min(...gaps)) % plan.outer.length).map(level)
}

/** Roomy for this level's player, standing on the floor, and moved along the wall if it would not fit. */
function doorway(editor: Editor, { sheet, field, floor, spot }: Wall): Box3 {
  const { radius, height } = playerOf(editor.level)
  const across = 2 - sheet.axis
  const half = Math.max(0.5, roundTo(2.5 * radius, 0.25))
  const [low, high] = [field.min, field.max].map((corner) => corner.getComponent(across))
  const middle =
    high - low < 2 * half
      ? (low + high) / 2
      : MathUtils.clamp(spot.getComponent(across), low + half, high - half)
  return new Box3(
    spot
      .clone()
      .setComponent(across, middle - half)
      .setY(floor),
    spot
      .clone()
      .setComponent(across, middle + half)
      .setY(floor + roundTo(height * 1.35, 0.25)),
  )
}

/** In a plan a drag gives only the width. */
function doorwayTo(editor: Editor, wall: Wall, pointer: Pointer): Box3 {
  const { sheet, spot } = wall
  const across = 2 - sheet.axis
  const end = roundTo(
    pointer.ray.origin.clone().applyMatrix4(sheet.toSheet).getComponent(across),
    gridStep(pointer),
  )
  const { min, max } = doorway(editor, wall)
  return new Box3().setFromPoints([
    spot.clone().setY(min.y),
    spot.clone().setComponent(across, end).setY(max.y),
  ])
}

/** An edge dragged to about the floor lands on it exactly, so that no sill is left to trip on. */
function opening({ sheet, floor, spot }: Wall, to: Vector3, step: number): Box3 {
  const box = sheet.rectangle(spot, to, Math.max(step, SMALLEST))
  if (sheet.axis !== 1 && box.min.y < floor + Math.max(step / 2, SMALLEST)) box.min.y = floor
  return box
}

function cutThrough(
  viewport: Viewport,
  { placed, sheet, field }: Wall,
  outline: Box3,
): Omit<LevelObject, 'id'> | undefined {
  const box = outline.clone()
  for (const axis of placed.object.shape.type === 'room' ? sheet.flatAxes : []) {
    box.min.setComponent(axis, Math.max(box.min.getComponent(axis), field.min.getComponent(axis)))
    box.max.setComponent(axis, Math.min(box.max.getComponent(axis), field.max.getComponent(axis)))
  }
  if (
    sheet.flatAxes.some((axis) => box.max.getComponent(axis) - box.min.getComponent(axis) < SMALLEST - 1e-6)
  )
    return undefined
  const middle = box.getCenter(new Vector3())
  const [u, v] = sheet.flatAxes.map((axis) =>
    new Vector3().setComponent(axis, sidesOf(box)[axis] / 2 - INSET),
  )
  const probes = [-1, 0, 1].flatMap((a) =>
    [-1, 0, 1].map((b) => middle.clone().addScaledVector(u, a).addScaledVector(v, b)),
  )
  const depths = probes.flatMap(
    (probe) => wallSpan(viewport, placed, new Ray(sheet.inWorld(probe), sheet.normal.negate())) ?? [],
  )
  if (depths.length === 0) return undefined
  for (const depth of depths)
    box.expandByPoint(
      middle.clone().setComponent(sheet.axis, roundTo(sheet.level - sheet.sign * depth, 1e-4)),
    )
  return { ...filling({ sheet, box }, { type: 'box', size: sidesOf(box) }), role: { type: 'cut' } }
}
