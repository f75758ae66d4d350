import { arrivalAt } from '../stage.ts'
import type { Behaviour, ThingWith } from './behaviour.ts'

export const teleporter: Behaviour<ThingWith<'teleporter'>> = {
  enter(puzzle, { role }) {
    const end = puzzle.find(role.to)
    if (end) puzzle.journey ??= { cause: 'teleport', to: arrivalAt(puzzle.logic, puzzle.state, end) }
  },
}
