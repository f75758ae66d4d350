import { boundsOf, type Bounds } from '../../geometry/bounds.ts'
import { edgesRound } from '../../geometry/exact-hull.ts'
import { IDENTITY, invert, type Transform } from '../../geometry/transform.ts'
import { transformMesh } from '../../geometry/triangle-mesh.ts'
import { cross, dot, normalize, vec3, type Triple, type Vec3 } from '../../geometry/vec3.ts'
import { brushMesh, type Brush } from './brush.ts'
import { facetsOf, PARALLEL } from './faces.ts'
import { roomPlanOf } from './room-plan.ts'
import type { Room } from './room.ts'
import type { BlockoutShape } from './shapes.ts'

/** A box of a shape's solid that a cut may go through, along `axis`. Its bounds are in the space of `frame`. */
export interface Slab extends Bounds {
  /** A turn about Y, within the shape's own space. */
  frame: Transform
  axis: number
  /** Which of a room's two along that axis, or 0. */
  side: number
  /** Its number among a room's walls. */
  wall?: number
}

const UP = vec3(0, 1, 0)
/** A face whose normal rises by more than this sine is no wall. */
const UPRIGHT = 0.7
/** The number of each wall of a room with no outline, by axis and then side. */
const BOX_WALL_NUMBERS = [[3, 1], [], [0, 2]]

const known = new WeakMap<BlockoutShape, Slab[]>()

export function depthOf({ min, max, axis }: Slab): number {
  return max[axis] - min[axis]
}

export function slabsOf(shape: BlockoutShape): Slab[] {
  let slabs = known.get(shape)
  if (!slabs) {
    const max = shape.size.map((side) => side / 2) as Triple
    const min = max.map((half) => -half) as Triple
    slabs = [0, 1, 2].map((axis) => ({ frame: IDENTITY, axis, side: 0, min, max }))
    if (shape.type === 'room') slabs = roomSlabs(shape, slabs)
    if (shape.type === 'brush') slabs = [slabs[1], ...brushWalls(shape)]
    known.set(shape, slabs)
  }
  return slabs
}

function roomSlabs(room: Room, wholes: Slab[]): Slab[] {
  const { outer, inner, thickness } = roomPlanOf(room)
  const sides = (room.outline ? [wholes[1]] : wholes).flatMap(({ axis, min, max, frame }): Slab[] => {
    const [first, second] = BOX_WALL_NUMBERS[axis]
    const low = {
      frame,
      axis,
      side: -1,
      wall: first,
      min,
      max: max.with(axis, min[axis] + thickness) as Triple,
    }
    const high = {
      frame,
      axis,
      side: 1,
      wall: second,
      min: min.with(axis, max[axis] - thickness) as Triple,
      max,
    }
    return axis === 1 && room.ceiling === false ? [low] : [low, high]
  })
  if (!room.outline) return sides
  const walls = edgesRound([...outer.keys()]).map(([a, b]): Slab => {
    const corners = [outer[a], outer[b], inner[a], inner[b]]
    const points = corners.flatMap(([x, z]) => [x, -room.size[1] / 2, z, x, room.size[1] / 2, z])
    const facing = vec3(outer[a][1] - outer[b][1], 0, outer[b][0] - outer[a][0])
    return { ...slabRound(points, facing), wall: a }
  })
  return [...sides, ...walls]
}

/** The whole brush, once for each way that its upright faces look. */
function brushWalls(brush: Brush): Slab[] {
  const mesh = brushMesh(brush)
  const facings = facetsOf(mesh).flatMap(({ normal: { x, y, z } }) =>
    Math.abs(y) < UPRIGHT ? normalize(vec3(x, 0, z)) : [],
  )
  return facings
    .filter((facing, at) => facings.findIndex((other) => Math.abs(dot(other, facing)) > PARALLEL) === at)
    .map((facing) => slabRound(mesh.positions, facing))
}

function slabRound(points: ArrayLike<number>, facing: Vec3): Slab {
  const z = normalize(facing)
  const frame = { x: cross(UP, z), y: UP, z, origin: vec3() }
  const cloud = { positions: Float64Array.from(points), indices: new Uint32Array() }
  return { frame, axis: 2, side: 0, ...boundsOf(transformMesh(invert(frame), cloud).positions) }
}
