import type { VariableValue } from '../../level/schema/logic.ts'
import type { Thing } from '../../play/baked.ts'
import { Puzzle, type Scripts } from '../../play/puzzle.ts'
import type { Signal } from '../../play/signal.ts'
import type { Stage } from '../../play/stage.ts'

/** A handler that has failed this often is not run again: one that never ends is slow to stop. */
const MOST_FAILURES = 10

/** What scripts were seen to depend on, as `item:ID`, `variable:ID` and `object:ID`. */
class Watch {
  readonly facts = new Set<string>()
  running = false
  /** Since these were last cleared. */
  looked = false
  askedForPlayer = false

  note(fact: string): void {
    if (!this.running) return
    this.facts.add(fact)
    this.looked = true
  }
}

/** The real rules, keeping note of what scripts look at or undo, since their text cannot be relied on to tell. */
export class WatchedPuzzle extends Puzzle {
  readonly watch: Watch
  signals: Signal[] = []

  constructor(stage: Stage, scripts: Scripts | undefined) {
    const watch = new Watch()
    super(stage, scripts && watching(scripts, watch))
    this.watch = watch
    let { player } = this
    Object.defineProperty(this, 'player', {
      set: (value: typeof player) => (player = value),
      get: () => {
        if (watch.running) watch.looked = watch.askedForPlayer = true
        return player
      },
    })
  }

  override signal(signal: Signal): void {
    this.signals.push(signal)
    super.signal(signal)
  }

  override count(item: string): number {
    this.watch.note(`item:${item}`)
    return super.count(item)
  }

  override take(item: string): void {
    this.watch.note(`item:${item}`)
    super.take(item)
  }

  override variable(id: string): VariableValue | undefined {
    this.watch.note(`variable:${id}`)
    return super.variable(id)
  }

  override isOn(thing: Thing): boolean {
    this.watch.note(`object:${thing.id}`)
    return super.isOn(thing)
  }

  override isPresent(thing: Thing): boolean {
    this.watch.note(`object:${thing.id}`)
    return super.isPresent(thing)
  }

  override turn(thing: Thing, on: boolean): void {
    if (!on) this.watch.note(`object:${thing.id}`)
    super.turn(thing, on)
  }
}

function watching(scripts: Scripts, watch: Watch): Scripts {
  const failures = scripts.listeners.map(() => 0)
  return {
    listeners: scripts.listeners,
    faults: scripts.faults,
    logs: [],
    run(listener, signal, puzzle) {
      if (failures[listener] >= MOST_FAILURES) return 1
      const before = puzzle.events.length
      watch.running = true
      const work = scripts.run(listener, signal, puzzle)
      watch.running = false
      if (puzzle.events.slice(before).some(({ type }) => type === 'error')) failures[listener]++
      return work
    },
  }
}
