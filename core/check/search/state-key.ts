import type { VariableValue } from '../../level/schema/logic.ts'
import type { PuzzleState } from '../../play/puzzle-state.ts'
import { conditionsOf, largestNumberIn, rulesOf } from './rulebook.ts'
import type { WatchedPuzzle } from './watched-puzzle.ts'

/** Past every number in its scripts, a counter is told apart only by its remainder on dividing by this. */
const CYCLE = 12
/** Random numbers are followed for this many draws, and then taken to repeat. */
const DRAWS = 8

/** Makes keys that are equal for states which the search need not tell apart. */
export function stateKeyFor(
  puzzle: WatchedPuzzle,
  safePointMatters: boolean,
): (state: PuzzleState) => string {
  const { logic, watch } = puzzle
  const largest = largestNumberIn(logic) + 1
  const conditions = rulesOf(logic).flatMap(conditionsOf)
  const compared = new Set(conditions.flatMap((one) => (one.type === 'variable' ? one.variable : [])))

  const simplifiers = logic.variables.map(({ id }) => {
    const scripted = watch.facts.has(`variable:${id}`)
    if (!scripted && !compared.has(id)) return () => 0
    return (value: VariableValue): VariableValue => {
      if (typeof value !== 'number' || Math.abs(value) <= largest) return value
      const rest = scripted ? (Math.abs(value) - largest) % CYCLE : 0
      return Math.sign(value) * (largest + 1 + rest)
    }
  })

  return (state) =>
    puzzle.key({
      ...state,
      variables: state.variables.map((value, number) => simplifiers[number](value)),
      timers: state.timers.map(({ fires }) => ({ ticks: 0, fires })),
      safePoint: safePointMatters ? state.safePoint : null,
      seed: state.seed & (DRAWS - 1),
    })
}
