import type { ScriptFault, Stance } from '../../play/baked.ts'
import type { Journey } from '../../play/events.ts'
import type { Timer } from '../../play/puzzle-state.ts'
import type { Cause } from './causes.ts'
import { stanceValue, type Fact, type Facts, type Value, type Values } from './facts.ts'
import type { Knowledge } from './knowledge.ts'
import type { Effect } from './watched-puzzle.ts'

/** Something that goes on for ever, or for very long. It is taken to stand still until the player waits for it. */
export type Parked = { timer: Timer['fires']; repeats: boolean } | { track: number }

/** The puzzle at one instant. A fact that is not tracked keeps its first value. */
export interface Moment {
  values: Values
  timers: readonly Timer[]
  parked: readonly Parked[]
}

/** What a cause did. If it changed nothing, `moment` is the very one that it was given. */
export interface Change {
  moment: Moment
  journey?: Journey
  errors: readonly ScriptFault[]
  /** Whether a script asked where the player stands or looks. */
  askedForPlayer: boolean
  /** A counter that went past what was followed. */
  beyond?: Fact
}

/** The game's rules as a function from one moment to the next. */
export class Model {
  readonly knowledge: Knowledge
  readonly facts: Facts
  /** While set, it gains each fact that is read or written. */
  touched: Set<Fact> | undefined

  constructor(knowledge: Knowledge) {
    this.knowledge = knowledge
    this.facts = knowledge.facts
  }

  get beforeStart(): Moment {
    return { values: this.facts.initial, timers: [], parked: [] }
  }

  /** `stance` is asked for only if a script wants it. */
  apply(moment: Moment, cause: Cause, stance?: () => Stance): Change {
    let effect = cause.effectOn(moment.values)
    if (stance && effect.reads.includes(this.facts.player))
      effect = cause.effectOn(this.withPlayer(moment.values, stance()))
    this.knowledge.notice(cause.parts, effect)
    return this.changeBy(moment, effect, this.timersAfter(moment, effect))
  }

  /** The same, for a moment that the player may never bring about. Nothing is learnt from it. */
  suppose(moment: Moment, cause: Cause): Change {
    const effect = cause.effectOn(moment.values)
    return this.changeBy(moment, effect, this.timersAfter(moment, effect))
  }

  /** Runs the game's code on a moment, timers and all. `causes` are those that it sets off. */
  run(moment: Moment, causes: Cause[], stance: Stance | undefined, act: () => void): Change {
    const { knowledge } = this
    const timers = moment.timers.map((timer) => ({ ...timer }))
    const effect = knowledge.puzzle.run(
      stance ? this.withPlayer(moment.values, stance) : moment.values,
      timers,
      act,
    )
    knowledge.budget.spent += effect.work
    knowledge.notice(causes, effect)
    return this.changeBy(
      moment,
      effect,
      timers.filter(({ fires }) => knowledge.tracked.timer(fires)),
    )
  }

  isIdle(moment: Moment, { moment: after, journey, errors, askedForPlayer, beyond }: Change): boolean {
    return after === moment && !journey && errors.length === 0 && !askedForPlayer && beyond === undefined
  }

  /** Equal for two wins that come to the same: for what was required, and for the rest of a game. */
  endingKeyOf(moment: Moment): string {
    const { facts } = this
    const { values } = moment
    const { exported, isRevisited } = this.knowledge.sharing
    if (isRevisited) return keyAtAnyTime(facts, moment)
    return JSON.stringify([facts.exit, ...facts.met.values(), ...exported].map((fact) => values[fact]))
  }

  /** Real values as a moment keeps them. Nothing if a counter is past what was followed. */
  reduce(values: Values): Value[] | undefined {
    const { tracked, counters } = this.knowledge
    const reduced = values.map((value, fact) => {
      if (!tracked.fact(fact)) return this.facts.initial[fact]
      return counters.has(fact) ? counters.get(fact)?.of(value) : value
    })
    return reduced.every((value) => value !== undefined) ? reduced : undefined
  }

  private withPlayer(values: Values, stance: Stance): Values {
    return values.with(this.facts.player, stanceValue({ pitch: 0, ...stance }))
  }

  private timersAfter(moment: Moment, effect: Effect): readonly Timer[] {
    if (effect.timers.length === 0) return moment.timers
    const { puzzle, tracked } = this.knowledge
    const changes = effect.timers.filter(({ fires }) => tracked.timer(fires))
    const timers = moment.timers.map((timer) => ({ ...timer }))
    puzzle.run(moment.values, timers, () => {
      for (const { fires, seconds } of changes) {
        if (seconds === undefined) puzzle.stopTimer(String(fires))
        else puzzle.startTimer(seconds, fires)
      }
    })
    return JSON.stringify(timers) === JSON.stringify(moment.timers) ? moment.timers : timers
  }

  private changeBy(moment: Moment, effect: Effect, timers: readonly Timer[]): Change {
    const { tracked, counters } = this.knowledge
    const { reads, writes, written, journey, errors } = effect
    if (this.touched) for (const fact of [...reads, ...writes]) this.touched.add(fact)
    let values: Value[] | undefined
    let beyond: Fact | undefined
    for (let at = 0; at < writes.length; at++) {
      const fact = writes[at]
      if (!tracked.fact(fact)) continue
      const value = counters.has(fact) ? counters.get(fact)?.of(written[at]) : written[at]
      if (value === undefined) beyond = fact
      else if (value !== moment.values[fact]) (values ??= moment.values.slice())[fact] = value
    }
    const isStopped = (one: Parked): boolean =>
      'timer' in one &&
      effect.timers.some(({ fires, seconds }) => fires === one.timer && seconds === undefined)
    const parked = moment.parked.some(isStopped)
      ? moment.parked.filter((one) => !isStopped(one))
      : moment.parked
    const isSame = !values && timers === moment.timers && parked === moment.parked
    return {
      moment: isSame ? moment : { values: values ?? moment.values, timers, parked },
      journey,
      errors,
      askedForPlayer: reads.includes(this.facts.player),
      beyond,
    }
  }
}

/** The same all through a race. A player who leaves it and comes back can wait, so its first moment stands for the rest. */
export function keyAtAnyTime(facts: Facts, { values, timers, parked }: Moment): string {
  const { places, stops, positions, initial, logic } = facts
  const blurred = values.slice()
  places.forEach((fact, track) => {
    const isMoving = values[fact] !== logic.tracks[track].stops[Number(values[stops[track]])]
    if (isMoving && !positions.has(track)) blurred[fact] = 'moving'
  })
  const changed = blurred.flatMap((value, fact) => (value === initial[fact] ? [] : [fact, value]))
  return JSON.stringify([changed, [...new Set(timers.map(({ fires }) => fires))].sort(), parked])
}
