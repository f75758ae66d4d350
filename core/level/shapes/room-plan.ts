import { boundsOf, centreOf, sizeOf } from '../../geometry/bounds.ts'
import { inset, type Point2 } from '../../geometry/polygon.ts'
import type { Triple } from '../../geometry/vec3.ts'

export const USUAL_THICKNESS = 0.25

interface Room {
  size: Triple
  thickness?: number
  outline?: Point2[]
}

/** A room from above, as X and Z in its own space. Wall `n` runs from corner `n` to the next. */
export interface RoomPlan {
  outer: Point2[]
  inner: Point2[]
  thickness: number
}

/** The walls of a room with no outline, in the order of its corners. */
export const BOX_WALLS = ['back', 'right', 'front', 'left']
const SQUARE: Point2[] = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
]
/** In metres. Thinning stops here, for a room squeezed to nothing. */
const THINNEST = 1e-7

const plans = new WeakMap<Room, RoomPlan>()

/** Outlines are often written with their first corner again at the end. */
export function withoutRepeats(outline: Point2[]): Point2[] {
  return outline.filter((corner, at) => String(corner) !== String(outline[(at + 1) % outline.length]))
}

/** However small the room is dragged, some space stays inside it: its walls get thinner. */
export function roomPlanOf(room: Room): RoomPlan {
  let plan = plans.get(room)
  if (!plan) {
    const outer = stretched(withoutRepeats(room.outline ?? SQUARE), room.size)
    let thickness = Math.min(room.thickness ?? USUAL_THICKNESS, 0.45 * Math.min(...room.size))
    let inner = inset(outer, thickness)
    while (!inner && room.outline && thickness > THINNEST) inner = inset(outer, (thickness *= 0.75))
    plans.set(room, (plan = { outer, inner: inner ?? outer, thickness }))
  }
  return plan
}

/** The ends, on a wall's outer face, of the stretch where an opening would touch no other wall. */
export function clearStretchOf({ outer, inner }: RoomPlan, wall: number): [Point2, Point2] {
  const next = (wall + 1) % outer.length
  const [x, z] = outer[wall]
  const [u, v] = [outer[next][0] - x, outer[next][1] - z]
  function beside([a, b]: Point2): Point2 {
    const share = Math.min(1, Math.max(0, ((a - x) * u + (b - z) * v) / (u * u + v * v)))
    return [x + share * u, z + share * v]
  }
  return [beside(inner[wall]), beside(inner[next])]
}

function stretched(outline: Point2[], [width, , depth]: Triple): Point2[] {
  const bounds = boundsOf(outline.flatMap(([x, z]) => [x, 0, z]))
  const [centre, sides] = [centreOf(bounds), sizeOf(bounds)]
  return outline.map(([x, z]) => [((x - centre[0]) / sides[0]) * width, ((z - centre[2]) / sides[2]) * depth])
}
