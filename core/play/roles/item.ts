import type { Behaviour, ThingWith } from './behaviour.ts'

export const item: Behaviour<ThingWith<'item'>> = {
  prompt: (puzzle, { role }) => `Take ${puzzle.nameOf(role.item)}`.trim(),
  use(puzzle, thing) {
    puzzle.show(thing, false)
    puzzle.give(thing.role.item)
    puzzle.signal({ when: 'pickup', from: thing.id, item: thing.role.item })
  },
}
