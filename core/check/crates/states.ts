import { isPresent, type Arrangement } from '../../play/arrangement.ts'
import type { Logic } from '../../play/baked.ts'
import { AT_START, cratesOf, crateState, type Crate } from '../../play/crates/crate.ts'
import type { ThingState } from '../../play/puzzle-state.ts'
import { wayToGo } from '../../play/tracks.ts'
import { lengthOf } from '../ground/heading.ts'
import { spotsOf, type Spot } from './spots.ts'

// From a real game's crates to the search's spots, and back.

/** `holds` is the number of the kind of crate that stands there, or `EMPTY`. */
export type SpotState = ThingState & { holds: number }

export const EMPTY = -1
/** A real crate is on a spot if it is this near, across and in height, in metres. */
const ON_SPOT = { across: 0.35, up: 0.1 }
/** A real door stops within this many ticks of where a crate exactly on the spot would stop it. */
const SAME_WEDGE = 8
const APART = 1e4

/** Where the search keeps the crate itself: far from the others, so that none is ever on it. */
export function offStage({ number }: Crate): typeof AT_START & { rides: string; home: string } {
  return { ...AT_START, x: APART * (number + 1), rides: '', home: '' }
}

export function spotUnder(logic: Logic, state: Arrangement, crate: Crate): Spot | undefined {
  const spots = spotsOf(logic)
  const own = crateState(state, crate)
  let [nearest, least]: [Spot | undefined, number] = [undefined, ON_SPOT.across]
  if (own.carried || !isPresent(logic, state, crate)) return undefined
  const { base } = crate.box
  for (const spot of spots?.all ?? []) {
    const { position } = spot.body.arrival
    const gap = lengthOf(base[0] + own.x - position[0], base[2] + own.z - position[2])
    if (gap >= least || Math.abs(base[1] + own.y - position[1]) >= ON_SPOT.up || spot.rides !== own.rides)
      continue
    if (spots?.shapes.get(spot.crate) === spots?.shapes.get(crate)) [nearest, least] = [spot, gap]
  }
  return nearest
}

/** Whether each crate is in hand, hidden or on a spot. */
export function isOnSpots(logic: Logic, state: Arrangement): boolean {
  return (
    !spotsOf(logic) ||
    cratesOf(logic).every(
      (crate) =>
        crateState(state, crate).carried || !isPresent(logic, state, crate) || spotUnder(logic, state, crate),
    )
  )
}

/** A real state as the search has it. `spotOf` says where each crate is, and one that is on no spot is left out. */
export function searchedState<S extends Arrangement>(
  logic: Logic,
  state: S,
  spotOf = (crate: Crate): Spot | undefined => spotUnder(logic, state, crate),
): S {
  const spots = spotsOf(logic)
  if (!spots) return state
  const things: (ThingState | SpotState)[] = [...state.things]
  const movers = [...state.movers]
  const held = cratesOf(logic).find((crate) => crateState(state, crate).carried)
  for (const { body } of spots.all) things[body.number] = { absent: true, holds: EMPTY }
  for (const [crate, kind] of spots.kinds) {
    const carried = held !== undefined && spots.kinds.get(held) === crate
    const own = { ...crateState(state, crate), ...offStage(crate), carried }
    const spot = spotOf(crate)
    things[crate.number] = own
    if (!spot) continue
    things[spot.body.number] = { absent: false, holds: kind.number }
    for (const { track, place, heading } of spot.wedges) {
      const isHeading = Math.sign(wayToGo(logic.tracks[track], movers[track])) === heading
      if (isHeading && Math.abs(movers[track].place - place) <= SAME_WEDGE)
        movers[track] = { ...movers[track], place }
    }
  }
  return { ...state, things, movers }
}

/** Before the game begins, when a crate may have yet to come down on its start. */
export function searchedStart<S extends Arrangement>(logic: Logic, state: S): S {
  return searchedState(logic, state, (crate) =>
    spotsOf(logic)?.all.find((spot) => spot.purpose === 'start' && spot.crate === crate),
  )
}

/** A real state that the search would have as this one. */
export function realState<S extends Arrangement>(logic: Logic, state: S): S {
  const spots = spotsOf(logic)
  if (!spots) return state
  const things = [...state.things]
  const left = spots.all.filter(({ body }) => !state.things[body.number].absent)
  for (const { body } of spots.all) things[body.number] = { absent: true }
  for (const [crate, kind] of spots.kinds) {
    const home = spots.all.find((spot) => spot.purpose === 'start' && spot.crate === crate)?.rides ?? ''
    const own = { ...crateState(state, crate), ...AT_START, home }
    const at = own.carried
      ? -1
      : left.findIndex(({ body }) => (state.things[body.number] as SpotState).holds === kind.number)
    things[crate.number] = own
    if (at < 0) continue
    const [{ body, rides }] = left.splice(at, 1)
    const [x, y, z] = body.arrival.position.map((value, axis) => value - crate.box.base[axis])
    Object.assign(own, { x, y, z, rides, turn: body.arrival.yaw - crate.arrival.yaw })
  }
  return { ...state, things }
}

/** How much of its way a door or lift can go before a crate stops it. */
export function unwedgedWay(
  logic: Logic,
  { track, place, way }: { track: number; place: number; way: number },
  isTaken: (spot: Spot) => boolean,
): number {
  let ticks = Math.abs(way)
  for (const spot of (way !== 0 && spotsOf(logic)?.all) || []) {
    for (const wedge of spot.wedges) {
      if (wedge.track !== track || wedge.heading !== Math.sign(way)) continue
      const ahead = (wedge.place - place) * wedge.heading
      const gap = ahead < 0 ? ahead + logic.tracks[track].lap : ahead
      if (gap >= 0 && gap < ticks && isTaken(spot)) ticks = gap
    }
  }
  return Math.sign(way) * ticks + 0
}

/** Whether a crate on a spot keeps the door or lift from going on, in a real game. */
export function isWedged(logic: Logic, real: Arrangement, track: number): boolean {
  if (!spotsOf(logic)?.all.some(({ wedges }) => wedges.some((wedge) => wedge.track === track))) return false
  const { things, movers } = searchedState(logic, real)
  const [{ place }, way] = [movers[track], wayToGo(logic.tracks[track], movers[track])]
  return unwedgedWay(logic, { track, place, way }, ({ body }) => !things[body.number].absent) === 0
}
