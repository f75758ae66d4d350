import type { Scripts } from '../../play/puzzle.ts'
import type { Stage } from '../../play/stage.ts'
import { append } from '../append.ts'
import type { Budget } from '../budget.ts'
import { spotsOf } from '../crates/spots.ts'
import { casesOf, foundBy } from './cases.ts'
import { Causes, type Cause } from './causes.ts'
import { followCounter, runsFreely, type Counter } from './counters.ts'
import { Facts, type Fact, type Value } from './facts.ts'
import { Footprints, type Footprint, type Lessons } from './footprints.ts'
import { coneOfInfluence, type Influence } from './influence.ts'
import { ranScript, WatchedPuzzle, type Effect } from './watched-puzzle.ts'

/** Thrown when a search has shown something that it rested on to be untrue. It has been put right: search again. */
export class Relearnt extends Error {}

const NOTHING: Footprint = {
  cases: [],
  reads: new Set(),
  changes: new Set(),
  timers: new Set(),
  isWhole: true,
}

/** What the rest of a game wants to know of a level. */
export interface Sharing {
  /** Facts that are carried in from other levels, and make a difference here. */
  imported: ReadonlySet<Fact>
  /** Facts that are changed here, and make a difference after the player has left. */
  exported: ReadonlySet<Fact>
  /** Items and variables that another level tests. */
  wanted: ReadonlySet<Fact>
  /** Whether the player may come back, so that all of the state matters. */
  isRevisited: boolean
}

/** A counter that runs on for ever, and that a later level looks at, is followed this far from 0. */
const MOST_EXPORTED = 64

/** What is known of a level's rules, from running them and watching what they read and write. */
export class Knowledge {
  readonly facts: Facts
  readonly puzzle: WatchedPuzzle
  readonly causes: Causes
  readonly budget: Budget
  /** The facts that decide where the solids and zones are. */
  readonly layoutFacts: Set<Fact>
  readonly counters = new Map<Fact, Counter>()
  /** How often it has been worked out. Whatever rests on an earlier study is out of date. */
  studies = 0
  footprints: Footprints
  /** The facts and timers that a state keeps. */
  tracked: Influence
  /** Those that are known to make a difference. Others are tracked in case they do. */
  influence: Influence
  sharing: Sharing = { imported: new Set(), exported: new Set(), wanted: new Set(), isRevisited: false }

  private readonly lessons: Lessons
  private readonly roots: Fact[]

  /** Without `reduces`, every fact is tracked. */
  constructor(stage: Stage, scripts: Scripts | undefined, budget: Budget, reduces: boolean) {
    const { things, solids, zones } = stage.logic
    const facts = (this.facts = new Facts(stage.logic))
    this.puzzle = new WatchedPuzzle(stage, facts, scripts)
    this.causes = new Causes(this.puzzle, scripts?.listeners ?? [], budget)
    this.budget = budget
    this.lessons = {
      folds: this.counters,
      effects: new Map(),
      unlisted: new Set(),
      brought: new Map(),
      falls: false,
    }
    this.layoutFacts = new Set([
      ...[...solids, ...zones].flatMap(({ thing }) => facts.poseFactsOf(things[thing])),
      ...facts.places,
    ])
    // Whether a thing ever appears is reported too.
    const appearances = things.flatMap(({ absent, number }) => (absent ? facts.fields[number].absent : []))
    const crates =
      spotsOf(stage.logic)?.all.flatMap(({ body }) => Object.values(facts.fields[body.number])) ?? []
    this.roots = reduces
      ? [
          ...this.layoutFacts,
          ...facts.stops,
          ...appearances,
          ...crates,
          ...facts.hands,
          ...facts.met.values(),
          facts.dialogue,
          facts.won,
          facts.exit,
        ]
      : [...facts.initial.keys()]
    this.footprints = new Footprints(facts, this.causes, this.lessons)
    this.influence = this.tracked = coneOfInfluence(this, [], false)
  }

  /** Works it all out again, with the lessons so far. */
  study(): void {
    const roots = [...this.roots, ...this.sharing.imported, ...this.sharing.exported]
    for (let isSettled = false; !isSettled;) {
      const footprints = (this.footprints = new Footprints(this.facts, this.causes, this.lessons).complete())
      this.influence = coneOfInfluence(this, roots, false)
      const stale = [...this.counters].filter(([, { influences }]) => influences < this.influence.facts.size)
      const free = [...footprints.unlisted].filter(
        (fact) => !this.counters.has(fact) && runsFreely(this, fact),
      )
      const next = free.at(0) ?? stale.at(0)?.[0]
      if (next !== undefined) this.follow(next)
      isSettled = next === undefined
    }
    this.tracked = coneOfInfluence(this, this.influence.facts, true)
    this.tracked.facts.delete(this.facts.player)
    this.studies++
  }

  /** True if that was news. */
  share(sharing: Sharing): boolean {
    const textOf = ({ imported, exported, isRevisited }: Sharing): string =>
      JSON.stringify([[...imported], [...exported], isRevisited])
    const was = this.sharing
    this.sharing = sharing
    if (textOf(sharing) === textOf(was)) return false
    for (const fact of [...sharing.exported, ...was.exported]) this.counters.delete(fact)
    this.study()
    return true
  }

