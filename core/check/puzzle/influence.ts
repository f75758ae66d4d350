import type { Timer } from '../../play/puzzle-state.ts'
import { summaryOf, valuesFor, type Concern } from './cases.ts'
import type { Cause, Causes } from './causes.ts'
import type { Fact, Facts } from './facts.ts'
import type { Footprint, Footprints } from './footprints.ts'
import type { Effect } from './watched-puzzle.ts'

/** The facts and timers that can make a difference to some others, to a journey or to a script's failing. */
export interface Influence extends Concern {
  facts: Set<Fact>
  fact(fact: Fact): boolean
}

/**
 * The cone of influence of the `roots`. A lamp is outside it, and so is the switch that works only that lamp.
 * With `doubting`, all that a cause reads is inside unless every case of it has been run.
 */
export function coneOfInfluence(
  { facts, causes, footprints }: { facts: Facts; causes: Causes; footprints: Footprints },
  roots: Iterable<Fact>,
  doubting: boolean,
): Influence {
  const inside = new Set(roots)
  const timers = new Set<Timer['fires']>()
  const cone: Influence = {
    facts: inside,
    fact: (fact) => inside.has(fact),
    timer: (fires) => timers.has(fires),
  }
  const started = new Set([...footprints.of.values()].flatMap((footprint) => [...footprint.timers]))
  const isDoubted = (cause: Cause): boolean => doubting && !footprints.isClosed(cause)

  function widen(cause: Cause, { cases, reads }: Footprint): void {
    const outside = new Set([...reads].filter((fact) => !inside.has(fact) && footprints.varies(fact)))
    if (isDoubted(cause)) for (const fact of outside) inside.add(fact)
    if (isDoubted(cause) || outside.size === 0) return
    const summaries = new Map<Effect, string>()
    const summary = (effect: Effect): string => {
      if (!summaries.has(effect)) summaries.set(effect, summaryOf(effect, cone))
      return summaries.get(effect) ?? ''
    }
    if (cases.every((effect) => summary(effect) === '')) return
    for (const effect of cases) {
      const values = valuesFor(effect, facts.initial)
      effect.reads.forEach((fact, at) => {
        if (!outside.has(fact)) return
        const [first, second] = footprints.values[fact]
        values[fact] = effect.found[at] === first ? (second ?? first) : first
        if (summary(cause.effectOn(values)) !== summary(effect) && outside.delete(fact)) inside.add(fact)
        values[fact] = effect.found[at]
      })
    }
  }

  for (let size = -1; size !== inside.size + timers.size;) {
    size = inside.size + timers.size
    for (const fires of started) {
      const cause = causes.timer(fires)
      if (
        isDoubted(cause) ||
        footprints.of.get(cause)?.cases.some((effect) => summaryOf(effect, cone) !== '')
      )
        timers.add(fires)
    }
    for (const [cause, footprint] of footprints.of) if (cause !== causes.start) widen(cause, footprint)
  }
  return cone
}
