import { centreOf } from '../../geometry/bounds.ts'
import { edgesRound } from '../../geometry/exact-hull.ts'
import type { Point2 } from '../../geometry/polygon.ts'
import { compose, fromPose, invert, transformPoint, type Transform } from '../../geometry/transform.ts'
import {
  addScaled,
  cross,
  distance,
  dot,
  fromTriple,
  normalize,
  subtract,
  toTriple,
  vec3,
  type Triple,
  type Vec3,
} from '../../geometry/vec3.ts'
import type { PlacedBlockout } from '../cuts.ts'
import type { Opening } from '../openings.ts'
import { clearStretchOf, roomPlanOf } from '../shapes/room-plan.ts'
import type { BlockoutShape } from '../shapes/shapes.ts'
import { depthOf, slabsOf, type Slab } from '../shapes/slabs.ts'
import { isSame } from './objects.ts'

/** Changes in world space that keep something in its place in a wall. The `hole` also stays as deep as the wall. */
export interface OpeningMotion {
  motion: Transform
  hole: Transform
}

/** A wall in world space, as the line along its middle. That of a room is level with its floor. */
interface Run {
  start: Vec3
  end: Vec3
  /** The ends of its outer face, which stay put when only its neighbours turn. */
  corners: Vec3[]
  depth: number
  /** Of a room's wall: its number, and the ends of the stretch that is clear of its neighbours. */
  wall?: number
  clear?: Vec3[]
}

/** In metres. */
const STILL = 1e-3
/** A brush's face that has turned further than this cosine is another face. */
const SAME_WALL = 0.5

/** For an opening whose host has become `wall`. */
export function motionOf(opening: Opening, wall: PlacedBlockout, cut: PlacedBlockout): OpeningMotion {
  const [was, is] = [opening.host.object.shape, wall.object.shape]
  const isFreeForm = [was, is].some(
    (shape) => shape.type === 'brush' || (shape.type === 'room' && shape.outline),
  )
  const isReshaped = isFreeForm && opening.slab.axis !== 1 && !isSame(was, is)
  return (isReshaped ? withRun(opening, wall, cut) : undefined) ?? withSlab(opening, wall)
}

function floorOf(shape: BlockoutShape): number {
  return shape.type === 'room' ? roomPlanOf(shape).thickness - shape.size[1] / 2 : 0
}

/** When a face is pushed, only the openings in that face move, and those that stand on a room's floor. */
function withSlab({ host, slab }: Opening, wall: PlacedBlockout): OpeningMotion {
  const [was, is] = [host, wall].map(({ object }) => object.shape)
  const shift = toTriple(transformPoint(invert(wall.transform), host.transform.origin))
  for (const axis of [0, 1, 2]) if (was.size[axis] === is.size[axis]) shift[axis] = 0
  if (was.type === 'room' && is.type === 'room') shift[1] = floorOf(is) - floorOf(was)
  const { axis, side, frame } = slab
  const now =
    slabsOf(is).find((other) => other.axis === axis && other.side === side && isSame(other.frame, frame)) ??
    slab
  function change(deepening: number): Transform {
    const [position, scale]: Triple[] = [[...shift], [1, 1, 1]]
    scale[axis] = deepening
    position[axis] = centreOf(now)[axis] - deepening * centreOf(slab)[axis]
    return compose(compose(wall.transform, fromPose({ position, scale })), invert(host.transform))
  }
  return { motion: change(1), hole: change(Math.max(1, depthOf(now) / depthOf(slab))) }
}

/** For walls that can turn within their shape. An opening stays upright, and turns with its wall. */
function withRun(
  { host, slab }: Opening,
  wall: PlacedBlockout,
  cut: PlacedBlockout,
): OpeningMotion | undefined {
  const spot = cut.transform.origin
  const old = runOf(host, slab)
  const isRoom = old.wall !== undefined && wall.object.shape.type === 'room'
  const now = isRoom ? sameRoomWall(old, runsOf(host), runsOf(wall), spot) : sameBrushWall(old, runsOf(wall))
  if (!now) return undefined
  const along = dot(subtract(spot, old.start), headingOf(old))
  const [from, up] = [addScaled(old.start, headingOf(old), along), normalize(wall.transform.y)]
  const onLine = addScaled(now.start, headingOf(now), keptWithin(old, now, cut, placeAlong(old, now, from)))
  const to = isRoom ? onLine : addScaled(onLine, up, dot(subtract(from, onLine), up))
  const frameAt = (origin: Vec3, x: Vec3): Transform => ({ x, y: up, z: cross(x, up), origin })
  const change = (deepening: number): Transform =>
    compose(
      compose(frameAt(to, headingOf(now)), fromPose({ scale: [1, 1, deepening] })),
      invert(frameAt(from, headingOf(old))),
    )
  return { motion: change(1), hole: change(now.depth > old.depth + 1e-5 ? now.depth / old.depth : 1) }
}

