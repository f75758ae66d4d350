import { LOADED, OCCUPIED } from '../puzzle-state.ts'
import type { Puzzle } from '../puzzle.ts'
import { flip, type Behaviour, type ThingWith } from './behaviour.ts'

type Plate = ThingWith<'plate'>

export const plate: Behaviour<Plate> = {
  turn: flip,
  enter: (puzzle, thing) => weigh(puzzle, thing, OCCUPIED, true),
  leave: (puzzle, thing) => weigh(puzzle, thing, OCCUPIED, false),
  wants: (puzzle, thing) => (puzzle.has(thing, LOADED) ? undefined : thing.role.takes),
  prompt(puzzle, thing) {
    const { takes } = thing.role
    if (!takes) return undefined
    if (puzzle.has(thing, LOADED)) return `Take ${puzzle.nameOf(takes)}`
    return puzzle.count(takes) > 0 ? `Put down ${puzzle.nameOf(takes)}` : undefined
  },
  use(puzzle, thing) {
    const { takes } = thing.role
    const loaded = puzzle.has(thing, LOADED)
    if (!takes || (!loaded && puzzle.count(takes) === 0)) return
    if (loaded) puzzle.give(takes)
    else puzzle.take(takes)
    weigh(puzzle, thing, LOADED, !loaded)
  },
}

function weigh(puzzle: Puzzle, thing: Plate, weight: number, on: boolean): void {
  puzzle.mark(thing, weight, on)
  flip(puzzle, thing, puzzle.has(thing, LOADED | OCCUPIED))
}
