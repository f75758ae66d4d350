import type { VariableValue } from '../level/schema/logic.ts'
import { perform, type Performer } from './actions.ts'
import { isPresent } from './arrangement.ts'
import type { Logic, ScriptFault, Stance, Thing } from './baked.ts'
import { allows } from './conditions.ts'
import { loseCarried, startCrates } from './crates/falling.ts'
import type { Bearer } from './crates/landing.ts'
import type { Journey, PlayEvent } from './events.ts'
import { initialState } from './initial-state.ts'
import type { PuzzleState, ThingState, Timer } from './puzzle-state.ts'
import { behaviourOf, traitsOf } from './roles/roles.ts'
import type { Signal } from './signal.ts'
import type { Stage } from './stage.ts'
import { ticksIn } from './ticks.ts'
import { Wiring } from './wiring.ts'

/** Answers to one cause, past which wires or scripts are taken to be setting each other off for ever. */
const MOST_ANSWERS = 5000
const MOST_TIMERS = 1000
/** Of one item. */
export const MOST_HELD = 99

const MEETINGS = new Set<Signal['when']>(['use', 'on', 'pickup', 'arrive'])

const ORIGIN: Stance = { position: [0, 0, 0], yaw: 0 }

/** A level's scripts, loaded. They keep nothing between signals, so any number of puzzles may share them. */
export interface Scripts {
  /** What they have handlers for. */
  readonly listeners: Signal[]
  /** Of those that could not be loaded. */
  readonly faults: ScriptFault[]
  /** What they logged as they loaded. */
  readonly logs: ScriptFault[]
  /** Gives the work that it took, where a wire takes 1. */
  run(listener: number, signal: Signal, puzzle: Puzzle): number
}

/**
 * The rules of a level, and a state that they work on in place. It needs no body: set `state` to a
 * copy of any state, then call `start`, or a function of commands.ts, crossing.ts or clock.ts.
 */
export class Puzzle implements Performer {
  readonly logic: Logic
  readonly stage: Stage
  readonly wiring: Wiring
  state: PuzzleState
  /** They gather until whoever drives the puzzle takes them. */
  events: PlayEvent[] = []
  /** Where the player is to be put. Whoever drives the puzzle does so, and clears it. */
  journey: Journey | undefined
  /** Where scripts find the player, and where a crate is set down from. */
  player: Bearer

  private readonly scripts: Scripts | undefined
  private readonly things: Map<string, Thing>
  private readonly variables: Map<string, number>
  private pending: Signal[] = []

  constructor(stage: Stage, scripts?: Scripts) {
    const { logic } = stage
    this.logic = logic
    this.stage = stage
    this.scripts = scripts
    this.wiring = new Wiring(logic.wires, scripts?.listeners ?? [])
    this.things = new Map(logic.things.map((thing) => [thing.id, thing]))
    this.variables = new Map(logic.variables.map(({ id }, number) => [id, number]))
    this.state = initialState(logic)
    this.player = { ...this.returnPoint, pitch: 0 }
  }

  /** Begins the level afresh. */
  start(state = initialState(this.logic)): void {
    this.state = state
    this.journey = undefined
    this.reportLoading()
    this.begin()
  }

  /** Tells wires and scripts of the start. */
  begin(): void {
    this.signal({ when: 'start' })
    this.answer()
    startCrates(this)
    this.answer()
  }

  /** Tells what the scripts logged, and how they failed, as they loaded. */
  reportLoading(): void {
    for (const log of this.scripts?.logs ?? []) this.emit({ type: 'log', ...log })
    for (const fault of this.scripts?.faults ?? []) this.emit({ type: 'error', ...fault })
  }

  enter(zone: number): void {
    this.cross(zone, 'enter')
  }

  leave(zone: number): void {
    this.cross(zone, 'leave')
  }

  /** Where a fall puts the player. */
  get returnPoint(): Stance {
    return this.state.safePoint ?? this.logic.spawn ?? ORIGIN
  }

  find(id: string): Thing | undefined {
    return this.things.get(id)
  }

  nameOf(item: string): string {
    return this.logic.items.find(({ id }) => id === item)?.name ?? item
  }

  emit(event: PlayEvent): void {
    this.events.push(event)
  }

  notice(text: string): void {
    this.emit({ type: 'notice', text })
  }

  stateOf(thing: Thing): ThingState {
    return this.state.things[thing.number]
  }

  isPresent(thing: Thing): boolean {
    return isPresent(this.logic, this.state, thing)
  }

  show(thing: Thing, shown: boolean): void {
    const behaviour = behaviourOf(thing)
    const { body, changes } = behaviour.traits
    this.stateOf(thing).absent = !shown
    // To show a plain solid, such as a bridge, is to turn it on.
    if (shown && !behaviour.turn && body === 'solid' && !changes) this.noteMet(thing)
  }

