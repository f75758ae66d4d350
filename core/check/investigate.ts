import type { Bounds } from '../geometry/bounds.ts'
import { stateOnEntering } from '../play/campaign/travel.ts'
import { cratesOf } from '../play/crates/crate.ts'
import { endingOf } from '../play/crossing.ts'
import type { Scripts } from '../play/puzzle.ts'
import type { Replay } from '../play/replay.ts'
import { append } from './append.ts'
import { Budget } from './budget.ts'
import { spotsOf } from './crates/spots.ts'
import { escapeDeadEnds } from './escapes.ts'
import { homeOf, type Results, type Searched } from './findings/results.ts'
import { playSolutions } from './findings/solutions.ts'
import { carryOver, geometryOf, isMostlyDropped } from './ground/carry-over.ts'
import { ExploredGround } from './ground/explored-ground.ts'
import { Explorer, type ExpandAll } from './ground/explorer.ts'
import { isNear } from './ground/fixtures.ts'
import type { Inquiry } from './inquiry.ts'
import type { LevelGame } from './level-game.ts'
import type { SearchOptions, Technique } from './options.ts'
import { Playtests } from './playtests/playtests.ts'
import { Knowledge } from './puzzle/knowledge.ts'
import { Model } from './puzzle/model.ts'
import { Observer } from './puzzle/observe.ts'
import { Outcomes } from './puzzle/outcomes.ts'
import type { Recording, SearchParts } from './puzzle/search.ts'
import type { Entry } from './puzzle/situations.ts'
import { solve, type Strategy } from './puzzle/solve.ts'
import { States } from './puzzle/states.ts'
import { Time } from './puzzle/time.ts'
import { Trips } from './puzzle/trips.ts'
import { Races } from './races/races.ts'
import { Timelines } from './races/timeline.ts'
import { playThrough, recordingsOf, surprisesIn, type Rest } from './roaming/recordings.ts'
import { replayOf, roam, type Roamed } from './roaming/roam.ts'

export interface InvestigationOptions extends SearchOptions {
  budget: number
  /** Of the budget, by earlier searches. */
  spent?: number
  /** Spreads the exploring over threads. Without it, all is done on this one. */
  expandAll?: ExpandAll
  onSteps: (steps: number) => void
  /** Called with what has been searched so far, each time that a long search has grown fourfold. */
  onPause?: (searched: Searched) => void
}

/** What searches share, for as long as nothing new is learnt of the rules or the ground. */
interface Made {
  parts: SearchParts
  races: Races | undefined
  studies: number
  /** By their keys. A level that is played alone has one, which is nothing. */
  entries: Map<string | undefined, Entry | undefined>
}

const PLAIN_UP_TO = 1200
const FIRST_PAUSE = 1_000_000
/** Making replays may take this many ticks, whatever the budget, so that what was found can always be shown. */
const REPLAY_BUDGET = 12_000_000
/** Roaming gets a share of the ticks that exploring took, and more for each door, lift and timer. */
const ROAMING = { share: 0.1, least: 6000, forEachMover: 6000, movers: 10, most: 400_000 }
const MOST_ROUNDS_OF_SURPRISES = 3
/** In a game, a level's solutions are played from this many ways of coming in. */
const MOST_ENTRIES_SOLVED = 32
/** A warm check roams this many metres round an edit. */
const NEAR_THE_EDIT = 8

/** Searches a level, until the search has learnt all that it needs and nothing surprises it. */
export class Investigation implements Inquiry {
  readonly game: LevelGame
  readonly knowledge: Knowledge
  /** The moments at rest in the level's solutions. */
  readonly solved: Rest[] = []
  private readonly options: InvestigationOptions
  private readonly budget: Budget
  private readonly explorer: Explorer
  private readonly ground: ExploredGround
  private readonly replayBudget = new Budget(REPLAY_BUDGET)
  private readonly banned: Strategy['banned'] = { acts: new Set(), clusters: new Set() }
  private readonly playtests: Playtests
  /** Real play to go on from, by the key of the entry that it was played from. */
  private readonly rests = new Map<string | undefined, Rest[]>()
  /** The races that may be the only way on from somewhere. */
  private readonly thorough = new Set<string>()
  private made: Made | undefined
  /** The last search, for as long as it holds. */
  private searched: Searched | undefined
  /** What an edit has changed, in a warm check. */
  private edited: Bounds[] | undefined
  private roamed: { play: Roamed | undefined; from: string } | undefined
  private surprises = 0

