import type { Timer } from '../../play/puzzle-state.ts'
import { casesOf, foundBy } from './cases.ts'
import type { Cause, Causes } from './causes.ts'
import type { Fact, Facts, Value } from './facts.ts'
import type { Effect } from './watched-puzzle.ts'

/** What a cause can do, in any state. */
export interface Footprint {
  cases: Effect[]
  reads: Set<Fact>
  changes: Set<Fact>
  timers: Set<Timer['fires']>
  /** Whether every mix of the listed values was run. */
  isWhole: boolean
}

/** How a counter's values are kept few. */
export interface Fold {
  /** The value that stands for this one, or nothing if it is beyond what was followed. */
  of(value: Value): Value | undefined
}

/** What searches have shown that running each cause by itself did not. */
export interface Lessons {
  folds: Map<Fact, Fold>
  effects: Map<Cause, Effect[]>
  /** Facts that turned out to take more values than were listed. */
  unlisted: Set<Fact>
  /** In a game, the values that facts can have as the player comes in. */
  brought: Map<Fact, Set<Value>>
  /** Whether the player can fall out of the world. */
  falls: boolean
}

/** The values listed for one fact. */
const MOST_VALUES = 26

/** Runs every cause on every value that its facts can take, whether or not the player can bring that about. */
export class Footprints {
  readonly of = new Map<Cause, Footprint>()
  /** By fact, the initial value first. */
  readonly values: Value[][]
  /** Facts that take more values than are listed. */
  readonly unlisted: Set<Fact>
  private readonly facts: Facts
  private readonly causes: Causes
  private readonly lessons: Lessons
  /** By fact and value, the fewest writes to the fact that can be made only once and that it takes to get there. */
  private readonly depths: Map<Value, number>[]
  private readonly sizes = new Map<Cause, number>()

  constructor(facts: Facts, causes: Causes, lessons: Lessons) {
    this.facts = facts
    this.causes = causes
    this.lessons = lessons
    this.values = facts.initial.map((value) => [value])
    this.depths = facts.initial.map((value) => new Map([[value, 0]]))
    this.unlisted = new Set([facts.player, ...lessons.unlisted])
    for (const [fact, values] of lessons.brought) for (const value of values) this.add(fact, value, 0)
  }

  /** Goes on until no cause leads to a new value. */
  complete(): this {
    const { causes, lessons, of } = this
    const { start, acts, enter, leave, arrive, depart, meet, fall } = causes
    const all = new Set([
      start,
      ...acts,
      ...enter,
      ...leave,
      ...arrive,
      ...depart,
      ...meet.values(),
      ...lessons.effects.keys(),
    ])
    if (lessons.falls) all.add(fall)
    if (this.facts.logic.inGame) all.add(causes.quit)
    do {
      for (const cause of all) {
        this.refresh(cause)
        for (const fires of of.get(cause)?.timers ?? []) all.add(causes.timer(fires))
      }
    } while (this.addValues())
    return this
  }

  /** Whether its cases are all that it can ever do. */
  isClosed(cause: Cause): boolean {
    const footprint = this.of.get(cause)
    if (cause === this.causes.start) return true
    return (
      footprint !== undefined &&
      footprint.isWhole &&
      ![...footprint.reads].some((fact) => this.unlisted.has(fact))
    )
  }

  varies(fact: Fact): boolean {
    return this.values[fact].length > 1 || this.unlisted.has(fact)
  }

  readersOf(fact: Fact): Cause[] {
    return [...this.of].flatMap(([cause, { reads }]) =>
      reads.has(fact) && cause !== this.causes.start ? cause : [],
    )
  }

  private refresh(cause: Cause): void {
    const { facts, values, lessons } = this
    const sizeOf = (reads: Iterable<Fact>): number =>
      [...reads].reduce((sum, fact) => sum + values[fact].length, 0)
    const known = this.of.get(cause)
    if (known && (!known.isWhole || this.sizes.get(cause) === sizeOf(known.reads))) return
    // The start happens in one state alone, apart from what is brought.
    const { cases, isWhole } = casesOf(cause, facts.initial, (fact) =>
      cause === this.causes.start ? [...(lessons.brought.get(fact) ?? [])] : values[fact],
    )
    const footprint: Footprint = {
      cases: [
        ...new Set([
          ...cases,
          ...(lessons.effects.get(cause) ?? []),
          ...(isWhole ? [] : (known?.cases ?? [])),
        ]),
      ],
      reads: new Set(),
      changes: new Set(),
      timers: new Set(),
      isWhole,
    }
    for (const effect of footprint.cases) {
      for (const fact of effect.reads) footprint.reads.add(fact)
      effect.writes.forEach(
        (fact, at) => foundBy(effect, fact) !== effect.written[at] && footprint.changes.add(fact),
      )
      for (const { fires } of effect.timers) footprint.timers.add(fires)
    }
    this.of.set(cause, footprint)
    this.sizes.set(cause, sizeOf(footprint.reads))
  }

  /** Twenty coins count to twenty and no further, since each can be taken once. True if anything was added. */
  private addValues(): boolean {
    const effects = [...this.of.values()].flatMap(({ cases }) =>
      cases.filter(({ writes }) => writes.length > 0),
    )
    const restored = new Set<number>()
    const turnOf = (fact: Fact, value: Value): number => 2 * fact + Number(value)
    for (const effect of effects) {
      effect.written.forEach((value, at) => {
        const fact = effect.writes[at]
        if (typeof value === 'boolean' && foundBy(effect, fact) !== value) restored.add(turnOf(fact, value))
      })
    }
    const latches = new Map<Fact, Set<Fact>>()
    const areOnce = effects.map((effect) => {
      const latch = effect.writes.find((fact, at) => {
        const found = foundBy(effect, fact)
        return (
          typeof found === 'boolean' && found !== effect.written[at] && !restored.has(turnOf(fact, found))
        )
      })
      if (latch !== undefined)
        for (const fact of effect.writes) latches.set(fact, (latches.get(fact) ?? new Set<Fact>()).add(latch))
      return latch !== undefined
    })

    let added = false
    effects.forEach((effect, number) => {
      effect.writes.forEach((fact, at) => {
        const found = foundBy(effect, fact)
        const depth = found === undefined ? 0 : (this.depths[fact].get(found) ?? 0) + Number(areOnce[number])
        if (depth <= (latches.get(fact)?.size ?? 0) && this.add(fact, effect.written[at], depth)) added = true
      })
    })
    return added
  }

  private add(fact: Fact, written: Value, depth: number): boolean {
    const fold = this.lessons.folds.get(fact)
    const value = fold ? fold.of(written) : written
    const known = value === undefined ? undefined : this.depths[fact].get(value)
    if (value === undefined || (known === undefined && this.values[fact].length >= MOST_VALUES)) {
      this.unlisted.add(fact)
      return false
    }
    if (known !== undefined && known <= depth) return false
    if (known === undefined) this.values[fact].push(value)
    this.depths[fact].set(value, depth)
    return true
  }
}
