import { Vector3 } from 'three'
import { frameOf } from '../../../../core/geometry/transform.ts'
import type { Vec3 } from '../../../../core/geometry/vec3.ts'
import { tidy } from '../../../../core/level/edits/objects.ts'
import { worldTransformOf } from '../../../../core/level/placement.ts'
import { END_ON } from '../../viewport/tools/handles/arms.ts'
import {
  alongLine,
  AXES,
  AXIS_COLOURS,
  AXIS_NAMES,
  onPlane,
  straightened,
  UP,
} from '../../viewport/tools/rays.ts'
import { label, metres, pixelAt, sightTo, type Mark } from '../../viewport/tools/sketch/marks.ts'
import { gridStep, isSnapping, roundTo, snapsToVertices } from '../../viewport/tools/snap-settings.ts'
import type { Pointer } from '../../viewport/tools/tool.ts'
import { vertexUnder } from '../../viewport/tools/vertices.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { toVector } from './brushes.ts'

/** Reads the pointer as how far what it holds has gone. */
export type Reader = (pointer: Pointer) => Vector3 | undefined

/** Seen more nearly edge on than this sine, the level plane is too hard to aim at. */
const LOW_VIEW = 0.15
/** A face goes along a diagonal if its normal leans that way by this share. */
const DIAGONAL = 0.75

/** A lone corner lands on the grid. Several go by whole steps, so that they keep their shape. */
function snapped(moved: Vector3, points: Vector3[], pointer: Pointer): Vector3 {
  const step = gridStep(pointer)
  const parts = moved.toArray().map((part, axis) => {
    const own = points[0].getComponent(axis)
    const isShared = points.every((point) => Math.abs(point.getComponent(axis) - own) < 1e-6)
    if (roundTo(part, step) === 0 || !isShared) return roundTo(part, step)
    return tidy(roundTo(own + part, step) - own, 7)
  })
  return new Vector3(...parts)
}

/** Level, or up and down while Shift is held. In a straight or very low view, across the screen. */
export function freeReader(
  viewport: Viewport,
  start: Pointer,
  points: Vector3[],
  held: Vector3,
  own: string[],
): Reader {
  const sight = sightTo(viewport, held)
  const normal = viewport.rig.straight || Math.abs(sight.y) < LOW_VIEW ? straightened(sight) : UP
  const moved = new Vector3()
  let last = start
  return (pointer) => {
    const vertex =
      snapsToVertices.get() && points.length === 1 && vertexUnder(viewport, pointer, new Set(own))
    if (vertex) return vertex.clone().sub(points[0])
    const at = held.clone().add(moved)
    const [from, to] = [last, pointer].map(({ ray }) => {
      if (!pointer.shift || Math.abs(sight.y) > END_ON) return onPlane(ray, at, normal)
      const height = alongLine(ray, at, UP, sight)
      return height === undefined ? undefined : new Vector3(0, height, 0)
    })
    if (!from || !to) return undefined
    last = pointer
    return snapped(moved.add(to.sub(from)), points, pointer)
  }
}

export function axisReader(
  viewport: Viewport,
  start: Pointer,
  points: Vector3[],
  held: Vector3,
  axis: number,
): Reader {
  return (pointer) => {
    const reach = reachOf(viewport, start, pointer, held, AXES[axis])
    return reach === undefined
      ? undefined
      : snapped(AXES[axis].clone().multiplyScalar(reach), points, pointer)
  }
}

/** In whole steps of `stride`, which is of any length. */
export function strideReader(viewport: Viewport, start: Pointer, held: Vector3, stride: Vector3): Reader {
  return (pointer) => {
    const reach = reachOf(viewport, start, pointer, held, stride.clone().normalize())
    if (reach === undefined) return undefined
    return stride.clone().multiplyScalar(roundTo(reach / stride.length(), gridStep(pointer)))
  }
}

/** A line that points at the eye is dragged up the screen to come nearer. */
function reachOf(
  viewport: Viewport,
  start: Pointer,
  pointer: Pointer,
  held: Vector3,
  way: Vector3,
): number | undefined {
  const sight = sightTo(viewport, held)
  if (Math.abs(way.dot(sight)) > END_ON)
    return Math.sign(way.dot(sight)) * (pointer.y - start.y) * pixelAt(viewport, held)
  const [from, to] = [start, pointer].map(({ ray }) => alongLine(ray, held, way, sight))
  return from === undefined || to === undefined ? undefined : to - from
}

/** The object's axis or diagonal that a face most nearly looks along, so that its corners stay on the grid. */
export function strideOf({ editor }: Viewport, id: string, normal: Vec3, held: Pointer): Vector3 {
  if (!isSnapping(held)) return toVector(normal)
  const { x, y, z } = frameOf(worldTransformOf(editor.level, id))
  const axes = [x, y, z].map(toVector)
  const most = Math.max(...axes.map((axis) => Math.abs(axis.dot(normal))))
  return axes
    .filter((axis) => Math.abs(axis.dot(normal)) > DIAGONAL * most + 1e-6)
    .reduce((sum, axis) => sum.addScaledVector(axis, Math.sign(axis.dot(normal))), new Vector3())
}

/** The way that a point has come, an axis at a time. */
export function offsetMarks(from: Vector3, offset: Vector3): Mark[] {
  const at = from.clone()
  const moved = [0, 2, 1].filter((axis) => Math.abs(offset.getComponent(axis)) > 1e-4)
  const legs = moved.map((axis): Mark => {
    const points = [at.clone(), at.addScaledVector(AXES[axis], offset.getComponent(axis)).clone()]
    return { kind: 'guide', points, colour: AXIS_COLOURS[axis] }
  })
  const text = moved.map((axis) => `${AXIS_NAMES[axis]} ${metres(offset.getComponent(axis))}`).join(', ')
  return moved.length > 0 ? [...legs, label(at, text)] : []
}
