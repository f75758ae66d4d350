import type { Timer } from '../../play/puzzle-state.ts'
import type { Cause } from './causes.ts'
import type { Fact, Value, Values } from './facts.ts'
import type { Effect } from './watched-puzzle.ts'

/** The cases of one cause that are listed: this many, or as many as take this much work to run. */
const MOST_CASES = 1500
const MOST_WORK = 30_000

/** What a cause does for every mix of the values that `valuesOf` gives the facts it reads. Others stay as in `base`. */
export function casesOf(
  cause: Cause,
  base: Values,
  valuesOf: (fact: Fact) => Values,
): { cases: Effect[]; isWhole: boolean } {
  const values = base.slice()
  const cases: Effect[] = []
  let work = 0
  const visit = (decided: number): boolean => {
    if (cases.length >= MOST_CASES || work > MOST_WORK) return false
    const effect = cause.effectOn(values)
    cases.push(effect)
    work += effect.work
    for (let at = decided; at < effect.reads.length; at++) {
      const [fact, found] = [effect.reads[at], effect.found[at]]
      for (const value of valuesOf(fact)) {
        if (value === found) continue
        values[fact] = value
        if (!visit(at + 1)) return false
      }
      values[fact] = found
    }
    return true
  }
  return { cases, isWhole: visit(0) }
}

/** The value that a fact had, if the effect read it. */
export function foundBy({ reads, found }: Effect, fact: Fact): Value | undefined {
  return found[reads.indexOf(fact)]
}

/** Values in which a cause has this effect. */
export function valuesFor({ reads, found }: Effect, base: Values): Value[] {
  const values = base.slice()
  reads.forEach((fact, at) => (values[fact] = found[at]))
  return values
}

/** What counts in comparing effects. */
export interface Concern {
  fact(fact: Fact, value: Value): boolean
  timer(fires: Timer['fires']): boolean
}

/** Equal for effects that do the same to what is of concern, and empty for one that does nothing to it. */
export function summaryOf(effect: Effect, concern: Concern): string {
  const { writes, written, timers, journey, errors } = effect
  let summary = journey ? JSON.stringify(journey) : ''
  writes.forEach((fact, at) => {
    if (concern.fact(fact, written[at]) && foundBy(effect, fact) !== written[at])
      summary += ` ${fact}=${written[at]}`
  })
  for (const { fires, seconds } of timers) if (concern.timer(fires)) summary += ` ${fires} in ${seconds}`
  for (const { file, line } of errors) summary += ` ${file}:${line}`
  return summary
}
