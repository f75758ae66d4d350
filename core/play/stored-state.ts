import type { Logic } from './baked.ts'
import { initialStateOf } from './initial-state.ts'
import type { PuzzleState, ThingState } from './puzzle-state.ts'

/** A puzzle's state as saved games and hashes have it, with each thing packed into one number. It survives JSON. */
export type StoredState = { flags: number[] } & Omit<PuzzleState, 'things'>

/** The bit of each field in a saved game. Those that share one belong to different roles. */
const BITS: Record<string, number> = {
  on: 1,
  absent: 2,
  unlocked: 4,
  read: 4,
  told: 4,
  spent: 4,
  loaded: 8,
  occupied: 16,
}

export function storeState({ things, ...rest }: PuzzleState): StoredState {
  return { flags: things.map(pack), ...copyRest(rest) }
}

export function loadState(logic: Logic, { flags, ...rest }: StoredState): PuzzleState {
  const things = logic.things.map((thing) => unpack(flags[thing.number], initialStateOf(thing)))
  return { things, ...copyRest(rest) }
}

function pack(state: ThingState): number {
  let flags = 0
  for (const field in state) if (state[field as keyof ThingState]) flags |= BITS[field]
  return flags
}

function unpack(flags: number, state: ThingState): ThingState {
  for (const field in state) state[field as keyof ThingState] = (flags & BITS[field]) !== 0
  return state
}

function copyRest(state: Omit<PuzzleState, 'things'>): Omit<PuzzleState, 'things'> {
  return {
    ...state,
    movers: state.movers.map((mover) => ({ ...mover })),
    inventory: state.inventory.slice(),
    variables: state.variables.slice(),
    timers: state.timers.map((timer) => ({ ...timer })),
  }
}
