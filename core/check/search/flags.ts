import type { PuzzleState } from '../../play/puzzle-state.ts'
import { storeState } from '../../play/stored-state.ts'

export const ON = 1
export const ABSENT = 2
export const SPENT = 4
export const LOADED = 8

const known = new WeakMap<PuzzleState, number[]>()

/** Of a state that will not change again. */
export function packed(state: PuzzleState): number[] {
  let flags = known.get(state)
  if (!flags) known.set(state, (flags = storeState(state).flags))
  return flags
}
