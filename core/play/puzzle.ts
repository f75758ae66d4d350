import type { VariableValue } from '../level/schema/logic.ts'
import { perform } from './actions.ts'
import type { Logic, Stance, Thing } from './baked.ts'
import { allows } from './conditions.ts'
import type { MoveCause, PlayEvent } from './events.ts'
import { ABSENT, ON, SPENT, type PuzzleState, type Timer } from './puzzle-state.ts'
import { behaviourOf } from './roles/roles.ts'
import type { Scripts, Signal } from './signal.ts'
import { isPresent, type Stage } from './stage.ts'
import { ticksIn } from './ticks.ts'
import { Wiring } from './wiring.ts'

/** Answers to one cause, past which wires or scripts are taken to be setting each other off for ever. */
const MOST_ANSWERS = 5000
const MOST_TIMERS = 1000
/** Of one item. */
export const MOST_HELD = 99

const ORIGIN: Stance = { position: [0, 0, 0], yaw: 0 }

/**
 * The rules of a level, and a state that they work on in place. It needs no body: set `state` to a
 * copy of any state, then call `start`, `enter` or `leave`, or a function of commands.ts or clock.ts.
 */
export class Puzzle {
  readonly logic: Logic
  readonly stage: Stage
  readonly wiring: Wiring
  state: PuzzleState
  /** They gather until whoever drives the puzzle takes them. */
  events: PlayEvent[] = []
  /** Where the player is to be put. Whoever drives the puzzle does so, and clears it. */
  journey: { cause: MoveCause; to: Stance } | undefined
  /** Where scripts find the player. */
  player: Stance & { pitch: number }

  private readonly scripts: Scripts | undefined
  private readonly things: Map<string, Thing>
  private readonly variables: Map<string, number>
  /** By thing, the flags that can change what happens later. */
  private readonly telling: number[]
  private pending: Signal[] = []

  constructor(stage: Stage, scripts?: Scripts) {
    const { logic } = stage
    this.logic = logic
    this.stage = stage
    this.scripts = scripts
    this.wiring = new Wiring(logic.wires, scripts)
    this.things = new Map(logic.things.map((thing) => [thing.id, thing]))
    this.variables = new Map(logic.variables.map(({ id }, number) => [id, number]))
    this.state = initialState(logic)
    this.player = { ...this.returnPoint, pitch: 0 }
    const clues = new Set(
      logic.things.map(({ role }) => (role?.type === 'code-lock' ? role.clue : undefined)),
    )
    this.telling = logic.things.map(({ id, role }) =>
      role?.type === 'story' || (role?.type === 'note' && !clues.has(id)) ? ~SPENT : ~0,
    )
  }

  /** The same for two states from which the same things can happen. */
  key(state = this.state): string {
    const { movers, inventory, variables, timers, safePoint, seed, dialogue, won } = state
    const flags = state.flags.map((flag, thing) => (flag & this.telling[thing]).toString(32)).join('')
    const places = movers.map(({ stop, place, wait }) => `${stop} ${place} ${wait}`).join()
    const rest = [inventory, variables, timers, safePoint?.position, seed, dialogue, won]
    return `${flags} ${places} ${JSON.stringify(rest)}`
  }

  /** Begins the level afresh. */
  start(): void {
    this.state = initialState(this.logic)
    this.journey = undefined
    this.reportLoading()
    this.signal({ when: 'start' })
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

  has(thing: Thing, flag: number): boolean {
    return (this.state.flags[thing.number] & flag) !== 0
  }

  mark(thing: Thing, flag: number, set = true): void {
    const { flags } = this.state
    flags[thing.number] = set ? flags[thing.number] | flag : flags[thing.number] & ~flag
  }

  isPresent(thing: Thing): boolean {
    return isPresent(this.logic, this.state, thing)
  }

  show(thing: Thing, shown: boolean): void {
    this.mark(thing, ABSENT, !shown)
  }

  /** A thing with no on and off of its own, such as a hazard, is on while it is there. */
  isOn(thing: Thing): boolean {
    return behaviourOf(thing).turn ? this.has(thing, ON) : this.isPresent(thing)
  }

  turn(thing: Thing, on: boolean): void {
    const behaviour = behaviourOf(thing)
    if (behaviour.turn) behaviour.turn(this, thing, on)
    else this.show(thing, on)
  }

  count(item: string): number {
    return this.state.inventory.reduce((sum, held) => (held === item ? sum + 1 : sum), 0)
  }

  give(item: string): void {
    if (item === '' || this.count(item) >= MOST_HELD) return
    this.state.inventory.push(item)
    this.state.inventory.sort()
    this.emit({ type: 'gained', item })
  }

  take(item: string): void {
    const at = this.state.inventory.indexOf(item)
    if (at < 0) return
    this.state.inventory.splice(at, 1)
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

  win(): void {
    if (!this.state.won) this.emit({ type: 'won' })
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

  /** It waits its turn: `answer` runs the wires and scripts. */
  signal(signal: Signal): void {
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
    const behaviour = behaviourOf(thing)
    if (behaviour[when]?.(this, thing, zone) !== 'quietly') this.signal({ when, from: thing.id })
    this.answer()
  }
}

export function initialState(logic: Logic): PuzzleState {
  const flags = logic.things.map(
    (thing) => (thing.absent ? ABSENT : 0) | (behaviourOf(thing).startsOn?.(thing) ? ON : 0),
  )
  return {
    flags,
    movers: logic.tracks.map(({ thing, stops }) => {
      const { role } = logic.things[thing]
      const stop = role?.type === 'door' && role.open ? 1 : 0
      return {
        stop,
        place: stops[stop],
        wait: role?.type === 'lift' && role.moves === 'always' ? Math.max(1, ticksIn(role.pause)) : 0,
      }
    }),
    inventory: [],
    variables: logic.variables.map(({ value }) => value),
    timers: [],
    safePoint: null,
    seed: 1,
    dialogue: -1,
    objective: logic.objective,
    won: false,
  }
}
