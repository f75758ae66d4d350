import type { Budget } from '../budget.ts'
import { casesOf, foundBy, summaryOf, valuesFor, type Concern } from './cases.ts'
import type { Cause } from './causes.ts'
import type { Fact, Facts, Value } from './facts.ts'
import type { Fold, Footprints } from './footprints.ts'
import type { Influence } from './influence.ts'
import type { Effect } from './watched-puzzle.ts'

/** What following a counter showed. */
export interface Counter extends Fold {
  /**
   * `exact`: it has no more values than were followed. `quiet`: its later values do what earlier ones did.
   * `random`: it is taken to start again. `unsettled`: its later values may do anything.
   */
  kind: 'exact' | 'quiet' | 'random' | 'unsettled'
  followed: number
  /** A case for each different thing that was seen to happen. */
  effects: [Cause, Effect][]
  /** How many facts were known to matter. With more, it has to be followed again. */
  influences: number
}

interface Knowledge {
  facts: Facts
  footprints: Footprints
  influence: Influence
  budget: Budget
}

/** Values followed in each direction that a counter goes, and how many of the last must make no difference. */
const FOLLOWED = 1100
const QUIET = 500
const LONGEST_PERIOD = 120
/** Far values that are tried, as multiples of the last that was followed, and of a thousand. */
const FAR = [2, 5, 10, 100, 1000, 1_000_000]
const MOST_EFFECTS = 200
const DRAWS_FOLLOWED = 64
const DRAWS_KEPT = 16
/** Repeats of one cause after which its counter is taken to run freely. */
const REPEATS = 30

/** Whether doing one thing over and over keeps giving the fact new values. */
export function runsFreely(
  { facts, footprints }: Pick<Knowledge, 'facts' | 'footprints'>,
  fact: Fact,
): boolean {
  return footprints.readersOf(fact).some((cause) => {
    const changes = (effect: Effect): boolean => effect.writes.includes(fact) && effect.reads.includes(fact)
    const first = footprints.of.get(cause)?.cases.find(changes)
    if (!first) return false
    const values = valuesFor(first, facts.initial)
    const seen = new Set<Value>()
    for (let repeat = 0; repeat < 2 * REPEATS; repeat++) {
      const { writes, written } = cause.effectOn(values)
      writes.forEach((one, at) => (values[one] = written[at]))
      seen.add(values[fact])
    }
    return seen.size >= REPEATS
  })
}

/** Runs all that reads a counter on value after value, to see from where on they are alike. */
export function followCounter(knowledge: Knowledge, fact: Fact, brought: Iterable<Value> = []): Counter {
  const { facts, footprints, influence, budget } = knowledge
  const start = facts.initial[fact]
  const isRandom = fact === facts.seed
  const trial = new Trial(knowledge, fact)
  const values = new Set([start, ...brought])
  const directions = new Set<number>()
  const results = new Map<Value, Result>()
  for (const value of values) {
    if (
      results.size >= (isRandom ? DRAWS_FOLLOWED : FOLLOWED * Math.max(1, directions.size)) ||
      budget.isSpent
    )
      break
    const result = trial.on(value)
    results.set(value, result)
    for (const next of result.next) {
      values.add(next)
      if (typeof next === 'number' && next !== start) directions.add(Math.sign(next - Number(start)))
    }
  }

  const all = [...results.keys()]
  const counter = (kind: Counter['kind'], of: Fold['of']): Counter => {
    const effects = trial.effects.slice(0, MOST_EFFECTS)
    return { kind, of, followed: all.length, effects, influences: influence.facts.size }
  }
  const within = (kept: Value[], beyond: Fold['of']): Fold['of'] => {
    const set = new Set(kept)
    return (value) => (set.has(value) ? value : beyond(value))
  }
  const isIdle =
    trial.isWhole && all.every((value) => results.get(value)?.others === results.get(start)?.others)
  // Two counters may do together what neither does with the other held small.
  const hasPartner = trial.readers.some((cause) =>
    facts.variables.some(
      (other) =>
        other !== fact && footprints.unlisted.has(other) && footprints.of.get(cause)?.reads.has(other),
    ),
  )
  if (isRandom)
    return isIdle
      ? counter('quiet', () => start)
      : counter(
          'random',
          within(all.slice(0, DRAWS_KEPT), () => start),
        )
  if (values.size === results.size)
    return counter('exact', isIdle && !hasPartner ? () => start : (value) => value)
  if (typeof start !== 'number')
    return isIdle
      ? counter('quiet', () => start)
      : counter(
          'unsettled',
          within(all, () => undefined),
        )

  // A counter that is set back below its start does not run on that way.
  const runsOn = (direction: number): boolean =>
    [...values].some((value) => !results.has(value) && (Number(value) - start) * direction > 0)
  const tails = [...directions].filter(runsOn).map((direction) => {
    const run = all.map(Number).filter((value) => (value - start) * direction >= 0)
    return tailOf(
      trial,
      run.sort((a, b) => (a - b) * direction),
      results,
      namedValues(facts, fact),
    )
  })
  if (tails.some((tail) => !tail) || !trial.isWhole)
    return counter(
      'unsettled',
      within(all, () => undefined),
    )
  if (isIdle && !hasPartner && tails.every((tail) => tail?.period === 1)) return counter('quiet', () => start)
  return counter('quiet', (value) => {
    const tail = tails.find((one) => one && (Number(value) - start) * one.step > 0)
    if (!tail) return value
    // One that only ever counts on can be cut short where it goes quiet. One that comes back would come back too soon.
    const from = tail.isOneWay && !hasPartner ? tail.quietFrom : tail.last - (tail.period - 1) * tail.step
    const steps = Math.round((Number(value) - from) / tail.step)
    return steps < 0 ? value : Number((from + (steps % tail.period) * tail.step).toPrecision(12))
  })
}

