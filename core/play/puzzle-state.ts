import type { VariableValue } from '../level/schema/logic.ts'
import type { Stance } from './baked.ts'

/** What can change about a thing. Its role adds fields of its own. */
export interface ThingState {
  absent: boolean
  /** Open, pressed, filled, solved or lit. A thing that cannot be turned on and off has none. */
  on?: boolean
  /** Of a required thing: it has been used, turned on, picked up or entered. No rule of play looks at it. */
  met?: boolean
}

/** A door or lift on its track. */
export interface Mover {
  /** The stop that it is at, or going to. */
  stop: number
  place: number
  /** Ticks left before one that always moves sets off again. */
  wait: number
}

/** A wire's delay, or a script's timer by name. */
export interface Timer {
  ticks: number
  fires: number | string
}

/** All that can change in a level, apart from the player's body. */
export interface PuzzleState {
  things: ThingState[]
  /** By track. */
  movers: Mover[]
  /** Sorted, and an item is there as often as it is held. */
  inventory: string[]
  /** In the order that the level declares them. */
  variables: VariableValue[]
  /** Soonest first. */
  timers: Timer[]
  /** With none, the player goes back to the spawn. */
  safePoint: Stance | null
  seed: number
  /** The one that is open, or -1. Time stands still until the player chooses. */
  dialogue: number
  objective: string
  /** In a game of many levels, this ends only the visit. */
  won: boolean
  /** The id of the goal that ended it, if that has a `leadsTo` or an `arriveAt`. */
  exit?: string
}

export function copyState(state: PuzzleState): PuzzleState {
  return {
    ...state,
    things: state.things.map((thing) => ({ ...thing })),
    movers: state.movers.map((mover) => ({ ...mover })),
    inventory: state.inventory.slice(),
    variables: state.variables.slice(),
    timers: state.timers.map((timer) => ({ ...timer })),
  }
}

/** From 0 up to 1. The generator is Mulberry32. */
export function nextRandom(state: Pick<PuzzleState, 'seed'>): number {
  const seed = (state.seed = (state.seed + 0x6d2b79f5) | 0)
  const stirred = Math.imul(seed ^ (seed >>> 15), seed | 1)
  const mixed = stirred ^ (stirred + Math.imul(stirred ^ (stirred >>> 7), stirred | 61))
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 0x100000000
}
