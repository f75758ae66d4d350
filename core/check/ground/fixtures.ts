import { boundsOf, transformBounds, unite, type Bounds } from '../../geometry/bounds.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import type { BakedLevel, Logic, Thing, Track } from '../../play/baked.ts'
import { isPresent, type Arrangement } from '../../play/arrangement.ts'
import { carriedIn, isCrate } from '../../play/crates/crate.ts'
import { behaviourOf } from '../../play/roles/roles.ts'
import { motionAt } from '../../play/tracks.ts'

/** A thing that could change a move, by being a solid that may move or vanish, or a zone. */
export interface Fixture {
  thing: number
  /** Of everywhere that it can be. */
  bounds: Bounds
  solid: boolean
}

const GONE = -1
/** Places tried on each leg of a track, to bound the arc of a hinge. */
const SAMPLES = 8
/** More than the ticks in any track. */
const PLACES = 0x40000000

export function fixturesOf({ logic, meshes }: BakedLevel): Fixture[] {
  const parts = new Map<number, Bounds[]>()
  for (const { thing, mesh } of [...logic.solids, ...logic.zones]) {
    // A crate is met only on its spots, which are fixtures of their own.
    if (isCrate(logic.things[thing])) continue
    if (!parts.has(thing)) parts.set(thing, [])
    parts.get(thing)?.push(boundsOf(meshes[mesh].positions))
  }
  const solids = new Set(logic.solids.map(({ thing }) => thing))
  return [...parts]
    .sort(([a], [b]) => a - b)
    .map(([thing, bounds]) => ({
      thing,
      bounds: rangeOf(logic, logic.things[thing], unite(bounds)),
      solid: solids.has(thing),
    }))
}

/** Everywhere that these bounds go, as the thing and whatever carries it move. */
export function rangeOf(logic: Logic, { track, parent }: Thing, bounds: Bounds): Bounds {
  const own = track === undefined ? bounds : sweepAlong(logic.tracks[track], bounds)
  return parent === undefined ? own : rangeOf(logic, logic.things[parent], own)
}

function sweepAlong(track: Track, bounds: Bounds): Bounds {
  const places = track.stops.flatMap((stop, leg) => {
    const span = (track.stops[leg + 1] ?? stop) - stop
    return Array.from({ length: SAMPLES }, (_, n) => stop + Math.floor((span * n) / SAMPLES))
  })
  return unite(places.map((place) => transformBounds(motionAt(track, place), bounds)))
}

/** A number that is the same exactly when the thing is in the same place. */
export function poseOf(logic: Logic, arrangement: Arrangement, thing: Thing): number {
  if (!isPresent(logic, arrangement, thing)) return GONE
  // To a player with their hands full, a ladder is not there.
  if (behaviourOf(thing).climbSpeed && carriedIn(logic, arrangement)) return GONE
  const own = thing.track === undefined ? 0 : arrangement.movers[thing.track].place
  return thing.parent === undefined
    ? own
    : own + PLACES * poseOf(logic, arrangement, logic.things[thing.parent])
}

/** Whether the bounds come within `across` of the feet sideways, `below` under them, or `above` over them. */
export function isNear(
  { min, max }: Bounds,
  feet: Vec3,
  across: number,
  below: number,
  above: number,
): boolean {
  return (
    feet.x >= min[0] - across &&
    feet.x <= max[0] + across &&
    feet.z >= min[2] - across &&
    feet.z <= max[2] + across &&
    feet.y - below <= max[1] &&
    feet.y + above >= min[1]
  )
}

/** Whether the thing is, or rides on, one that matches. */
export function ridesOn(logic: Logic, thing: Thing, matches: (carrier: Thing) => boolean): boolean {
  return matches(thing) || (thing.parent !== undefined && ridesOn(logic, logic.things[thing.parent], matches))
}