/** A wall that swings about one end takes its openings round that end. Otherwise they go straight to it. */
function placeAlong(old: Run, now: Run, from: Vec3): number {
  const straight = dot(subtract(from, now.start), headingOf(now))
  const kept = [0, 1].find((end) => distance(old.corners[end], now.corners[end]) < STILL)
  if (kept === undefined) return straight
  const fromCorner = dot(subtract(from, old.corners[kept]), headingOf(old))
  return dot(subtract(now.corners[kept], now.start), headingOf(now)) + fromCorner
}

/** An opening that was clear of the corners slides along to stay so, while its wall is long enough. */
function keptWithin(old: Run, now: Run, { transform, object }: PlacedBlockout, along: number): number {
  const half = [transform.x, transform.y, transform.z].reduce(
    (sum, axis, at) => sum + (Math.abs(dot(axis, headingOf(old))) * object.shape.size[at]) / 2,
    0,
  )
  if (!old.clear || !now.clear) return along
  const placeOn = (run: Run, point: Vec3): number => dot(subtract(point, run.start), headingOf(run))
  const [before, after] = old.clear.map((end) => placeOn(old, end) - placeOn(old, transform.origin))
  const [low, high] = now.clear.map((end) => placeOn(now, end))
  if (Math.min(-before, after) < half - STILL || high - low < 2 * half) return along
  return Math.min(high - half, Math.max(low + half, along))
}

/** When corners come or go, it is the nearest of the walls that the edit made. */
function sameRoomWall(old: Run, before: Run[], after: Run[], spot: Vec3): Run | undefined {
  if (before.length === after.length) return after.find(({ wall }) => wall === old.wall)
  const isAlike = (a: Run, b: Run): boolean =>
    [0, 1].every((end) => distance(a.corners[end], b.corners[end]) < STILL)
  const made = after.filter((run) => !before.some((other) => isAlike(run, other)))
  function awayFrom(run: Run): number {
    const along = placeAlong(old, run, spot)
    const beyond = Math.max(0, -along, along - distance(run.start, run.end))
    // A wall that it fits in counts for more than one that is merely near.
    return 100 * beyond + distance(spot, addScaled(run.start, headingOf(run), along))
  }
  return after.find((run) => isAlike(run, old)) ?? made.sort((a, b) => awayFrom(a) - awayFrom(b)).at(0)
}

/** The one that faces as it did, or else the thinnest that nearly does. */
function sameBrushWall(old: Run, after: Run[]): Run | undefined {
  const agreement = (run: Run): number => dot(headingOf(run), headingOf(old))
  const near = after
    .map((run) =>
      agreement(run) < 0 ? { ...run, start: run.end, end: run.start, corners: [run.end, run.start] } : run,
    )
    .filter((run) => agreement(run) > SAME_WALL)
  return near.find((run) => agreement(run) > 1 - 1e-8) ?? near.sort((a, b) => a.depth - b.depth).at(0)
}

function headingOf({ start, end }: Run): Vec3 {
  return normalize(subtract(end, start))
}

function runsOf(piece: PlacedBlockout): Run[] {
  return slabsOf(piece.object.shape).flatMap((slab) => (slab.axis === 1 ? [] : runOf(piece, slab)))
}

function runOf({ transform, object: { shape } }: PlacedBlockout, slab: Slab): Run {
  const { axis, min, max, wall } = slab
  const space = compose(transform, slab.frame)
  const y = floorOf(shape)
  const ends = [min, max].map((bound) =>
    transformPoint(
      space,
      fromTriple(
        centreOf(slab)
          .with(2 - axis, bound[2 - axis])
          .with(1, y) as Triple,
      ),
    ),
  )
  const across = normalize(cross(subtract(ends[1], ends[0]), space.y))
  const depth = depthOf(slab) * Math.abs(dot(axis === 0 ? space.x : space.z, across))
  if (shape.type !== 'room' || wall === undefined)
    return { start: ends[0], end: ends[1], corners: ends, depth }
  const plan = roomPlanOf(shape)
  const inWorld = ([x, z]: Point2): Vec3 => transformPoint(transform, vec3(x, y, z))
  const corners = edgesRound(plan.outer)[wall].map(inWorld)
  if (dot(subtract(ends[1], ends[0]), subtract(corners[1], corners[0])) < 0) ends.reverse()
  return {
    start: ends[0],
    end: ends[1],
    corners,
    depth,
    wall,
    clear: clearStretchOf(plan, wall).map(inWorld),
  }
}
