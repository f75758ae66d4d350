import type { ScriptFault, Stance, Thing } from '../../play/baked.ts'
import { isCycling, passTicks, ticksUntilDue } from '../../play/clock.ts'
import { commandsAnywhere, commandsOn, obey } from '../../play/commands.ts'
import type { Command } from '../../play/input.ts'
import { copyState, type PuzzleState, type Timer } from '../../play/puzzle-state.ts'
import type { Puzzle } from '../../play/puzzle.ts'
import type { Signal } from '../../play/signal.ts'
import { wayToGo } from '../../play/tracks.ts'
import type { Layout, Layouts } from '../explore/layouts.ts'
import { Rota } from './rota.ts'
import { isCosmetic } from './rulebook.ts'
import { StateKeys } from './state-key.ts'
import type { WatchedPuzzle } from './watched-puzzle.ts'

/** Something that the player can do without moving. With a `thing`, they must be within reach of it. */
export type Act = { key: string; thing?: Thing } & (
  | { type: 'command'; command: Command }
  | { type: 'await-timer'; fires: Timer['fires'] }
  | { type: 'await-lift'; lift: Thing }
)

/** A puzzle state in which no door or lift is on its way. Timers may be running. */
export interface State {
  number: number
  puzzle: PuzzleState
  layout: Layout
  acts?: Act[]
  results: Map<string, Result>
}

export interface Result {
  state: State
  journey: Puzzle['journey']
  /** After crossing zones: how many of the crossings happened before a journey cut them short. */
  crossed: number
  errors: ScriptFault[]
  signals: Signal[]
  /** Whether a script looked at anything. */
  scriptLooked: boolean
}

/** A lift that always moves is held this long at each stop, so that waiting for it is the player's own act. */
const HELD_AT_STOP = 0x3fffffff
const MOST_HAPPENINGS = 1000

/** The real wires and scripts, as a function from one state at rest to the next. Each is worked out once. */
export class Model {
  readonly puzzle: WatchedPuzzle
  /** Timers that the player proved unable to beat. They run out at once. */
  readonly unbeatable = new Set<Timer['fires']>()
  safePointMatters: boolean
  keys: StateKeys

  private readonly layouts: Layouts
  private readonly rota: Rota
  private states = new Map<string, State>()
  private assumptions = ''

  constructor(puzzle: WatchedPuzzle, layouts: Layouts) {
    this.puzzle = puzzle
    this.layouts = layouts
    this.rota = new Rota(puzzle)
    this.safePointMatters = puzzle.logic.things.some(({ role }) => role?.type === 'hazard')
    this.keys = new StateKeys(puzzle, this.safePointMatters)
  }

  /** Whether something has been learnt that could tell apart states that were taken to be the same. */
  get isStale(): boolean {
    return this.assumptions !== this.currentAssumptions()
  }

  refresh(): void {
    if (!this.isStale) return
    this.assumptions = this.currentAssumptions()
    this.keys = new StateKeys(this.puzzle, this.safePointMatters)
    this.states = new Map()
  }

  start(): Result {
    return this.run(this.puzzle.state, this.puzzle.logic.spawn ?? this.puzzle.returnPoint, () =>
      this.puzzle.start(),
    )
  }

  actsIn(state: State): Act[] {
    return (state.acts ??= this.listActs(state.puzzle))
  }

  perform(state: State, act: Act, stance: () => Stance): Result {
    const { puzzle } = this
    return this.remembered(state, act.key, stance, () => {
      if (act.type === 'command') return obey(puzzle, act.command)
      if (act.type === 'await-lift') puzzle.state.movers[act.lift.track ?? 0].wait = 1
      passToNext(puzzle, HELD_AT_STOP)
    })
  }

  /** Each crossing is a zone's number plus one, negated for leaving it. */
  cross(state: State, crossings: readonly number[], stance: () => Stance): Result {
    const { puzzle } = this
    return this.remembered(state, crossings.join(), stance, () => {
      let crossed = 0
      for (const crossing of crossings) {
        if (puzzle.journey || puzzle.state.won) break
        if (crossing > 0) puzzle.enter(crossing - 1)
        else puzzle.leave(-crossing - 1)
        crossed++
      }
      return crossed
    })
  }

