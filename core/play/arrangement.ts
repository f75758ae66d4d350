import { compose, IDENTITY, transformPoint, transformVector, type Transform } from '../geometry/transform.ts'
import { fromTriple, toTriple } from '../geometry/vec3.ts'
import type { Logic, Stance, Thing } from './baked.ts'
import { crateMotion, cratesOf, crateState, isCrate, type Crate } from './crates/crate.ts'
import { directionOf, yawTowards } from './input.ts'
import type { PuzzleState } from './puzzle-state.ts'
import { motionAt, wayToGo } from './tracks.ts'

/** The part of the puzzle state that decides where things are, and how they look. */
export type Arrangement = Pick<PuzzleState, 'things' | 'movers'>

export function copyArrangement({ things, movers }: Arrangement): Arrangement {
  return { things: things.map((thing) => ({ ...thing })), movers: movers.map((mover) => ({ ...mover })) }
}

/** Whether the two would be drawn alike. */
export function looksSame(one: Arrangement, other: Arrangement): boolean {
  return (
    one.movers.length === other.movers.length &&
    one.movers.every(({ place }, track) => place === other.movers[track].place) &&
    JSON.stringify(one.things) === JSON.stringify(other.things)
  )
}

export function isPresent(logic: Logic, state: Arrangement, { number, parent }: Thing): boolean {
  if (state.things[number].absent) return false
  return parent === undefined || isPresent(logic, state, logic.things[parent])
}

/** Those that are in the game, and not in the player's hands. */
export function standingCrates(logic: Logic, state: Arrangement): Crate[] {
  return cratesOf(logic).filter(
    (crate) => isPresent(logic, state, crate) && !crateState(state, crate).carried,
  )
}

/** In world space, from where it was baked to where it is. */
export function motionOf(logic: Logic, state: Arrangement, thing: Thing): Transform {
  if (isCrate(thing)) return crateMotion(logic, state, thing)
  const { track, parent } = thing
  const own = track === undefined ? IDENTITY : motionAt(logic.tracks[track], state.movers[track].place)
  return parent === undefined ? own : compose(motionOf(logic, state, logic.things[parent]), own)
}

/** The stop at which it is at rest. Nothing while it moves, or if it has no track. */
export function stopOf(logic: Logic, state: Arrangement, { track }: Thing): number | undefined {
  if (track === undefined) return undefined
  const mover = state.movers[track]
  return wayToGo(logic.tracks[track], mover) === 0 ? mover.stop : undefined
}

export function arrivalAt(logic: Logic, state: Arrangement, thing: Thing): Stance {
  const motion = motionOf(logic, state, thing)
  if (motion === IDENTITY) return thing.arrival
  const facing = transformVector(motion, directionOf(thing.arrival.yaw))
  return {
    position: toTriple(transformPoint(motion, fromTriple(thing.arrival.position))),
    yaw: yawTowards(facing.x, facing.z),
  }
}
