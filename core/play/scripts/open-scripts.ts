import type { Logic, ScriptFault } from '../baked.ts'
import type { Puzzle, Scripts } from '../puzzle.ts'
import type { Signal } from '../signal.ts'
import { GAME_CALLS, VARIABLE_CALLS } from './game-calls.ts'
import { asListener } from './listening.ts'
import { preludeFor } from './prelude.ts'
import { quoted, Refusal } from './refusal.ts'
import { resolveImport } from './resolve-import.ts'
import { openSandbox, type Sandbox, type Thrown } from './sandbox.ts'

/** In one event. */
const MOST_CALLS = 10_000
const MOST_LOGS = 100
/** In all scripts together. */
const MOST_HANDLERS = 5000
const LONGEST_MESSAGE = 2000
/** How many wires' work one poll of the sandbox's budget counts as. */
const WORK_PER_POLL = 10

const CALLS = new Map(Object.entries({ ...GAME_CALLS, ...VARIABLE_CALLS }))

const PLAIN_WORDS = new Map([
  ['interrupted', 'The script ran too long, and was stopped. Look for a loop that never ends.'],
  ['out of memory', 'The script used too much memory, and was stopped.'],
  [
    'stack overflow',
    'The script went too deep, and was stopped. Look for a function that calls itself without end.',
  ],
  ["'Date' is not defined", 'Scripts have no clock. Use game.startTimer and on.timer.'],
  ["'setTimeout' is not defined", 'Scripts have no setTimeout. Use game.startTimer and on.timer.'],
  ["'setInterval' is not defined", 'Scripts have no setInterval. Use game.startTimer and on.timer.'],
])

type Place = Pick<ScriptFault, 'file' | 'line'>

/** Runs the top level of each script once, to learn its handlers. Each event then starts from that moment. */
export async function openScripts(logic: Logic): Promise<Scripts> {
  const scripts = new SandboxedScripts(logic)
  scripts.load(await openSandbox((request) => scripts.answer(request)))
  return scripts
}

class SandboxedScripts implements Scripts {
  readonly listeners: Signal[] = []
  readonly faults: ScriptFault[] = []
  readonly logs: ScriptFault[] = []
  private readonly logic: Logic
  /** Where each listener was added. */
  private readonly places: Place[] = []
  private sandbox: Sandbox | undefined
  /** Absent while the scripts load. */
  private puzzle: Puzzle | undefined
  private calls = 0
  private logged = 0

  constructor(logic: Logic) {
    this.logic = logic
  }

  load(sandbox: Sandbox): void {
    const { scripts } = this.logic
    this.sandbox = sandbox
    const broken = sandbox.evaluate(preludeFor(Object.keys(GAME_CALLS)), 'prelude')
    if (broken) throw new Error(`The sandbox did not start: ${broken.message}`)

    const defined = scripts.map(({ path, code, fault }, number) => {
      const wrapped = `foothold.define(${number}, function (exports, require) {${code}\n})`
      const failure = fault ?? this.attempt(wrapped, `script-${number}`, { file: path })
      if (failure) this.faults.push(failure)
      return !failure
    })
    scripts.forEach(({ path }, number) => {
      const failure = defined[number] && this.attempt(`foothold.load(${number})`, 'load', { file: path })
      if (failure) this.faults.push(failure)
    })
    sandbox.seal()
  }

  run(listener: number, signal: Signal, puzzle: Puzzle): number {
    this.puzzle = puzzle
    const failure = this.attempt(`foothold.run(${listener}, ${signal.stop})`, 'run', this.places[listener])
    if (failure) puzzle.emit({ type: 'error', ...failure })
    return 1 + (this.sandbox?.polls ?? 0) * WORK_PER_POLL + Math.floor(this.calls / WORK_PER_POLL)
  }

  answer(request: string): string {
    try {
      const [name, ...args] = JSON.parse(request) as unknown[]
      return JSON.stringify({ value: this.obey(name, args) })
    } catch (error) {
      if (error instanceof Refusal) return JSON.stringify({ error: error.message })
      throw error
    }
  }

  private obey(name: unknown, args: unknown[]): unknown {
    if (name === 'exhaust' || ++this.calls > MOST_CALLS) {
      this.sandbox?.exhaust()
      throw new Refusal('interrupted')
    }
    if (name === 'log') return this.log(String(args[0]), this.placeIn(String(args[1])))
    if (name === 'listen') return this.listen(args[0], this.placeIn(String(args[1])))
    if (name === 'resolve') return this.resolve(Number(args[0]), String(args[1]))
    if (!this.puzzle)
      throw new Refusal(
        'The game has not begun while a script loads. Move this into a handler, such as on.start.',
      )
    return CALLS.get(String(name))?.(this.puzzle, ...args)
  }

  private log(text: string, place: Place | undefined): void {
    if (++this.logged > MOST_LOGS + 1) return
    const message =
      this.logged > MOST_LOGS
        ? `Only ${MOST_LOGS} lines are logged for one event.`
        : text.slice(0, LONGEST_MESSAGE)
    if (this.puzzle) this.puzzle.emit({ type: 'log', message, ...place })
    else this.logs.push({ message, ...place })
  }

  /** Gives the handler's number. One for a wrong id is a fault, but the rest of its script still loads. */
  private listen(asked: unknown, place: Place = {}): number {
    if (this.puzzle)
      throw new Refusal('Add handlers at the top level of a script, not inside another handler.')
    if (this.listeners.length + this.faults.length >= MOST_HANDLERS)
      throw new Refusal(`A level can have at most ${MOST_HANDLERS} handlers.`)
    try {
      this.listeners.push(asListener(this.logic, asked))
      return this.places.push(place) - 1
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      this.faults.push({ message: error.message, ...place })
      return -1
    }
  }

  private resolve(importer: number, request: string): number {
    const paths = this.logic.scripts.map(({ path }) => path)
    const number = paths.indexOf(resolveImport(paths.at(importer) ?? '', request, paths) ?? '')
    if (number < 0)
      throw new Refusal(
        `${quoted(request)} is not a script in the level's folder, and nothing else can be imported.`,
      )
    return number
  }

  private attempt(code: string, name: string, fallback: Place): ScriptFault | undefined {
    this.calls = this.logged = 0
    const thrown: Thrown | undefined = this.sandbox?.evaluate(code, name)
    if (!thrown) return undefined
    const message = PLAIN_WORDS.get(thrown.message) ?? thrown.message.slice(0, LONGEST_MESSAGE)
    return { message, ...(this.placeIn(thrown.stack) ?? fallback) }
  }

  /** The innermost frame that is a script's. */
  private placeIn(stack: string): Place | undefined {
    const [, number, line] = /script-(\d+):(\d+)/.exec(stack) ?? []
    const file = this.logic.scripts.at(Number(number ?? Infinity))?.path
    return file === undefined ? undefined : { file, line: Number(line) }
  }
}
