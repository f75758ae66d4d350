import { OCCUPIED, SPENT } from '../puzzle-state.ts'
import type { Behaviour, ThingWith } from './behaviour.ts'

export const trigger: Behaviour<ThingWith<'trigger'>> = {
  enter(puzzle, thing) {
    if (puzzle.has(thing, SPENT)) return 'quietly'
    if (thing.role.once) puzzle.mark(thing, SPENT | OCCUPIED)
  },
  leave(puzzle, thing) {
    if (thing.role.once && !puzzle.has(thing, OCCUPIED)) return 'quietly'
    puzzle.mark(thing, OCCUPIED, false)
  },
}
