import type { Thing } from '../baked.ts'
import { ON, type Mover } from '../puzzle-state.ts'
import type { Puzzle } from '../puzzle.ts'
import { ticksIn } from '../ticks.ts'
import { wayToGo } from '../tracks.ts'
import type { Behaviour, ThingWith } from './behaviour.ts'

/** One that always moves is on while it runs. Any other is on when sent from stop 0, and turning it on sends it to the last. */
export const lift: Behaviour<ThingWith<'lift'>> = {
  startsOn: ({ role }) => role.moves === 'always',
  turn(puzzle, thing, on) {
    if (thing.role.moves === 'always') puzzle.mark(thing, ON, on)
    else sendLift(puzzle, thing, on ? thing.role.stops.length : 0)
  },
  prompt: (puzzle, thing) => (answersHand(puzzle, thing) ? 'Start the lift' : undefined),
  use(puzzle, thing) {
    if (answersHand(puzzle, thing)) sendLift(puzzle, thing)
  },
}

function answersHand({ logic, state }: Puzzle, { role, track }: ThingWith<'lift'>): boolean {
  return (
    role.moves === 'when-used' &&
    track !== undefined &&
    wayToGo(logic.tracks[track], state.movers[track]) === 0
  )
}

/** With no stop, to the next. */
export function sendLift(puzzle: Puzzle, thing: Thing, stop?: number): void {
  const { role, track } = thing
  if (role?.type !== 'lift' || track === undefined) return
  const mover = puzzle.state.movers[track]
  mover.stop = Math.min(stop ?? (mover.stop + 1) % (role.stops.length + 1), role.stops.length)
  mover.wait = 0
  if (role.moves !== 'always') puzzle.mark(thing, ON, mover.stop > 0)
}

export function isCycling(puzzle: Puzzle, thing: Thing): boolean {
  return thing.role?.type === 'lift' && thing.role.moves === 'always' && puzzle.has(thing, ON)
}

export function arriveAtStop(puzzle: Puzzle, { id, role }: Thing, mover: Mover): void {
  if (role?.type !== 'lift') return
  if (role.moves === 'always') mover.wait = Math.max(1, ticksIn(role.pause))
  puzzle.signal({ when: 'arrive', from: id, stop: mover.stop })
}
