import { destinationOf, type Destination } from '../../level/game/destinations.ts'
import type { VariableValue } from '../../level/schema/logic.ts'
import { arrivalAt } from '../arrangement.ts'
import type { Logic, Stance } from '../baked.ts'
import { loseCarried } from '../crates/falling.ts'
import { initialState } from '../initial-state.ts'
import { copyState, type PuzzleState } from '../puzzle-state.ts'
import type { Puzzle } from '../puzzle.ts'
import { behaviourOf } from '../roles/roles.ts'

// The rules of going from one level to another. They need no body, so the game and the checker both go through here.

/** What goes with the player from level to level. It survives JSON, and equal ones give equal text. */
export interface Carried {
  /** Sorted, and an item is there as often as it is held. */
  inventory: string[]
  /** In order of id: those of every level that has been left. */
  variables: { id: string; value: VariableValue }[]
}

export const NOTHING_CARRIED: Carried = { inventory: [], variables: [] }

/** Where the player goes from a state that is `won`, of the level at `from` in the game's `paths`. */
export function destinationFrom(
  paths: readonly string[],
  from: number,
  logic: Logic,
  { exit }: Pick<PuzzleState, 'exit'>,
): Destination {
  const goal = exit === undefined ? undefined : logic.things.find(({ id }) => id === exit)
  return destinationOf(paths, from, goal?.role && behaviourOf(goal).wayOut?.(goal.role))
}

/** Takes the player out of a level that is `won`: they step out of the zones that they are in, and a crate stays. */
export function leaveLevel(puzzle: Puzzle, inside: readonly number[]): void {
  loseCarried(puzzle)
  for (const zone of inside) puzzle.leave(zone)
  puzzle.state.dialogue = -1
  puzzle.journey = undefined
}

/** A variable that was `brought` passes through untouched if the level does not declare it, or gives it another type. */
export function carriedOut(
  logic: Logic,
  state: Pick<PuzzleState, 'inventory' | 'variables'>,
  brought: Carried,
): Carried {
  const values = new Map(brought.variables.map(({ id, value }) => [id, value]))
  logic.variables.forEach(({ id, value }, number) => {
    if (typeof (values.get(id) ?? value) === typeof value) values.set(id, state.variables[number])
  })
  const variables = [...values].map(([id, value]) => ({ id, value }))
  return { inventory: state.inventory.slice(), variables: variables.sort((a, b) => (a.id < b.id ? -1 : 1)) }
}

/**
 * The state of a level as the player comes in at the object `at`, or at the spawn. They then stand at the puzzle's
 * `returnPoint`. If it was never `left`, the puzzle's `begin` comes next.
 */
export function stateOnEntering(
  logic: Logic,
  left: Readonly<PuzzleState> | undefined,
  carried: Carried,
  at?: string,
): PuzzleState {
  const state = left ? copyState(left) : initialState(logic)
  const values = new Map(carried.variables.map(({ id, value }) => [id, value]))
  logic.variables.forEach(({ id, value }, number) => {
    const brought = values.get(id)
    if (brought !== undefined && typeof brought === typeof value) state.variables[number] = brought
  })
  state.inventory = carried.inventory.slice()
  state.safePoint = entranceOf(logic, state, at)
  state.won = false
  delete state.exit
  return state
}

function entranceOf(logic: Logic, state: PuzzleState, at: string | undefined): Stance | null {
  const thing = at === undefined ? undefined : logic.things.find(({ id }) => id === at)
  return thing ? arrivalAt(logic, state, thing) : null
}
