import { perform } from './actions.ts'
import type { Track } from './baked.ts'
import type { Puzzle } from './puzzle.ts'
import { arriveAtStop, isCycling, sendLift } from './roles/lift.ts'
import { ticksIn } from './ticks.ts'
import { advanceMover, wayToGo } from './tracks.ts'

const LONGEST_SETTLE = ticksIn(2 * 3600)
/** Arrivals and timers in one settling, past which the puzzle is taken never to rest. */
const MOST_HAPPENINGS = 1000

/** Lets one tick pass: doors and lifts move, and delays and timers run out. */
export function passTick(puzzle: Puzzle): void {
  pass(puzzle, 1)
}

/**
 * Lets time pass until no door, lift, delay or timer is under way, exactly as that many ticks would.
 * A lift that always moves goes on meanwhile, but is not waited for. It stops early where the game
 * would: at a win, a dialogue, or a journey to be made. Gives the ticks that passed.
 */
export function settle(puzzle: Puzzle, mostTicks = LONGEST_SETTLE): number {
  let passed = 0
  for (let n = 0; n < MOST_HAPPENINGS && passed < mostTicks && !isAtRest(puzzle) && !isHeld(puzzle); n++) {
    passed += passToNext(puzzle, mostTicks - passed)
  }
  return passed
}

/** Lets time pass up to the next arrival, departure or timer, or this many ticks. Gives the ticks that passed. */
export function passToNext(puzzle: Puzzle, mostTicks: number): number {
  const { logic, state } = puzzle
  const waits = logic.tracks.map((track, number) => {
    const mover = state.movers[number]
    return Math.abs(wayToGo(track, mover)) || (cycles(puzzle, track) ? Math.max(1, mover.wait) : Infinity)
  })
  const ticks = waits.reduce(
    (a, b) => Math.min(a, b),
    Math.min(mostTicks, state.timers.at(0)?.ticks ?? Infinity),
  )
  pass(puzzle, ticks)
  return ticks
}

/** Apart from lifts that always move. */
export function isAtRest(puzzle: Puzzle): boolean {
  const { logic, state } = puzzle
  const rests = (track: Track, number: number): boolean =>
    wayToGo(track, state.movers[number]) === 0 || cycles(puzzle, track)
  return state.timers.length === 0 && logic.tracks.every(rests)
}

function isHeld({ state, journey }: Puzzle): boolean {
  return state.won || state.dialogue >= 0 || journey !== undefined
}

function cycles(puzzle: Puzzle, track: Track): boolean {
  return isCycling(puzzle, puzzle.logic.things[track.thing])
}

/** Nothing may fall due before the last of these ticks. */
function pass(puzzle: Puzzle, ticks: number): void {
  const { logic, state } = puzzle
  logic.tracks.forEach((track, number) => {
    const mover = state.movers[number]
    const thing = logic.things[track.thing]
    if (wayToGo(track, mover) !== 0) {
      advanceMover(track, mover, ticks)
      if (wayToGo(track, mover) === 0) arriveAtStop(puzzle, thing, mover)
    } else if (isCycling(puzzle, thing) && (mover.wait -= ticks) <= 0) {
      sendLift(puzzle, thing)
    }
  })

  for (const timer of state.timers) timer.ticks -= ticks
  puzzle.answer()
  // One at a time, since what one does may stop the next.
  while (state.timers.length > 0 && state.timers[0].ticks <= 0) {
    const [{ fires }] = state.timers.splice(0, 1)
    if (typeof fires === 'string') puzzle.signal({ when: 'timer', from: fires })
    else for (const action of logic.wires[fires].do) perform(puzzle, action)
    puzzle.answer()
  }
}
