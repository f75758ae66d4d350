import { SPENT } from '../puzzle-state.ts'
import type { Behaviour, ThingWith } from './behaviour.ts'

export const note: Behaviour<ThingWith<'note'>> = {
  prompt: (_, { role }) => `Read ${role.title}`.trim(),
  use(puzzle, thing) {
    puzzle.mark(thing, SPENT)
    puzzle.emit({ type: 'read', title: thing.role.title, text: thing.role.text })
  },
}
