import { flip, type Behaviour, type ThingWith } from './behaviour.ts'

export const socket: Behaviour<ThingWith<'socket'>> = {
  startsOn: ({ role }) => role.filled,
  turn: flip,
  wants: (puzzle, thing) => (puzzle.isOn(thing) ? undefined : thing.role.takes),
  prompt(puzzle, thing) {
    const { takes, givesBack } = thing.role
    if (puzzle.isOn(thing)) return givesBack ? `Take ${puzzle.nameOf(takes)}` : undefined
    return puzzle.count(takes) > 0 ? `Put in ${puzzle.nameOf(takes)}` : 'Examine'
  },
  use(puzzle, thing) {
    const { takes, givesBack } = thing.role
    const filled = puzzle.isOn(thing)
    if (filled && !givesBack) return
    if (filled) puzzle.give(takes)
    else if (puzzle.count(takes) > 0) puzzle.take(takes)
    else return puzzle.notice('Something fits here.')
    flip(puzzle, thing, !filled)
  },
}
