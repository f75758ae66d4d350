import type { Bounds } from '../../geometry/bounds.ts'
import type { Transform } from '../../geometry/transform.ts'
import type { WayOut } from '../../level/game/destinations.ts'
import type { WireEvent } from '../../level/schema/logic.ts'
import type { FullRole, RoleType } from '../../level/schema/roles.ts'
import type { Arrangement } from '../arrangement.ts'
import type { BakedZone, Logic, Stance, Thing, Track } from '../baked.ts'
import type { Journey, PlayEvent } from '../events.ts'
import type { Mover } from '../puzzle-state.ts'
import type { Signal } from '../signal.ts'

export type ThingWith<T extends RoleType> = Thing & { role: Extract<FullRole, { type: T }> }
export type Way = Omit<Track, 'thing'>

/** The game as a role sees it. */
export interface Game {
  readonly logic: Logic
  readonly state: Arrangement
  readonly returnPoint: Stance
  journey: Journey | undefined
  find(id: string): Thing | undefined
  show(thing: Thing, shown: boolean): void
  /** The name of an item, as the player sees it. */
  nameOf(item: string): string
  count(item: string): number
  give(item: string): void
  take(item: string): void
  setSafePoint(at: Stance): void
  /** Ends the level. `exit` is the id of a goal that says where it leads. */
  win(exit?: string): void
  /** Tells wires and scripts. */
  signal(signal: Signal): void
  /** Tells the player. */
  emit(event: PlayEvent): void
  notice(text: string): void
}

/** What holds for every object of a role. Code outside `roles/` asks for these, and never for a role's name. */
export interface Traits {
  /**
   * How its shape meets the player. `solid` blocks the way, `volume` notices them inside it,
   * `loose` can be pointed at but walked through, and `none` is only for the designer.
   */
  body: 'solid' | 'volume' | 'loose' | 'none'
  /** Whether the player sees its shape. */
  seen: boolean
  /** What it tells wires and scripts, in a designer's words. The first is the usual one. */
  events: Partial<Record<WireEvent, string>>
  /** What only scripts are offered. */
  alsoTells?: ('on' | 'off' | 'enter' | 'leave')[]
  /** Entering it ends the walk: by a win, a return to the safe point, or a teleport. */
  ends?: 'win' | 'return' | 'teleport'
  /** It moves or vanishes by itself, so it is never static ground. */
  changes?: true
  /** It is meant to be ridden. */
  carries?: true
  /** The player can carry it, by the rules in `crates/`. Its thing has a `box`. */
  portable?: true
  /** It is meant to keep the player out until it is on. */
  bars?: true
  /** The player starts at it. */
  starts?: true
  /** It sets the safe point. */
  shelters?: true
  /** It makes holes in other shapes, and is no thing of its own. */
  cuts?: true
  /** What to call it in a sentence, if not by its name. */
  noun?: string
  /** It is there to be found, so it is a fault if the player cannot get to it. */
  sought?: true
  /** Looking at it is all the use that it has, so the player is never prompted. */
  passive?: true
  /** Turning it on and off works its light or sound, if it has one. */
  shines?: true
}

export const SOLID: Traits = { body: 'solid', seen: true, events: {} }
export const LOOSE: Traits = { body: 'loose', seen: true, events: {}, sought: true }
export const MARK: Traits = { body: 'none', seen: false, events: {} }
export const VOLUME: Traits = {
  body: 'volume',
  seen: false,
  events: { enter: 'is entered', leave: 'is left' },
}
export const USED = { use: 'is used' }

/** Of a role that moves its object along a track. */
export interface Motion<T extends Thing, S> {
  /** `bounds` are in the object's own space. */
  way(role: NonNullable<T['role']>, transform: Transform, bounds: Bounds): Way
  start(thing: T): Partial<Mover>
  /** With no stop, to the next. */
  send?(game: Game, thing: T, own: S, stop?: number): void
  cycles?(thing: T, own: S): boolean
  arrive?(game: Game, thing: T, mover: Mover): void
  /** Whether it answers to running into the player, and what it does then. */
  feels?(thing: T): boolean
  meet?(game: Game, thing: T, own: S): void
}

/**
 * A role: its traits, its own state `S`, and what it does. Wires and scripts hear of a use, an entering or a
 * leaving after the role has acted.
 */
export interface Behaviour<T extends Thing = Thing, S extends object = object> {
  traits: Traits
  /** The first version of the simulation that can play it, if that is not 1. */
  simulation?(role: NonNullable<T['role']>): number
  /** A state with `on` needs `turn`. Without them, turning the thing on and off shows and hides it. */
  start?(thing: T): S
  turn?(game: Game, thing: T, own: S, on: boolean): void
  motion?: Motion<T, S>

  /** What using it would do. Nothing if the role gives it no use now. */
  prompt?(this: void, game: Game, thing: T, own: S): string | undefined
  /** The same as a step of a walkthrough, such as "open gate with Brass key". */
  describeUse?(game: Pick<Game, 'nameOf'>, thing: T, own: S): string
  /** The item that a bare use would take from the inventory now. */
  wants?(thing: T, own: S): string | undefined
  use?(game: Game, thing: T, own: S): void
  enterCode?(game: Game, thing: T, own: S, code: string): void
  codeOf?(this: void, role: NonNullable<T['role']>): string
  /** Whether it waits for its code, and the player has had the chance to learn it. */
  isCodeKnown?(game: Game, thing: T, own: S): boolean

  /** Whether it starts as something that the player must find a way to open. */
  isLock?(thing: Pick<T, 'role'>): boolean

  /** Whether the top of its solid is a zone. */
  feelsFeet?(role: NonNullable<T['role']>): boolean
  /** Whether a crate on it counts. If so, `bear` is told again and again whether there is one. */
  feelsCrates?(role: NonNullable<T['role']>): boolean
  bear?(game: Game, thing: T, own: S, hasCrate: boolean): void
  /** `quietly` keeps it from wires and scripts. */
  enter?(game: Game, thing: T, own: S, zone: BakedZone): 'quietly' | void
  leave?(game: Game, thing: T, own: S, zone: BakedZone): 'quietly' | void
  /** With this, its volume is climbed, at so many m/s. */
  climbSpeed?(role: NonNullable<T['role']>): number
  /** The id of the object that it sends the player to. */
  leadsTo?(role: NonNullable<T['role']>): string
  /** Where it takes the player in a game of many levels. */
  wayOut?(role: NonNullable<T['role']>): WayOut
  /** In its own space. With this, each patch of its volume is a zone, and has a return point. */
  movedReturnPoints?(role: NonNullable<T['role']>): Stance[]
  returnPoint?(logic: Logic, thing: T): Stance | undefined

  /** How it is drawn apart from where it is, as a thrown switch leans. */
  gesture?(thing: T, own: S): Transform | undefined
  /** The item that lies on or in it. */
  holds?(thing: T, own: S): string | undefined
  /** The item that it is picked up as. */
  standsFor?(thing: T): string
}

/** Turns it on or off and, if that is a change, tells the player, the wires and the scripts. */
export function flip(game: Game, thing: Thing, own: { on: boolean }, on: boolean): void {
  if (own.on === on) return
  own.on = on
  game.emit({ type: 'turned', object: thing.id, on })
  game.signal({ when: on ? 'on' : 'off', from: thing.id })
}
