import type { Logic, Thing } from './baked.ts'
import { loseCarried } from './crates/falling.ts'
import type { MoveCause } from './events.ts'
import type { Puzzle } from './puzzle.ts'
import type { Traits } from './roles/behaviour.ts'
import { behaviourOf, traitsOf } from './roles/roles.ts'

// What the player's body does to the puzzle. The game and the checker both go through here.

/** What entering the zone does to a walk. */
export function endingOf({ zones, things }: Logic, zone: number): Traits['ends'] {
  return traitsOf(things[zones[zone].thing].role).ends
}

/** A step has taken the player from some zones to others. Both lists are in rising order. */
export function crossZones(
  puzzle: Pick<Puzzle, 'logic' | 'enter' | 'leave'>,
  before: readonly number[],
  now: readonly number[],
): void {
  const returns = (zone: number): boolean => endingOf(puzzle.logic, zone) === 'return'
  for (const zone of before) if (!now.includes(zone)) puzzle.leave(zone)
  for (const zone of now) if (!before.includes(zone) && !returns(zone)) puzzle.enter(zone)
  // Hazards come last, so that a safe patch reached in the same step counts, and they act on every step.
  for (const zone of now) if (returns(zone)) puzzle.enter(zone)
}

/**
 * The zones where the player is put are entered on the next step. A teleporter is not, or a pair would throw them
 * to and fro. Nor is a goal in a game of many levels, unless they were teleported into it.
 */
export function insideOnArrival(
  logic: Logic,
  before: readonly number[],
  touched: readonly number[],
  cause: MoveCause | 'entrance' = 'teleport',
): number[] {
  const sparesGoals = logic.inGame && cause !== 'teleport'
  const spared = touched.filter((zone) => {
    const ending = endingOf(logic, zone)
    return ending === 'teleport' || (ending === 'win' && sparesGoals)
  })
  return [...new Set([...before, ...spared])].sort((a, b) => a - b)
}

export function fallOut(puzzle: Puzzle): void {
  loseCarried(puzzle)
  puzzle.journey ??= { cause: 'fell', to: puzzle.returnPoint }
}

/** A thing that moves has run into the player. */
export function meet(puzzle: Puzzle, thing: Thing): void {
  behaviourOf(thing).motion?.meet?.(puzzle, thing, puzzle.stateOf(thing))
  puzzle.answer()
}