  /** Holds the values that players come in with against what is known. */
  noticeBrought(brought: { fact: Fact; value: Value }[]): void {
    const { footprints, lessons, counters } = this
    let isNew = false
    for (const { fact, value } of brought) {
      const values = lessons.brought.get(fact) ?? new Set()
      if (values.has(value) || value === this.facts.initial[fact]) continue
      lessons.brought.set(fact, values.add(value))
      const isFolded = !this.sharing.exported.has(fact) && counters.delete(fact)
      isNew ||= isFolded || !footprints.unlisted.has(fact)
    }
    if (isNew) this.relearn()
  }

  footprintOf(cause: Cause): Footprint {
    return this.footprints.of.get(cause) ?? NOTHING
  }

  /** Holds what a search has just run against what is known. */
  notice(parts: readonly Cause[], effect: Effect): void {
    if (effect.noticedIn === this.studies) return
    effect.noticedIn = this.studies
    if (parts.length > 0) this.learnFrom(parts, effect)
  }

  /** For a fact that a search has seen take many values. */
  noticeCounter(fact: Fact): void {
    if (this.counters.has(fact) || !this.footprints.unlisted.has(fact)) return
    this.follow(fact)
    this.relearn()
  }

  /** Whether anything would win the level, if the player could bring it about. */
  couldWin(): 'yes' | 'no' | 'perhaps' {
    const wins = (): boolean => this.footprints.varies(this.facts.won)
    for (const fact of wins() ? [] : [...this.footprints.unlisted]) {
      if (fact === this.facts.player || this.counters.has(fact)) continue
      this.follow(fact)
      this.study()
    }
    const { wires, dialogues } = this.facts.logic
    const actions = [...wires, ...dialogues.flatMap(({ choices }) => choices)].flatMap((rule) => rule.do)
    if (wins() || actions.some(({ type }) => type === 'win')) return 'yes'
    const unheard = this.causes.handlers.map((cause) => {
      const { cases, isWhole } = casesOf(cause, this.facts.initial, (fact) => this.footprints.values[fact])
      return { cases, isWhole, reads: new Set(cases.flatMap(({ reads }) => reads)) }
    })
    if (unheard.some(({ cases }) => cases.some(({ writes }) => writes.includes(this.facts.won)))) return 'yes'
    const isUnsure = ({ isWhole, reads }: Pick<Footprint, 'isWhole' | 'reads'>): boolean =>
      !isWhole ||
      [...reads].some((fact) => fact === this.facts.player || this.counters.get(fact)?.kind === 'unsettled')
    return [...this.footprints.of.values(), ...unheard].some(
      (one) => one.cases.some(ranScript) && isUnsure(one),
    )
      ? 'perhaps'
      : 'no'
  }

  private learnFrom(parts: readonly Cause[], effect: Effect): void {
    const { footprints, facts, lessons } = this
    if (parts[0] === this.causes.fall && !lessons.falls) {
      lessons.falls = true
      this.relearn()
    }
    const prints = parts.map((cause) => this.footprintOf(cause))
    const isOnTrack = (fact: Fact): boolean => facts.places.includes(fact) || facts.stops.includes(fact)
    let isNew = effect.reads.some((fact) => !prints.some(({ reads }) => reads.has(fact)) && !isOnTrack(fact))
    isNew ||= effect.timers.some(({ fires }) => !prints.some(({ timers }) => timers.has(fires)))
    effect.writes.forEach((fact, at) => {
      const written = effect.written[at]
      if (foundBy(effect, fact) === written || facts.places.includes(fact)) return
      isNew ||= !prints.some(({ changes }) => changes.has(fact))
      const value = this.counters.get(fact)?.of(written) ?? written
      if (footprints.unlisted.has(fact) || footprints.values[fact].includes(value)) return
      // Its first new value may be its only one.
      if (footprints.values[fact].length > 1) lessons.unlisted.add(fact)
      isNew = true
    })
    if (!isNew) return
    for (const cause of parts) append(lessons.effects, cause, effect)
    this.relearn()
  }

  private follow(fact: Fact): void {
    const { facts, footprints, influence, budget, lessons } = this
    const counter = followCounter({ facts, footprints, influence, budget }, fact, lessons.brought.get(fact))
    this.counters.set(fact, this.sharing.exported.has(fact) ? this.unfolded(fact, counter) : counter)
    lessons.unlisted.delete(fact)
    for (const [cause, effect] of counter.effects) append(lessons.effects, cause, effect)
  }

  /** Values that are alike in this level may not be in the next. */
  private unfolded(fact: Fact, counter: Counter): Counter {
    if (!runsFreely(this, fact)) return { ...counter, kind: 'exact', of: (value) => value }
    const isFollowed = (value: Value): boolean =>
      (typeof value === 'string' ? value.length : Math.abs(Number(value))) <= MOST_EXPORTED
    return { ...counter, kind: 'unsettled', of: (value) => (isFollowed(value) ? value : undefined) }
  }

  private relearn(): never {
    this.study()
    throw new Relearnt()
  }
}