  /** A thing with no on and off of its own, such as a hazard, is on while it is there. */
  isOn(thing: Thing): boolean {
    return this.stateOf(thing).on ?? this.isPresent(thing)
  }

  turn(thing: Thing, on: boolean): void {
    const behaviour = behaviourOf(thing)
    if (behaviour.turn) behaviour.turn(this, thing, this.stateOf(thing), on)
    else this.show(thing, on)
  }

  count(item: string): number {
    return this.state.inventory.reduce((sum, held) => (held === item ? sum + 1 : sum), 0)
  }

  give(item: string): void {
    if (item === '' || this.count(item) >= MOST_HELD) return
    this.changeCount(item, 1)
    this.emit({ type: 'gained', item })
  }

  take(item: string): void {
    if (this.count(item) === 0) return
    this.changeCount(item, -1)
    this.emit({ type: 'lost', item })
  }

  variable(id: string): VariableValue | undefined {
    return this.state.variables[this.variables.get(id) ?? -1]
  }

  setVariable(id: string, value: VariableValue): void {
    const number = this.variables.get(id)
    // JSON has no negative zero, so a saved game would differ.
    if (number !== undefined) this.state.variables[number] = value === 0 ? 0 : value
  }

  setSafePoint(at: Stance): void {
    if (this.state.safePoint?.position.every((value, axis) => value === at.position[axis])) return
    this.state.safePoint = at
    this.emit({ type: 'safe-point', at })
  }

  win(exit?: string): void {
    if (!this.state.won) {
      this.emit({ type: 'won' })
      if (exit !== undefined) this.state.exit = exit
    }
    this.state.won = true
  }

  startTimer(seconds: number, fires: Timer['fires']): void {
    const { timers } = this.state
    if (timers.length >= MOST_TIMERS) {
      timers.length = 0
      const message = `Over ${MOST_TIMERS} delays and timers were waiting at once, so all were stopped. Look for one that starts itself more than once.`
      return this.emit({ type: 'error', message })
    }
    const ticks = Math.max(1, ticksIn(seconds))
    timers.splice(timers.findLastIndex((timer) => timer.ticks <= ticks) + 1, 0, { ticks, fires })
  }

  stopTimer(name: string): void {
    const at = this.state.timers.findIndex(({ fires }) => fires === name)
    if (at >= 0) this.state.timers.splice(at, 1)
  }

  /** It waits its turn: `answer` runs the wires and scripts. */
  signal(signal: Signal): void {
    if (MEETINGS.has(signal.when)) this.noteMet(this.find(signal.from ?? ''))
    this.pending.push(signal)
  }

  /** Runs the wires and scripts for each signal in the order they came, and for those that these give. */
  answer(): void {
    let answers = 0
    for (let next = 0; next < this.pending.length; next++) {
      const signal = this.pending[next]
      for (const { kind, number } of this.wiring.listenersFor(signal)) {
        if (kind === 'wire') this.runWire(number)
        answers += kind === 'script' && this.scripts ? this.scripts.run(number, signal, this) : 1
      }
      if (answers > MOST_ANSWERS) return this.breakLoop(this.pending.slice(next >> 1, next + 1))
    }
    this.pending = []
  }

  protected changeCount(item: string, by: 1 | -1): void {
    const { inventory } = this.state
    if (by < 0) inventory.splice(inventory.indexOf(item), 1)
    else inventory.splice(inventory.findLastIndex((held) => held <= item) + 1, 0, item)
  }

  private noteMet(thing: Thing | undefined): void {
    if (thing?.required && !this.stateOf(thing).met) this.stateOf(thing).met = true
  }

  private runWire(number: number): void {
    const wire = this.logic.wires[number]
    if (!allows(this, wire)) return
    if (ticksIn(wire.delay) > 0) return this.startTimer(wire.delay, number)
    for (const action of wire.do) perform(this, action)
  }

  private breakLoop(latest: Signal[]): void {
    const heard = latest.filter((signal) => this.wiring.listenersFor(signal).length > 0)
    const names = [...new Set(heard.flatMap(({ from }) => from ?? []))].sort().slice(0, 5)
    const message = `The wires or scripts of ${names.map((id) => `"${id}"`).join(', ')} set each other off without end, and were stopped. Add a condition or a delay to one.`
    this.emit({ type: 'error', message })
    this.pending = []
  }

  private cross(number: number, when: 'enter' | 'leave'): void {
    const zone = this.logic.zones[number]
    const thing = this.logic.things[zone.thing]
    const answer = behaviourOf(thing)[when]?.(this, thing, this.stateOf(thing), zone)
    if (when === 'enter' && traitsOf(thing.role).ends === 'return') loseCarried(this)
    if (when === 'enter') this.noteMet(thing)
    if (answer !== 'quietly') this.signal({ when, from: thing.id })
    this.answer()
  }
}