  /** A delay that only leads to a sound or a subtitle does not. */
  matters({ fires }: Timer): boolean {
    return typeof fires === 'string' || !this.puzzle.logic.wires[fires].do.every(isCosmetic)
  }

  private currentAssumptions(): string {
    return `${this.puzzle.watch.facts.size} ${this.safePointMatters} ${this.unbeatable.size}`
  }

  private listActs(state: PuzzleState): Act[] {
    const { puzzle } = this
    puzzle.state = state
    const commanding = (command: Command, thing?: Thing): Act => ({
      type: 'command',
      key: Object.values(command).join('\n'),
      command,
      thing,
    })
    const acts = commandsAnywhere(puzzle).map((command) => commanding(command))
    if (state.dialogue >= 0) return acts
    for (const thing of puzzle.logic.things) {
      if (thing.handle !== undefined)
        for (const command of commandsOn(puzzle, thing)) acts.push(commanding(command, thing))
      if (thing.track !== undefined && isCycling(puzzle, thing.track) && this.rota.allows(thing))
        acts.push({ type: 'await-lift', key: `lift\n${thing.id}`, lift: thing })
    }
    if (state.timers.length > 0)
      acts.push({ type: 'await-timer', key: 'timer', fires: state.timers[0].fires })
    return acts
  }

  private remembered(state: State, key: string, stance: () => Stance, change: () => number | void): Result {
    const known = state.results.get(key)
    if (known) return known
    const result = this.run(state.puzzle, stance(), change)
    // What depends on where the player stands holds for that place alone.
    if (!this.puzzle.watch.askedForPlayer) state.results.set(key, result)
    return result
  }

  private run(from: PuzzleState, stance: Stance, change: () => number | void): Result {
    const { puzzle } = this
    const { watch } = puzzle
    puzzle.state = copyState(from)
    puzzle.player = { ...stance, pitch: 0 }
    puzzle.events = []
    puzzle.signals = []
    puzzle.journey = undefined
    watch.looked = watch.askedForPlayer = false
    const crossed = change() ?? 0
    this.settle()
    return {
      state: this.intern(puzzle.state),
      journey: puzzle.journey,
      crossed,
      errors: puzzle.events.flatMap((event) => (event.type === 'error' ? event : [])),
      signals: puzzle.signals,
      scriptLooked: watch.looked,
    }
  }

  /** Lets doors and lifts arrive. A timer is left running, unless it was started twice or cannot be beaten. */
  private settle(): void {
    const { puzzle } = this
    const { logic, state } = puzzle
    for (let n = 0; n < MOST_HAPPENINGS; n++) {
      if (state.timers.length > 0) state.timers = state.timers.filter((timer) => this.matters(timer))
      let moving = false
      logic.tracks.forEach((track, number) => {
        const mover = state.movers[number]
        if (wayToGo(track, mover) !== 0) moving = true
        else mover.wait = isCycling(puzzle, number) ? HELD_AT_STOP : 0
      })
      const due = state.timers.some(
        ({ fires }, at) =>
          this.unbeatable.has(fires) || state.timers.findIndex((other) => other.fires === fires) < at,
      )
      if (state.won || state.dialogue >= 0 || !(moving || due)) return
      passToNext(puzzle, HELD_AT_STOP)
    }
  }

  private intern(puzzle: PuzzleState): State {
    const key = this.keys.of(puzzle)
    let state = this.states.get(key)
    if (!state) {
      state = { number: this.states.size, puzzle, layout: this.layouts.of(puzzle), results: new Map() }
      this.states.set(key, state)
    }
    return state
  }
}

function passToNext(puzzle: Puzzle, most: number): void {
  const tracks = [...puzzle.logic.tracks.keys()]
  const dues = tracks.map((track) => ticksUntilDue(puzzle, track))
  passTicks(puzzle, Math.min(most, puzzle.state.timers.at(0)?.ticks ?? most, ...dues), tracks)
}