  constructor(game: LevelGame, scripts: Scripts | undefined, options: InvestigationOptions) {
    const budget = (this.budget = new Budget(options.budget))
    const { memory } = options
    budget.spent = options.spent ?? 0
    this.game = game
    this.options = options
    this.playtests = new Playtests(options.playtests)
    this.explorer = new Explorer(game.stage, {
      budget,
      // A later check of a game puts its own threads and progress into the options.
      expandAll:
        options.expandAll && ((batches, here) => options.expandAll?.(batches, here) ?? Promise.resolve([])),
      air: this.uses('air'),
      onWave: () => options.onSteps(budget.spent),
    })
    if (options.onPause) this.explorer.pauseAfter = FIRST_PAUSE
    if (memory) this.remember(memory)
    this.ground = new ExploredGround(this.explorer)
    this.knowledge = new Knowledge(game.stage, scripts, budget, this.uses('cone-of-influence'))
    this.knowledge.study()
  }

  async search(entries: (Entry | undefined)[]): Promise<Searched> {
    const { explorer, options, knowledge } = this
    const { imported } = knowledge.sharing
    for (const entry of entries) this.playRecordings(entry)
    const brought = entries.flatMap((entry) =>
      entry
        ? [...imported, knowledge.facts.safePoint].map((fact) => ({ fact, value: entry.moment.values[fact] }))
        : [],
    )
    knowledge.noticeBrought(brought)
    for (;;) {
      const searched = await this.searchOnce(entries)
      if (!explorer.isPaused) return (this.searched = searched)
      options.onPause?.(searched)
      this.made = undefined
      explorer.isPaused = false
      explorer.pauseAfter *= 4
    }
  }

  reduce(): boolean {
    const isPlain = !this.banned.plainSearch && (this.uses('partial-order') || this.uses('clusters'))
    this.banned.plainSearch = true
    return this.startAgainIf(isPlain)
  }

  async refine(results: Results): Promise<boolean> {
    return this.startAgainIf(
      this.banHarmful(results) || this.widenRaces(results) || (await escapeDeadEnds(results)),
    )
  }

  async test(results: Results): Promise<boolean> {
    const { explorer, budget, game, playtests } = this
    if (budget.isSpent || explorer.isFull) {
      results.limit = explorer.isFull ? 'area' : 'budget'
      return false
    }
    const home = (results.home = homeOf(results))
    if (game.logic.inGame && !home) return false
    game.entrance = home
    const from = JSON.stringify([home?.entry.key, home?.state])
    if (!this.roamed || this.roamed.from !== from) this.roamed = { play: this.roam(results), from }
    const roamed = this.roamed.play
    results.steps = budget.spent
    const surprises =
      roamed && this.surprises < MOST_ROUNDS_OF_SURPRISES ? this.surprisesIn(roamed, results) : []
    const joining =
      surprises.length > 0
        ? [{ rests: surprises, entry: home?.entry.key }]
        : await playtests.surprisesFor({ ...results, roamed })
    Object.assign(results, {
      roamed: playtests.addedTo(roamed, results),
      untriedPlaytests: playtests.untried,
    })
    this.surprises += Number(surprises.length > 0)
    for (const { rests, entry } of joining) for (const rest of rests) append(this.rests, entry, rest)
    if (!home) this.options.memory?.surprises.push(...surprises.map(({ replay }) => replay))
    return this.startAgainIf(joining.length > 0)
  }

  renew(): void {
    this.replayBudget.spent = 0
  }

  private startAgainIf(isStale: boolean): boolean {
    if (isStale) this.searched = undefined
    return isStale
  }

  /** The level's solutions, and what surprised an earlier check. Only a first visit starts as they did. */
  private playRecordings(entry: Entry | undefined): void {
    const { game, options, rests } = this
    if (rests.has(entry?.key) || entry?.isFirst === false || rests.size >= MOST_ENTRIES_SOLVED) return
    const entrance = entry && {
      state: stateOnEntering(game.logic, undefined, entry.carried, entry.at),
      isFirst: true,
    }
    const solved = game.from(entrance, () => playSolutions(game, options.solutions ?? []).rests)
    const earlier = !entry && this.uses('roaming') ? (options.memory?.surprises.splice(0) ?? []) : []
    this.solved.push(...solved)
    rests.set(entry?.key, [
      ...solved,
      ...earlier.flatMap((replay) => playThrough(game, replay).rests.slice(-1)),
    ])
  }

  private uses(technique: Technique): boolean {
    return !this.options.without?.includes(technique)
  }

  private remember(memory: NonNullable<SearchOptions['memory']>): void {
    const { explorer } = this
    const { ground: last } = memory
    const [geometry, air] = [geometryOf(explorer.body), this.uses('air')]
    const isFit = last?.air === air && !isMostlyDropped(last.graph)
    this.edited = isFit ? carryOver(last.graph, last.geometry, geometry) : undefined
    if (last && this.edited) explorer.graph = last.graph
    // New spots are no edit.
    if (spotsOf(this.game.logic)) this.edited = undefined
    memory.ground = { graph: explorer.graph, geometry, air }
  }

