import { SPENT } from '../puzzle-state.ts'
import type { Puzzle } from '../puzzle.ts'
import { flip, type Behaviour, type ThingWith } from './behaviour.ts'

type Door = ThingWith<'door'>

export const door: Behaviour<Door> = {
  startsOn: ({ role }) => role.open,
  turn: swing,
  wants: (puzzle, thing) => (puzzle.isOn(thing) ? undefined : keyOf(puzzle, thing)),
  prompt(puzzle, thing) {
    const { byHand, closes } = thing.role
    const key = keyOf(puzzle, thing)
    if (!byHand) return undefined
    if (puzzle.isOn(thing)) return closes ? 'Close' : undefined
    if (!key) return 'Open'
    return puzzle.count(key) > 0 ? `Unlock with ${puzzle.nameOf(key)}` : 'Locked'
  },
  use(puzzle, thing) {
    const { byHand, closes, consumes } = thing.role
    if (!byHand) return
    if (puzzle.isOn(thing)) return swing(puzzle, thing, !closes)
    const key = keyOf(puzzle, thing)
    if (key) {
      if (puzzle.count(key) === 0) return puzzle.notice(`It is locked. It needs: ${puzzle.nameOf(key)}.`)
      if (consumes) puzzle.take(key)
      puzzle.mark(thing, SPENT)
    }
    swing(puzzle, thing, true)
  },
}

/** Once unlocked, it needs none. */
function keyOf(puzzle: Puzzle, thing: Door): string | undefined {
  return puzzle.has(thing, SPENT) ? undefined : thing.role.needs
}

function swing(puzzle: Puzzle, thing: Door, open: boolean): void {
  if (thing.track !== undefined) puzzle.state.movers[thing.track].stop = open ? 1 : 0
  flip(puzzle, thing, open)
}
