import { perform } from './actions.ts'
import { isBlocked } from './crates/blocking.ts'
import { cratesOf } from './crates/crate.ts'
import { tendCrates } from './crates/falling.ts'
import type { Timer } from './puzzle-state.ts'
import type { Puzzle } from './puzzle.ts'
import { behaviourOf } from './roles/roles.ts'
import { advanceMover, wayToGo } from './tracks.ts'

/** Lets one tick pass: doors and lifts move, delays and timers run out, and crates fall. */
export function passTick(puzzle: Puzzle): void {
  const { logic, stage, state } = puzzle
  if (cratesOf(logic).length === 0) return passTicks(puzzle, 1, logic.tracks.keys())
  stage.arrange(state, true)
  passTicks(
    puzzle,
    1,
    [...logic.tracks.keys()].filter((track) => !isBlocked(stage, state, track)),
  )
  tendCrates(puzzle, true)
  puzzle.answer()
}

/** The same as this many ticks, for these tracks and every timer. Nothing may fall due before the last tick, and crates are left out. */
export function passTicks(puzzle: Puzzle, ticks: number, tracks: Iterable<number>): void {
  const { timers } = puzzle.state
  for (const track of tracks) runTrack(puzzle, track, ticks)
  for (const timer of timers) timer.ticks -= ticks
  puzzle.answer()
  // One at a time, since what one does may stop the next.
  while (timers.length > 0 && timers[0].ticks <= 0) fire(puzzle, timers.splice(0, 1)[0].fires)
}

/** Takes one track to its stop, with no time passing for anything else. */
export function finishTrack(puzzle: Puzzle, track: number): void {
  const ticks = Math.abs(wayToGo(puzzle.logic.tracks[track], puzzle.state.movers[track]))
  if (ticks > 0) runTrack(puzzle, track, ticks)
  puzzle.answer()
}

/** Whether it goes round and round by itself. */
export function isCycling(puzzle: Puzzle, track: number): boolean {
  const thing = puzzle.logic.things[puzzle.logic.tracks[track].thing]
  return behaviourOf(thing).motion?.cycles?.(thing, puzzle.stateOf(thing)) ?? false
}

/** What happens as a delay or timer runs out. */
export function fire(puzzle: Puzzle, fires: Timer['fires']): void {
  if (typeof fires === 'string') puzzle.signal({ when: 'timer', from: fires })
  else for (const action of puzzle.logic.wires[fires].do) perform(puzzle, action)
  puzzle.answer()
}

function runTrack(puzzle: Puzzle, number: number, ticks: number): void {
  const track = puzzle.logic.tracks[number]
  const mover = puzzle.state.movers[number]
  const thing = puzzle.logic.things[track.thing]
  if (wayToGo(track, mover) !== 0) {
    advanceMover(track, mover, ticks)
    if (wayToGo(track, mover) === 0) behaviourOf(thing).motion?.arrive?.(puzzle, thing, mover)
  } else if (isCycling(puzzle, number) && (mover.wait -= ticks) <= 0) {
    behaviourOf(thing).motion?.send?.(puzzle, thing, puzzle.stateOf(thing))
  }
}
