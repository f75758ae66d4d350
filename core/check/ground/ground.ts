import type { Triple, Vec3 } from '../../geometry/vec3.ts'
import type { Arrangement } from '../../play/arrangement.ts'
import type { Thing } from '../../play/baked.ts'
import type { Layout } from './layouts.ts'

/** Somewhere that the player can stand. */
export type Place = number
/** A move that was simulated, from one place to another or to an ending. */
export type Edge = number

/** No place, or no edge. */
export const NONE = -1
// Ways for a move to end other than at a place.
export const FELL = -2
/** A goal, a hazard or a teleporter took the player. */
export const TAKEN = -3
export const STUCK = -4

/** What happens along an edge. */
export interface Trip {
  /** `NONE` if the player was put there. */
  from: Place
  /** A place, or an ending. */
  to: number
  /** The zones that the player is in at the start, and after each change. */
  zones: readonly (readonly number[])[]
}

/** How the zones treat the player in some puzzle state. */
export interface Access {
  key: string
  /** By zone: whether going in and out of it changes nothing. */
  passable: readonly boolean[]
  /** By zone, where a teleporter that does nothing else leaves the player. */
  portals: ReadonlyMap<number, Place>
}

/** Moves out of a region that cross the same zones, and end the same way or in the same region. */
export interface Exit {
  /** Those in one list also end on one island, so any of them stands for the rest. */
  edges: (readonly Edge[])[]
}

/** Places that can all reach each other, without changing the puzzle. */
export interface Region {
  readonly number: number
  readonly layout: Layout
  readonly access: Access
  /** A place on its largest island. */
  readonly main: Place
  readonly exits: readonly Exit[]
  /** False if a limit kept it, or what lies beyond it, from being explored. */
  readonly isExplored: boolean
  has(place: Place): boolean
}

/** A place from which a thing is within reach and in sight: standing, or else at the top of a jump. */
export interface Site {
  place: Place
  jump: boolean
}

/** Where the body can go. It is all that the puzzle search knows of geometry. */
export interface Ground {
  layoutOf(arrangement: Arrangement): Layout
  /** It explores as much as it needs to. */
  regionAt(place: Place, layout: Layout, access: Access): Promise<Region>
  /** One on each island, the best first, or else all. An island's places are alike in all but the time to cross it. */
  placesIn(region: Region, which: 'each island' | 'all'): Place[]
  sitesIn(region: Region, thing: Thing, which: 'best' | 'each island' | 'all'): Site[]
  /** Of a region that is only a spot or two at the edge of a floor, the region of that floor. */
  floorBeside(region: Region): Promise<Region | undefined>
  /** Whether all the ground worth the name in one region is also in the other. */
  covers(region: Region, smaller: Region): boolean
  feetAt(place: Place): Vec3
  zonesAt(place: Place): readonly number[]
  tripOf(edge: Edge): Trip
  /** From being put there to standing somewhere. */
  arrive(position: Readonly<Triple>, layout: Layout): Edge
  /** Standing still while one layout turns into another. It is `NONE` if that does nothing to the player. */
  ride(place: Place, before: Layout, after: Layout): Edge
}
