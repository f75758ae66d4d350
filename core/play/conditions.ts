import type { FullCondition, FullWire } from '../level/schema/logic.ts'
import type { Performer } from './actions.ts'
import { stopOf } from './arrangement.ts'

/** An empty `anyOf` asks for nothing. */
export function allows(puzzle: Performer, { allOf, anyOf }: Pick<FullWire, 'allOf' | 'anyOf'>): boolean {
  const met = (condition: FullCondition): boolean => holds(puzzle, condition)
  return allOf.every(met) && (anyOf.length === 0 || anyOf.some(met))
}

/** One that names a missing object or variable never holds. */
function holds(puzzle: Performer, condition: FullCondition): boolean {
  switch (condition.type) {
    case 'has':
      return puzzle.count(condition.item) > 0
    case 'lacks':
      return puzzle.count(condition.item) === 0
    case 'is-on':
    case 'is-off': {
      const thing = puzzle.find(condition.object)
      return thing !== undefined && puzzle.isOn(thing) === (condition.type === 'is-on')
    }
    case 'is-at': {
      const thing = puzzle.find(condition.object)
      return thing !== undefined && stopOf(puzzle.logic, puzzle.state, thing) === condition.stop
    }
    case 'variable': {
      const { is, value } = condition
      const now = puzzle.variable(condition.variable)
      if (now === undefined) return false
      if (is === 'equal' || is === 'unequal') return (now === value) === (is === 'equal')
      return is === 'below' ? Number(now) < Number(value) : Number(now) > Number(value)
    }
  }
}
