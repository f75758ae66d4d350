import { SPENT } from '../puzzle-state.ts'
import type { Behaviour, ThingWith } from './behaviour.ts'

export const story: Behaviour<ThingWith<'story'>> = {
  enter(puzzle, thing) {
    const { text, speaker } = thing.role
    if (!puzzle.has(thing, SPENT)) puzzle.emit({ type: 'say', text, speaker })
    puzzle.mark(thing, SPENT)
  },
}
