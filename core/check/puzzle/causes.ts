import type { Thing } from '../../play/baked.ts'
import { leaveLevel } from '../../play/campaign/travel.ts'
import { fire, isCycling, passTicks } from '../../play/clock.ts'
import { commandsOn, obey } from '../../play/commands.ts'
import { isCrate } from '../../play/crates/crate.ts'
import { crossZones, fallOut, meet } from '../../play/crossing.ts'
import type { Command } from '../../play/input.ts'
import type { Timer } from '../../play/puzzle-state.ts'
import { behaviourOf } from '../../play/roles/roles.ts'
import type { Signal } from '../../play/signal.ts'
import { wayToGo } from '../../play/tracks.ts'
import type { Budget } from '../budget.ts'
import { beginWithSpots, crateActs } from '../crates/acts.ts'
import type { Fact, Value, Values } from './facts.ts'
import type { Effect, WatchedPuzzle } from './watched-puzzle.ts'

/** The effects of a cause, by the values of the facts that it reads. */
type Tree = Effect | { fact: Fact; branches: Map<Value, Tree> }

/** Effects kept for one cause. Past this, it is run again each time. */
const MOST_KEPT = 20_000

/** Anything that sets the rules going: a command, a zone being crossed, a timer running out. Each case is run once. */
export class Cause {
  readonly key: string
  /** Of a command. With a `thing`, the player must be within reach of it. */
  command?: Command
  thing?: Thing
  /** How often the command is given, a tick apart. A dial that is turned on at once passes a position unheard. */
  times = 1
  /** Of a crossing of several zones in one step, the single ones. */
  parts: Cause[] = [this]
  private readonly run: (values: Values) => Effect
  private tree: Tree | undefined
  private kept = 0

  constructor(key: string, run: (values: Values) => Effect) {
    this.key = key
    this.run = run
  }

  effectOn(values: Values): Effect {
    let tree = this.tree
    while (tree && 'branches' in tree) tree = tree.branches.get(values[tree.fact])
    if (tree) return tree
    const effect = this.run(values)
    if (this.kept++ < MOST_KEPT) this.tree = withEffect(this.tree, effect, 0)
    return effect
  }
}

function withEffect(tree: Tree | undefined, effect: Effect, depth: number): Tree {
  if (depth === effect.reads.length) return effect
  const fork =
    tree && 'branches' in tree ? tree : { fact: effect.reads[depth], branches: new Map<Value, Tree>() }
  const value = effect.found[depth]
  fork.branches.set(value, withEffect(fork.branches.get(value), effect, depth + 1))
  return fork
}

/** Every cause in a level, each a call of the game's own code. */
export class Causes {
  readonly start: Cause
  readonly fall: Cause
  /** Going out of a level of a game, from no zone. */
  readonly quit: Cause
  /** All that the player might do. */
  readonly acts: Cause[] = []
  /** By zone. */
  readonly enter: Cause[]
  readonly leave: Cause[]
  /** By track: getting to the stop that it is going to. */
  readonly arrive: Cause[]
  /** By track: setting off from a stop, if it is one that always moves. */
  readonly depart: Cause[]
  /** Running into the player, for each thing that answers to that. */
  readonly meet = new Map<Thing, Cause>()
  /** What each of the scripts' handlers listens for, whether or not anything can bring that about. */
  readonly handlers: Cause[]
  private readonly puzzle: WatchedPuzzle
  private readonly budget: Budget
  private readonly known = new Map<string, Cause>()

