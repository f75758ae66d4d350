import type { FullRole, RoleType } from '../../level/schema/roles.ts'
import type { BakedZone, Thing } from '../baked.ts'
import { ON } from '../puzzle-state.ts'
import type { Puzzle } from '../puzzle.ts'

export type ThingWith<T extends RoleType> = Thing & { role: Extract<FullRole, { type: T }> }

/** What a role does. Wires and scripts hear of a use, an entering or a leaving after this has run. */
export interface Behaviour<T extends Thing = Thing> {
  startsOn?(thing: T): boolean
  /** Without it, turning the thing on and off shows and hides it. */
  turn?(puzzle: Puzzle, thing: T, on: boolean): void
  /** What using it would do. Nothing if the role gives it no use now. */
  prompt?(puzzle: Puzzle, thing: T): string | undefined
  /** The item that a bare use would take from the inventory now. */
  wants?(puzzle: Puzzle, thing: T): string | undefined
  use?(puzzle: Puzzle, thing: T): void
  /** `quietly` keeps it from wires and scripts. */
  enter?(puzzle: Puzzle, thing: T, zone: BakedZone): 'quietly' | void
  leave?(puzzle: Puzzle, thing: T, zone: BakedZone): 'quietly' | void
}

/** Turns it on or off and, if that is a change, tells the game, the wires and the scripts. */
export function flip(puzzle: Puzzle, thing: Thing, on: boolean): void {
  if (puzzle.has(thing, ON) === on) return
  puzzle.mark(thing, ON, on)
  puzzle.emit({ type: 'turned', object: thing.id, on })
  puzzle.signal({ when: on ? 'on' : 'off', from: thing.id })
}
