import type { Thing } from '../baked.ts'
import type { Puzzle } from '../puzzle.ts'
import { flip, type Behaviour, type ThingWith } from './behaviour.ts'

export const codeLock: Behaviour<ThingWith<'code-lock'>> = {
  turn: flip,
  prompt: (puzzle, thing) => (puzzle.isOn(thing) ? undefined : 'Enter code'),
  use(puzzle, thing) {
    if (puzzle.isOn(thing)) return
    puzzle.emit({ type: 'ask-code', object: thing.id, digits: /^\d+$/.test(thing.role.code) })
  },
}

/** Capitals, and spaces at either end, do not matter. */
export function tryCode(puzzle: Puzzle, thing: Thing, code: string): void {
  if (thing.role?.type !== 'code-lock') return
  const plain = (text: string): string => text.trim().toLowerCase()
  if (plain(code) === plain(thing.role.code)) flip(puzzle, thing, true)
  else puzzle.notice('That is not the code.')
}
