import type { PuzzleState, Timer } from '../../play/puzzle-state.ts'
import { wayToGo } from '../../play/tracks.ts'
import { isOnSpots, isWedged } from '../crates/states.ts'
import type { Fact, Values } from './facts.ts'
import type { Model, Moment } from './model.ts'
import type { Search } from './search.ts'
import { LONGEST_RACE, type Time } from './time.ts'

/** Reads the state of a real game as a search would have it. */
export class Observer {
  /** The facts that never come to rest: those of lifts that always move, and of timers that repeat. */
  readonly restless = new Set<Fact>()
  /** Of those, the ones that tell which round a repeating timer is in. */
  readonly timed: Fact[]
  private readonly model: Model
  private readonly repeating = new Set<Timer['fires']>()
  private readonly shuttles = new Set<number>()

  constructor({ parts, situations }: Search) {
    const { model, states } = parts
    const { facts, knowledge } = model
    this.model = model
    const parked = new Map(situations.map(({ state }) => [state.key.slice(states.facts.length), state]))
    for (const one of [...parked.values()].flatMap((state) => states.momentOf(state).parked)) {
      if ('track' in one) this.shuttles.add(one.track)
      else if (one.repeats) this.repeating.add(one.timer)
    }
    const causes = new Set([...this.repeating].map((fires) => knowledge.causes.timer(fires)))
    this.timed = [...causes].flatMap((cause) => [...knowledge.footprintOf(cause).changes])
    for (const track of this.shuttles) causes.add(knowledge.causes.arrive[track])
    knowledge.causes.depart.forEach(
      (cause) => knowledge.footprintOf(cause).changes.size > 0 && causes.add(cause),
    )
    for (const cause of causes) {
      const { changes, timers } = knowledge.footprintOf(cause)
      for (const fires of timers) causes.add(knowledge.causes.timer(fires))
      for (const fires of timers) this.repeating.add(fires)
      for (const fact of changes) {
        this.restless.add(fact)
        if (facts.stops.includes(fact)) causes.add(knowledge.causes.arrive[facts.stops.indexOf(fact)])
      }
    }
  }

  /** Apart from what goes on for ever, or for very long. */
  isResting(state: Readonly<PuzzleState>): boolean {
    const { timers, movers } = state
    const { facts, knowledge } = this.model
    const waits = ({ fires, ticks }: Timer): boolean =>
      knowledge.tracked.timer(fires) && ticks <= LONGEST_RACE && !this.repeating.has(fires)
    const moves = (track: number): boolean =>
      wayToGo(facts.logic.tracks[track], movers[track]) !== 0 &&
      !this.restless.has(facts.places[track]) &&
      !isWedged(facts.logic, state, track)
    return !timers.some(waits) && !movers.some((_, track) => moves(track))
  }

  /** Whether the game has these values, apart from restless ones. */
  finds(state: Readonly<PuzzleState>, values: Values): boolean {
    return this.hasValues(
      state,
      values,
      [...values.keys()].filter((fact) => !this.restless.has(fact)),
    )
  }

  hasValues(state: Readonly<PuzzleState>, values: Values, facts: Fact[]): boolean {
    const real = this.model.reduce(this.model.facts.valuesOf(state))
    return real !== undefined && facts.every((fact) => real[fact] === values[fact])
  }
}

/** A lift that always moves is put at its first stop, to which it comes if the player waits. */
export function momentIn(
  { model, time }: { model: Model; time: Time },
  state: Readonly<PuzzleState>,
): Moment | undefined {
  const { facts, knowledge } = model
  const values = model.reduce(facts.valuesOf(state))
  if (!values || !isOnSpots(facts.logic, state)) return undefined
  const moment = {
    values,
    timers: state.timers.filter(({ fires }) => knowledge.tracked.timer(fires)),
    parked: [],
  }
  for (const track of time.cyclingTracks(moment)) values[facts.stops[track]] = values[facts.places[track]] = 0
  return moment
}