/** What all its readers do with one value. */
interface Result {
  others: string
  /** What they do to the counter itself: steps by some amount, or sets it. */
  own: string
  next: Value[]
}

class Trial {
  readonly readers: Cause[]
  readonly effects: [Cause, Effect][] = []
  isWhole = true
  private readonly knowledge: Knowledge
  private readonly fact: Fact
  private readonly concern: Concern
  private readonly seen = new Set<string>()

  constructor(knowledge: Knowledge, fact: Fact) {
    const { footprints, influence } = knowledge
    this.knowledge = knowledge
    this.fact = fact
    this.readers = footprints.readersOf(fact)
    this.concern = {
      // What a new value would set off is not known yet.
      fact: (one, value) =>
        one !== fact &&
        (influence.fact(one) || (!footprints.unlisted.has(one) && !footprints.values[one].includes(value))),
      timer: (fires) =>
        influence.timer(fires) || ![...footprints.of.values()].some(({ timers }) => timers.has(fires)),
    }
  }

  on(value: Value): Result {
    const { fact, knowledge } = this
    const { facts, footprints } = knowledge
    const base = facts.initial.with(fact, value)
    const result: Result = { others: '', own: '', next: [] }
    const valuesOf = (one: Fact): Value[] =>
      one === fact ? [] : footprints.values[one].slice(0, footprints.unlisted.has(one) ? 2 : undefined)
    for (const cause of this.readers) {
      const { cases, isWhole } = casesOf(cause, base, valuesOf)
      this.isWhole &&= isWhole
      const summaries = new Set<string>()
      const steps = new Set<string>()
      for (const effect of cases) {
        const summary = summaryOf(effect, this.concern)
        const when = effect.reads.flatMap((one, at) =>
          one !== fact && knowledge.influence.fact(one) ? `${one}:${effect.found[at]}` : [],
        )
        if (summary !== '') summaries.add(`${when.join()}${summary}`)
        const key = `${cause.key} ${effect.reads.join()} ${summary}`
        if (!this.seen.has(key)) this.effects.push([cause, effect])
        this.seen.add(key)
        const written = effect.written[effect.writes.indexOf(fact)] as Value | undefined
        if (written === undefined || written === foundBy(effect, fact)) continue
        result.next.push(written)
        const step = Number(written) - Number(value)
        steps.add(
          Math.abs(step) <= Math.abs(Number(value)) / 2 ? `by ${step.toPrecision(6)}` : `to ${written}`,
        )
      }
      result.others += `${[...summaries].sort().join()};`
      result.own += `${[...steps].sort().join()};`
    }
    return result
  }
}

interface Tail {
  step: number
  period: number
  quietFrom: number
  last: number
  isOneWay: boolean
}

/** How a run of values, which goes away from the start, ends in repeating itself. Nothing if it does not. */
function tailOf(trial: Trial, run: number[], results: Map<Value, Result>, named: number[]): Tail | undefined {
  const last = run[run.length - 1]
  const summaries = run.map((value) => `${results.get(value)?.others} ${results.get(value)?.own}`)
  const step = Number(((run.at(-QUIET + 1) ?? 0) - (run.at(-QUIET) ?? 0)).toPrecision(6))
  if (run.length <= QUIET + LONGEST_PERIOD) return undefined
  for (let period = 1; period <= LONGEST_PERIOD; period++) {
    const from =
      summaries.findLastIndex(
        (summary, at) => at + period < run.length && summary !== summaries[at + period],
      ) + 1
    if (run.length - from < QUIET) continue
    const isAlike = (far: number): boolean => {
      const steps = Math.round((far - run[from]) / step)
      const { others, own } = trial.on(period === 1 ? far : run[from] + steps * step)
      return steps < 0 || `${others} ${own}` === summaries[from + (steps % period)]
    }
    const beyond = named
      .flatMap((value) => [value - step, value, value + step])
      .filter((value) => (value - last) * step > 0)
    if (
      ![...FAR.flatMap((times) => [last * times, Math.sign(step) * 1000 * times]), ...beyond].every(isAlike)
    )
      return undefined
    const comesBack = run.slice(from, from + period).some((value) => hasStepAgainst(results.get(value), step))
    return { step, period, quietFrom: run[from], last, isOneWay: !comesBack }
  }
  return undefined
}

function hasStepAgainst(result: Result | undefined, step: number): boolean {
  return (result?.own.split(/[;,]/) ?? []).some(
    (own) => own.startsWith('by ') && Number(own.slice(3)) * step < 0,
  )
}

/** Those that wires and dialogues compare the variable with. */
function namedValues({ logic, owners }: Facts, fact: Fact): number[] {
  const owner = owners[fact]
  const conditions = [...logic.wires, ...logic.dialogues.flatMap(({ choices }) => choices)].flatMap(
    ({ allOf, anyOf }) => [...allOf, ...anyOf],
  )
  return conditions.flatMap((one) =>
    one.type === 'variable' && 'variable' in owner && one.variable === owner.variable
      ? Number(one.value)
      : [],
  )
}
