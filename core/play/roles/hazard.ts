import type { Behaviour, ThingWith } from './behaviour.ts'

export const hazard: Behaviour<ThingWith<'hazard'>> = {
  enter(puzzle) {
    puzzle.journey = { cause: 'hazard', to: puzzle.returnPoint }
  },
}
