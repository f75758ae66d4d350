import { boxMeetsBox, type Box } from '../../geometry/box.ts'
import { compose, fromPose, IDENTITY, transformPoint, type Transform } from '../../geometry/transform.ts'
import { add, fromTriple, subtract, vec3, type Vec3 } from '../../geometry/vec3.ts'
import type { Logic, Thing } from '../baked.ts'
import type { PuzzleState, ThingState } from '../puzzle-state.ts'
import { motionAt, turnAbout } from '../tracks.ts'

// Where a crate is, from the state alone.

export type Crate = Thing & Required<Pick<Thing, 'box'>>
type Arrangement = Pick<PuzzleState, 'things' | 'movers'>

export interface CrateState {
  /** How far it is from its start, apart from how its lift has moved. So riding changes no state. */
  x: number
  y: number
  z: number
  /** In degrees about Y, from how it started. */
  turn: number
  /** The id of the lift that it rides, and of the one that it started on, or nothing. */
  rides: string
  home: string
  /** The ticks for which it has been falling. */
  fall: number
  carried: boolean
}

export const AT_START = { x: 0, y: 0, z: 0, turn: 0, fall: 0 }

/** What comes less far into a crate than this only touches it, in metres. */
export const TOUCH = 0.01
/** What is this far under a crate still bears it. */
const GAP = 0.005

const UP = vec3(0, 1, 0)
const frames = new WeakMap<Crate, Transform>()
const lists = new WeakMap<Thing[], Crate[]>()

export function isCrate(thing: Thing): thing is Crate {
  return thing.box !== undefined
}

export function cratesOf({ things }: Logic): Crate[] {
  let crates = lists.get(things)
  if (!crates) lists.set(things, (crates = things.filter(isCrate)))
  return crates
}

export function crateState({ things }: Arrangement, { number }: Crate): CrateState & ThingState {
  return things[number] as CrateState & ThingState
}

export function carriedIn(logic: Logic, state: Arrangement): Crate | undefined {
  return cratesOf(logic).find((crate) => crateState(state, crate).carried)
}

/** Whether it is the other, or moves and vanishes with it. */
export function belongsTo(logic: Logic, thing: Thing, other: Thing): boolean {
  return (
    thing === other || (thing.parent !== undefined && belongsTo(logic, logic.things[thing.parent], other))
  )
}

/** How far a lift has moved. Nothing for one that turns or can be carried, which no crate rides. */
export function shiftOf(logic: Logic, state: Arrangement, thing: Thing): Vec3 | undefined {
  const { track, parent } = thing
  if (isCrate(thing) || (track !== undefined && logic.tracks[track].path.type !== 'slide')) return undefined
  const outer = parent === undefined ? vec3() : shiftOf(logic, state, logic.things[parent])
  if (!outer || track === undefined) return outer
  return add(outer, motionAt(logic.tracks[track], state.movers[track].place).origin)
}

export function liftCalled({ tracks, things }: Logic, id: string): Thing | undefined {
  const track = id === '' ? undefined : tracks.find(({ thing }) => things[thing].id === id)
  return track && things[track.thing]
}

/** In world space, from where it was baked to where it is. */
export function crateMotion(logic: Logic, state: Arrangement, crate: Crate): Transform {
  const { x, y, z, turn, rides } = crateState(state, crate)
  const lift = liftCalled(logic, rides)
  return moved(crate, add(vec3(x, y, z), (lift && shiftOf(logic, state, lift)) ?? vec3()), turn)
}

/** The motion that puts the middle of its base there, facing that way. */
export function motionTo(crate: Crate, base: Vec3, yaw: number): Transform {
  return moved(crate, subtract(base, fromTriple(crate.box.base)), yaw - crate.arrival.yaw)
}

function moved({ box }: Crate, by: Vec3, turn: number): Transform {
  const turned = turn === 0 ? IDENTITY : turnAbout(fromTriple(box.base), UP, turn)
  return { ...turned, origin: add(turned.origin, by) }
}

export function baseOf({ box }: Crate, motion: Transform): Vec3 {
  return transformPoint(motion, fromTriple(box.base))
}

/** The part of its box between two heights over its base, less `inset` on each side. */
export function boxOf(
  crate: Crate,
  motion: Transform,
  inset = 0,
  from = inset,
  to = crate.box.size[1] - inset,
): Required<Box> {
  const { base, size } = crate.box
  const [x, z] = [size[0], size[2]].map((side) => Math.max(0, side / 2 - inset))
  let frame = frames.get(crate)
  if (!frame) frames.set(crate, (frame = fromPose({ position: base, rotation: [0, crate.arrival.yaw, 0] })))
  const transform = compose(motion, frame)
  return { min: [-x, from, -z], max: [x, Math.max(from, to), z], transform }
}

/** Whatever meets this bears the crate. It joins the inside of the crate, so that nothing can pass between the two. */
export function soleOf(crate: Crate, motion: Transform): Required<Box> {
  return boxOf(crate, motion, TOUCH, -GAP, TOUCH)
}

/** Of these, those that stand on the crate. */
export function cratesOn(logic: Logic, state: Arrangement, crate: Crate, others: Crate[]): Crate[] {
  const height = crate.box.size[1]
  const top = boxOf(crate, crateMotion(logic, state, crate), 0, height - TOUCH, height)
  return others.filter(
    (other) => other !== crate && boxMeetsBox(top, soleOf(other, crateMotion(logic, state, other))),
  )
}