  /** Entries are added to the last search, if that still holds and has room for them. */
  private async searchOnce(entries: (Entry | undefined)[]): Promise<Searched> {
    const { knowledge, ground, game, options, explorer, budget, replayBudget } = this
    const winning = game.logic.zones.some((_, zone) => endingOf(game.logic, zone) === 'win')
      ? 'yes'
      : knowledge.couldWin()
    const last = this.made?.studies === knowledge.studies ? this.searched : undefined
    if (this.made?.studies !== knowledge.studies) this.made = this.makeParts()
    const { parts, races, entries: all } = this.made
    const fresh = entries.filter((entry) => !all.has(entry?.key) && all.set(entry?.key, entry))
    if (last && fresh.length === 0) return last

    const recordingsFrom = (some: (Entry | undefined)[]): Recording[] =>
      some.flatMap((entry) => recordingsOf(this.rests.get(entry?.key) ?? [], parts, ground, entry))
    const strategy = {
      plainUpTo: options.plainUpTo ?? PLAIN_UP_TO,
      partialOrder: this.uses('partial-order'),
      clusters: this.uses('clusters'),
      hasGoal: winning === 'yes',
      banned: this.banned,
    }
    this.searched = undefined
    let own = last?.own.situations.length ? await last.own.run(recordingsFrom(fresh), fresh) : undefined
    if (!own || (own.isOverflowed && !last?.limit))
      own = await solve(parts, strategy, recordingsFrom([...all.values()]), [...all.values()])
    const limit = own.isComplete
      ? undefined
      : explorer.isFull
        ? 'area'
        : own.isOverflowed
          ? 'states'
          : 'budget'
    return { own, ground, races, game, winning, limit, budget, replayBudget, observer: new Observer(own) }
  }

  private makeParts(): Made {
    const { knowledge, ground, game, options, budget } = this
    const model = new Model(knowledge)
    const time = new Time(model)
    const states = new States(model, ground)
    const varies = (thing: number): boolean =>
      model.facts.poseFactsOf(game.logic.things[thing]).some((fact) => knowledge.footprints.varies(fact))
    const { poses } = states.layoutOf(model.facts.initial)
    ground.reset({
      fixed: ground.survey.fixtures.map(({ thing }, fixture) => (varies(thing) ? undefined : poses[fixture])),
      zones: states.liveZones,
    })
    const timelines = new Timelines(model.facts, time, states)
    const races = this.uses('races')
      ? new Races(
          { model, time, states, ground, timelines, trips: new Trips(model, time, ground) },
          this.thorough,
        )
      : undefined
    const outcomes = new Outcomes({ model, time, states, ground }, races)
    const parts = { model, time, states, ground, outcomes, onProgress: () => options.onSteps(budget.spent) }
    return { parts, races, studies: knowledge.studies, entries: new Map() }
  }

  /** True if an act that was taken to help has lost the game in another level. */
  private banHarmful({ search, doomed }: Results): boolean {
    const { acts } = this.banned
    const { size } = acts
    for (const from of doomed.size > 0 ? search.situations : [])
      for (const { to, doing } of doomed.has(from) ? [] : from.ways)
        if (doing.order === 'eager' && doing.cause && to && doomed.has(to)) acts.add(doing.cause)
    return acts.size > size
  }

  /** True if a race from a dead end has yet to have the thorough search. */
  private widenRaces({ doomed }: Results): boolean {
    const { thorough } = this
    const { size } = thorough
    for (const { partlyRaced } of doomed) for (const name of partlyRaced ?? []) thorough.add(name)
    return thorough.size > size
  }

  private roam({ walkthrough }: Results): Roamed | undefined {
    const { game, budget, options, edited, knowledge } = this
    if (!this.uses('roaming')) return undefined
    const timers = new Set(
      [...knowledge.footprints.of.values()].flatMap((footprint) => [...footprint.timers]),
    )
    const movers = edited?.length
      ? 0
      : Math.min(ROAMING.movers, game.logic.tracks.length + timers.size + cratesOf(game.logic).length)
    const share = Math.min(
      ROAMING.most,
      Math.max(edited ? 0 : ROAMING.least, this.explorer.ticks * ROAMING.share) +
        movers * ROAMING.forEachMover,
    )
    const ticks = Math.floor(Math.min(options.roam ?? share, budget.limit - budget.spent))
    const seeds: Replay[] = [
      walkthrough?.first?.own ?? [],
      options.solutions?.map(({ replay }) => replay) ?? [],
    ].flat()
    const near = edited?.length ? edited : undefined
    budget.spent += ticks
    return roam(
      game,
      ticks,
      seeds,
      near && ((feet) => near.some((bounds) => isNear(bounds, feet, NEAR_THE_EDIT, Infinity, Infinity))),
    )
  }

  private surprisesIn(roamed: Roamed, { own, observer, walkthrough }: Results): Rest[] {
    const surprises = surprisesIn(roamed, own, this.ground, observer)
    if (surprises.length > 0 || walkthrough || !roamed.win) return surprises
    return playThrough(this.game, replayOf(roamed.win.trail)).rests
  }
}
