import type { Behaviour, ThingWith } from './behaviour.ts'

export const goal: Behaviour<ThingWith<'goal'>> = {
  enter: (puzzle) => puzzle.win(),
}
