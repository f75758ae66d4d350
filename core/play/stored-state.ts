import type { Logic } from './baked.ts'
import { initialStateOf } from './initial-state.ts'
import type { PuzzleState, ThingState } from './puzzle-state.ts'

/** A puzzle's state as saved games and hashes have it. It survives JSON. */
export interface StoredState extends Omit<PuzzleState, 'things'> {
  /** By thing: all that is true or false of it, in one number. */
  flags: number[]
  /** By thing: the rest, by name. Absent if no thing has any. */
  values?: Values[]
}

type Values = Record<string, number | string>

/** The bit of each field in a saved game. Those that share one belong to different roles. */
const BITS: Record<string, number> = {
  on: 1,
  absent: 2,
  unlocked: 4,
  read: 4,
  told: 4,
  spent: 4,
  carried: 4,
  loaded: 8,
  occupied: 16,
  weighted: 32,
  met: 64,
}

export function storeState({ things, ...rest }: PuzzleState): StoredState {
  const values = things.map(valuesOf)
  const hasValues = values.some((own) => Object.keys(own).length > 0)
  return { flags: things.map(pack), ...(hasValues && { values }), ...copyRest(rest) }
}

export function loadState(logic: Logic, { flags, values, ...rest }: StoredState): PuzzleState {
  const things = logic.things.map((thing) =>
    unpack(flags[thing.number], values?.[thing.number], initialStateOf(thing)),
  )
  return { things, ...copyRest(rest) }
}

export function valuesOf(state: ThingState): Values {
  return Object.fromEntries<Values[string]>(Object.entries(state).filter(([field]) => !(field in BITS)))
}

function pack(state: ThingState): number {
  let flags = 0
  for (const field in state) if (field in BITS && state[field as keyof ThingState]) flags |= BITS[field]
  return flags
}

function unpack(flags: number, values: Values | undefined, state: ThingState): ThingState {
  for (const field in state)
    Reflect.set(state, field, field in BITS ? (flags & BITS[field]) !== 0 : values?.[field])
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
