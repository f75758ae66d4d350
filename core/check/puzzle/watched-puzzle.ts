import type { ScriptFault, Stance } from '../../play/baked.ts'
import { finishTrack } from '../../play/clock.ts'
import type { Journey } from '../../play/events.ts'
import type { Mover, PuzzleState, Timer } from '../../play/puzzle-state.ts'
import { Puzzle, type Scripts } from '../../play/puzzle.ts'
import type { Stage } from '../../play/stage.ts'
import { landReturned } from '../crates/acts.ts'
import { spotsOf, type Spots } from '../crates/spots.ts'
import { stanceIn, stanceValue, type Fact, type Facts, type Value, type Values } from './facts.ts'

/** With no seconds, it was stopped. */
export interface TimerChange {
  fires: Timer['fires']
  seconds?: number
}

/** All that one run of the game's rules looked at and did. From the same values of `reads`, it does the same again. */
export interface Effect {
  /** In the order that they were first read, with the values that they had. */
  reads: Fact[]
  found: Value[]
  writes: Fact[]
  written: Value[]
  timers: TimerChange[]
  journey: Journey | undefined
  errors: ScriptFault[]
  /** As a budget counts it. */
  work: number
  /** The last study that it was held against. */
  noticedIn: number
}

/** Running a wire, and a script's handler, takes about as long as this many ticks. */
const WIRE_WORK = 3
const SCRIPT_WORK = 60
/** Dials that turn each other for ever are stopped after this many turns. */
const MOST_TURNS = 200

/** The game's own rules, on a state that notes each fact that is read or written. No script's text is ever looked at. */
export class WatchedPuzzle extends Puzzle {
  readonly spots: Spots | undefined
  readonly facts: Facts
  private readonly meter: { work: number }
  private source: Values = []
  private readonly now: Value[]
  /** By fact, the last run that read or wrote it, and that wrote it. */
  private readonly touchedIn: Int32Array
  private readonly writtenIn: Int32Array
  private runs = 0
  private reads: Fact[] = []
  private writes: Fact[] = []
  private timerChanges: TimerChange[] = []
  /** By track, the place of each dial that this run has set turning. */
  private readonly turning = new Map<number, number>()

  constructor(stage: Stage, facts: Facts, scripts: Scripts | undefined) {
    const meter = { work: 0 }
    super(stage, scripts && metered(scripts, meter))
    this.facts = facts
    this.spots = spotsOf(stage.logic)
    this.meter = meter
    this.now = facts.initial.slice()
    this.touchedIn = new Int32Array(facts.initial.length)
    this.writtenIn = new Int32Array(facts.initial.length)
    this.watch(this.state)
    Object.defineProperty(this, 'player', { get: () => stanceIn<Stance>(this.read(facts.player)) })
  }

  /** Runs something on these values, which it leaves as they are, and on these timers, which it changes. */
  run(values: Values, timers: Timer[], act: () => void): Effect {
    this.runs++
    this.source = values
    this.reads = []
    this.writes = []
    this.timerChanges = []
    this.events = []
    this.journey = undefined
    this.meter.work = WIRE_WORK
    this.state.timers = timers
    act()
    if (this.spots) landReturned(this, this.spots)
    this.finishTurns()
    const { reads, writes } = this
    return {
      reads,
      found: reads.map((fact) => values[fact]),
      writes,
      written: writes.map((fact) => this.now[fact]),
      timers: this.timerChanges,
      journey: this.journey,
      errors: this.events.flatMap((event) => (event.type === 'error' ? event : [])),
      work: this.meter.work,
      noticedIn: 0,
    }
  }

  override count(item: string): number {
    const fact = this.facts.items.get(item)
    return fact === undefined ? 0 : Number(this.read(fact))
  }

  override startTimer(seconds: number, fires: Timer['fires']): void {
    this.timerChanges.push({ fires, seconds })
    super.startTimer(seconds, fires)
  }

  override stopTimer(fires: string): void {
    this.timerChanges.push({ fires })
    super.stopTimer(fires)
  }

  protected override changeCount(item: string, by: 1 | -1): void {
    const fact = this.facts.items.get(item)
    if (fact !== undefined) this.write(fact, this.count(item) + by)
  }

  /** An arrival may set more dials turning. */
  private finishTurns(): void {
    let turns = 0
    for (const [track] of this.turning) {
      const { stops } = this.logic.tracks[track]
      if (turns++ < MOST_TURNS) finishTrack(this, track)
      const place = this.turning.get(track) ?? 0
      this.turning.delete(track)
      if (turns < MOST_TURNS && place !== stops[this.state.movers[track].stop]) this.turning.set(track, place)
    }
  }

  private read(fact: Fact): Value {
    if (this.touchedIn[fact] !== this.runs) {
      this.touchedIn[fact] = this.runs
      this.now[fact] = this.source[fact]
      this.reads.push(fact)
    }
    return this.now[fact]
  }

  private write(fact: Fact, value: Value): void {
    if (this.writtenIn[fact] !== this.runs) this.writes.push(fact)
    this.touchedIn[fact] = this.writtenIn[fact] = this.runs
    this.now[fact] = value
  }

  private watchDial(mover: Mover, track: number, position: Fact): void {
    const { turning } = this
    const placeNow = (): number =>
      turning.get(track) ?? this.logic.tracks[track].stops[Number(this.read(position))]
    Object.defineProperty(mover, 'place', {
      get: placeNow,
      set: (place: number) => turning.set(track, place),
    })
    Object.defineProperty(mover, 'stop', {
      get: () => this.read(position),
      set: (stop: number) => {
        turning.set(track, placeNow())
        this.write(position, stop)
      },
    })
  }

  private watch(state: PuzzleState): void {
    const { facts } = this
    const bind = (holder: object, field: string | number, fact: Fact): void => {
      Object.defineProperty(holder, field, {
        get: () => this.read(fact),
        set: (value: Value) => this.write(fact, value),
      })
    }
    facts.fields.forEach((fields, thing) => {
      for (const field in fields) bind(state.things[thing], field, fields[field])
    })
    state.movers.forEach((mover, track) => {
      const position = facts.positions.get(track)
      if (position !== undefined) return this.watchDial(mover, track, position)
      bind(mover, 'stop', facts.stops[track])
      bind(mover, 'place', facts.places[track])
    })
    facts.variables.forEach((fact, number) => bind(state.variables, number, fact))
    for (const field of ['seed', 'dialogue', 'won'] as const) bind(state, field, facts[field])
    Object.defineProperty(state, 'exit', { set: (goal: string) => this.write(facts.exit, goal) })
    Object.defineProperty(state, 'safePoint', {
      get: () => stanceIn<Stance>(this.read(facts.safePoint)),
      set: (stance: Stance | null) => this.write(facts.safePoint, stanceValue(stance)),
    })
  }
}

function metered(scripts: Scripts, meter: { work: number }): Scripts {
  return {
    listeners: scripts.listeners,
    faults: scripts.faults,
    logs: [],
    run(listener, signal, puzzle) {
      const work = scripts.run(listener, signal, puzzle)
      meter.work += SCRIPT_WORK + WIRE_WORK * work
      return work
    },
  }
}

export function ranScript({ work }: Effect): boolean {
  return work > WIRE_WORK
}