  constructor(puzzle: WatchedPuzzle, signals: readonly Signal[], budget: Budget) {
    const { logic, spots } = puzzle
    this.puzzle = puzzle
    this.budget = budget
    this.start = this.add('start', () => (spots ? beginWithSpots(puzzle, spots) : puzzle.begin()))
    this.fall = this.add('fall', () => fallOut(puzzle))
    this.quit = this.add('quit', () => leaveLevel(puzzle, []))
    this.handlers = signals.map((signal) =>
      this.add(`signal ${JSON.stringify(signal)}`, () => {
        puzzle.signal(signal)
        puzzle.answer()
      }),
    )
    this.enter = logic.zones.map((_, zone) => this.add(`enter ${zone}`, () => crossZones(puzzle, [], [zone])))
    this.leave = logic.zones.map((_, zone) => this.add(`leave ${zone}`, () => crossZones(puzzle, [zone], [])))
    this.arrive = logic.tracks.map((track, number) =>
      this.add(`arrive ${number}`, () => {
        if (puzzle.facts.positions.has(number)) return
        const ticks = Math.abs(wayToGo(track, puzzle.state.movers[number]))
        if (ticks > 0) passTicks(puzzle, ticks, [number])
      }),
    )
    this.depart = logic.tracks.map((track, number) =>
      this.add(`depart ${number}`, () => {
        const mover = puzzle.state.movers[number]
        if (!isCycling(puzzle, number) || wayToGo(track, mover) !== 0) return
        mover.wait = 1
        passTicks(puzzle, 1, [number])
      }),
    )
    for (const thing of logic.things) {
      if (behaviourOf(thing).motion?.feels?.(thing))
        this.meet.set(
          thing,
          this.add(`meet ${thing.id}`, () => meet(puzzle, thing)),
        )
      if (thing.handle !== undefined && !isCrate(thing))
        for (const command of this.commandsFor(thing)) this.addAct(command, thing)
    }
    for (const track of puzzle.facts.positions.keys()) {
      const { thing: number, stops } = logic.tracks[track]
      const thing = logic.things[number]
      const isHeard = thing.handle !== undefined && puzzle.wiring.listenersAt('arrive', thing.id).length > 0
      for (let times = 2; isHeard && times < stops.length; times++)
        this.addAct({ type: 'use', object: thing.id }, thing, times)
    }
    for (const { key, act, ...own } of spots ? crateActs(puzzle, spots) : [])
      this.acts.push(Object.assign(this.add(key, act), own))
    for (const { combine, with: other } of logic.recipes)
      this.addAct({ type: 'combine', item: combine, with: other })
    const choices = Math.max(0, ...logic.dialogues.map(({ choices }) => Math.max(1, choices.length)))
    for (let choice = 0; choice < choices; choice++) this.addAct({ type: 'choose', choice })
  }

  timer(fires: Timer['fires']): Cause {
    return this.add(`timer ${JSON.stringify(fires)}`, () => fire(this.puzzle, fires))
  }

  /** One step from some zones to others. The game says in what order they act. */
  crossing(before: readonly number[], now: readonly number[]): Cause {
    const parts: Cause[] = []
    const enter = (zone: number): void => void parts.push(this.enter[zone])
    const leave = (zone: number): void => void parts.push(this.leave[zone])
    crossZones({ logic: this.puzzle.logic, enter, leave }, before, now)
    const cause = this.add(parts.map(({ key }) => key).join(', '), () => crossZones(this.puzzle, before, now))
    cause.parts = parts
    return cause
  }

  /** The same as `quit`, from these zones. */
  quitting(inside: readonly number[]): Cause {
    if (inside.length === 0) return this.quit
    const cause = this.add(`quit ${inside.join()}`, () => leaveLevel(this.puzzle, inside))
    cause.parts = [this.quit, ...inside.map((zone) => this.leave[zone])]
    return cause
  }

  /** Those that could ever be offered. */
  private commandsFor(thing: Thing): Command[] {
    const { id: object, role } = thing
    const { prompt, codeOf } = behaviourOf(thing)
    const listeners = this.puzzle.wiring.listenersAt('use', object)
    if (!prompt && listeners.length === 0) return []
    const items = [...new Set(listeners.flatMap(({ item }) => item ?? []))]
    const commands: Command[] = [
      { type: 'use', object },
      ...items.map((item): Command => ({ type: 'use', object, item })),
    ]
    return role && codeOf ? [...commands, { type: 'enter-code', object, code: codeOf(role) }] : commands
  }

  private addAct(command: Command, thing?: Thing, times = 1): void {
    const { puzzle } = this
    const key = JSON.stringify(command) + (times > 1 ? ` ${times} times` : '')
    if (this.known.has(key)) return
    const cause = this.add(key, () => {
      // The game takes a code from anyone, but a player must have had the chance to learn it.
      const isGuess =
        thing &&
        command.type === 'enter-code' &&
        !commandsOn(puzzle, thing).some(({ type }) => type === command.type)
      for (let n = 0; n < times && !isGuess; n++) obey(puzzle, command)
    })
    this.acts.push(Object.assign(cause, { command, thing, times }))
  }

  private add(key: string, act: () => void): Cause {
    let cause = this.known.get(key)
    if (cause) return cause
    cause = new Cause(key, (values) => {
      const effect = this.puzzle.run(values, [], act)
      this.budget.spent += effect.work
      return effect
    })
    this.known.set(key, cause)
    return cause
  }
}
