import { SPENT } from '../puzzle-state.ts'
import { flip, type Behaviour, type ThingWith } from './behaviour.ts'

export const lever: Behaviour<ThingWith<'switch'>> = {
  startsOn: ({ role }) => role.on,
  turn: flip,
  prompt(puzzle, thing) {
    if (!puzzle.has(thing, SPENT)) return puzzle.isOn(thing) ? 'Turn off' : 'Turn on'
  },
  use(puzzle, thing) {
    if (puzzle.has(thing, SPENT)) return
    puzzle.mark(thing, SPENT, thing.role.once)
    flip(puzzle, thing, !puzzle.isOn(thing))
  },
}
