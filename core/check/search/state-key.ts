import type { VariableValue } from '../../level/schema/logic.ts'
import type { PuzzleState } from '../../play/puzzle-state.ts'
import { SPENT, packed } from './flags.ts'
import { conditionsOf, largestNumberIn, rulesOf } from './rulebook.ts'
import type { WatchedPuzzle } from './watched-puzzle.ts'

/** Past every number in its scripts, a counter is told apart only by its remainder on dividing by this. */
const CYCLE = 12
/** Random numbers are followed for this many draws, and then taken to repeat. */
const DRAWS = 8

/** Keys that are equal for states which the search need not tell apart. They are coarser than the game's own. */
export class StateKeys {
  private readonly safePointMatters: boolean
  private readonly simplifiers: ((value: VariableValue) => VariableValue)[]
  /** By thing, the flags that can change what happens later. */
  private readonly telling: number[]

  constructor({ logic, watch }: WatchedPuzzle, safePointMatters: boolean) {
    const largest = largestNumberIn(logic) + 1
    const conditions = rulesOf(logic).flatMap(conditionsOf)
    const compared = new Set(conditions.flatMap((one) => (one.type === 'variable' ? one.variable : [])))
    const clues = new Set(logic.things.flatMap(({ role }) => (role?.type === 'code-lock' ? role.clue : [])))
    this.safePointMatters = safePointMatters
    this.telling = logic.things.map(({ id, role }) =>
      role?.type === 'story' || (role?.type === 'note' && !clues.has(id)) ? ~SPENT : ~0,
    )
    this.simplifiers = logic.variables.map(({ id }) => {
      const scripted = watch.facts.has(`variable:${id}`)
      if (!scripted && !compared.has(id)) return () => 0
      return (value) => {
        if (typeof value !== 'number' || Math.abs(value) <= largest) return value
        return Math.sign(value) * (largest + 1 + (scripted ? (Math.abs(value) - largest) % CYCLE : 0))
      }
    })
  }

  of(state: PuzzleState): string {
    const { movers, inventory } = state
    const flags = packed(state)
    let key = ''
    for (let thing = 0; thing < flags.length; thing += 3) {
      key += String.fromCharCode(
        this.flagsOf(flags, thing) |
          (this.flagsOf(flags, thing + 1) << 5) |
          (this.flagsOf(flags, thing + 2) << 10),
      )
    }
    for (const { stop, place } of movers) key += String.fromCharCode(stop, place >> 15, place & 0x7fff)
    return `${key}${this.ofRest(state)}${inventory.join('\0')}`
  }

  /** Of all but the flags, the movers and the inventory. Only the order of timers counts. */
  ofRest({ variables, timers, safePoint, seed, dialogue, won }: PuzzleState): string {
    const values = variables.map((value, number) => this.simplifiers[number](value))
    const place = this.safePointMatters ? safePoint?.position : undefined
    return JSON.stringify([
      values,
      timers.map(({ fires }) => fires),
      place,
      seed & (DRAWS - 1),
      dialogue,
      won,
    ])
  }

  areSameButForSafePoint(one: PuzzleState, other: PuzzleState): boolean {
    return one === other || this.of({ ...one, safePoint: other.safePoint }) === this.of(other)
  }

  private flagsOf(flags: number[], thing: number): number {
    return thing < flags.length ? flags[thing] & this.telling[thing] : 0
  }
}
