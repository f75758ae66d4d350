import type { Bounds } from '../geometry/bounds.ts'
import { cratesOf } from '../play/crates/crate.ts'
import { endingOf } from '../play/crossing.ts'
import type { Scripts } from '../play/puzzle.ts'
import type { Replay } from '../play/replay.ts'
import type { Simulation } from '../play/simulation.ts'
import { Budget } from './budget.ts'
import { spotsOf } from './crates/spots.ts'
import { resultsOf, type Results } from './findings/results.ts'
import { carryOver, geometryOf } from './ground/carry-over.ts'
import { ExploredGround } from './ground/explored-ground.ts'
import { Explorer, type ExpandAll } from './ground/explorer.ts'
import { isNear } from './ground/fixtures.ts'
import type { Region } from './ground/ground.ts'
import { EFFORT } from './ground/move.ts'
import type { SearchOptions, Technique } from './options.ts'
import { Playtests } from './playtests/playtests.ts'
import { Knowledge, Relearnt } from './puzzle/knowledge.ts'
import { Model } from './puzzle/model.ts'
import { Outcomes } from './puzzle/outcomes.ts'
import type { SearchParts } from './puzzle/search.ts'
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
  /** The moments at rest in the level's solutions. */
  rests: Rest[]
  onSteps: (steps: number) => void
  /** Called with what has been searched so far, each time that a long search has grown fourfold. */
  onPause: (results: Results) => void
}

/** What searches share, for as long as nothing new is learnt of the rules or the ground. */
interface Made {
  parts: SearchParts
  races: Races | undefined
  studies: number
}

const PLAIN_UP_TO = 1200
const FIRST_PAUSE = 1_000_000
/** Making replays may take this many ticks, whatever the budget, so that what was found can always be shown. */
const REPLAY_BUDGET = 12_000_000
/** Places of a dead end from which a finer escape is tried, at most, and the same when nothing leads to a goal. */
const MOST_TRIED = 128
const MOST_TRIED_UNWON = 2048
/** Dead ends that get a finer try: with one main island, and in all. */
const MOST_ALIKE = 3
const MOST_DEAD_ENDS = 300
/** Roaming gets a share of the ticks that exploring took, and more for each door, lift and timer. */
const ROAMING = { share: 0.1, least: 6000, forEachMover: 6000, movers: 10, most: 400_000 }
const MOST_ROUNDS_OF_SURPRISES = 3
/** A warm check roams this many metres round an edit. */
const NEAR_THE_EDIT = 8

/** Searches a level, until the search has learnt all that it needs and nothing surprises it. */
export class Investigation {
  private readonly game: Simulation
  private readonly options: InvestigationOptions
  private readonly budget: Budget
  private readonly explorer: Explorer
  private readonly ground: ExploredGround
  private readonly knowledge: Knowledge
  private readonly replayBudget = new Budget(REPLAY_BUDGET)
  private readonly banned: Strategy['banned'] = { acts: new Set(), clusters: new Set() }
  private readonly rests: Rest[]
  /** The races that may be the only way on from somewhere. */
  private readonly thorough = new Set<string>()
  private made: Made | undefined
  /** What an edit has changed, in a warm check. */
  private edited: Bounds[] | undefined

  constructor(game: Simulation, scripts: Scripts | undefined, options: InvestigationOptions) {
    const budget = (this.budget = new Budget(options.budget))
    const { memory, expandAll, onSteps } = options
    budget.spent = options.spent ?? 0
    this.game = game
    this.options = options
    this.rests = [...options.rests]
    this.explorer = new Explorer(game.stage, {
      budget,
      expandAll,
      air: this.uses('air'),
      onWave: () => onSteps(budget.spent),
    })
    if (memory) this.remember(memory)
    this.ground = new ExploredGround(this.explorer)
    this.knowledge = new Knowledge(game.stage, scripts, budget, this.uses('cone-of-influence'))
  }

  /** Done `roughly`, it is one search with no finer attempt and no roaming. It can then be run again. */
  async run(how?: 'roughly'): Promise<Results> {
    const { explorer, options, budget, game } = this
    const { memory } = options
    const playtests = new Playtests(options.playtests)
    let roamed: Roamed | undefined
    explorer.pauseAfter = FIRST_PAUSE
    if (this.knowledge.studies === 0) this.knowledge.study()
    for (const replay of this.uses('roaming') ? (memory?.surprises.splice(0) ?? []) : [])
      this.rests.push(...playThrough(game, replay).rests.slice(-1))
    for (let rounds = 0; ;) {
      try {
        const results = await this.search()
        if (explorer.isPaused) {
          options.onPause(results)
          this.made = undefined
          explorer.isPaused = false
          explorer.pauseAfter *= 4
        } else if (results.limit || how === 'roughly') {
          return results
        } else if (!this.widenRaces(results) && !(await this.escape(results))) {
          if (budget.isSpent || explorer.isFull)
            return { ...results, limit: explorer.isFull ? 'area' : 'budget' }
          results.findWalkthrough()
          roamed ??= this.roam(results)
          const surprises =
            roamed && rounds++ < MOST_ROUNDS_OF_SURPRISES ? this.surprisesIn(roamed, results) : []
          const joining =
            surprises.length > 0 ? surprises : await playtests.surprisesFor({ ...results, roamed })
          if (joining.length === 0)
            return { ...results, roamed: playtests.addedTo(roamed), untriedPlaytests: playtests.untried }
          this.rests.push(...joining)
          memory?.surprises.push(...surprises.map(({ replay }) => replay))
        }
      } catch (error) {
        if (!(error instanceof Relearnt)) throw error
      } finally {
        if (memory?.ground) memory.ground.firstEdges ||= explorer.graph.edgeCount
      }
    }
  }

  private uses(technique: Technique): boolean {
    return !this.options.without?.includes(technique)
  }

  private remember(memory: NonNullable<SearchOptions['memory']>): void {
    const { explorer } = this
    const { ground: last } = memory
    const [geometry, air] = [geometryOf(explorer.body), this.uses('air')]
    const isFit = last && last.air === air && last.graph.edgeCount < 2 * last.firstEdges + 50_000
    this.edited = isFit ? carryOver(last.graph, last.geometry, geometry) : undefined
    if (last && this.edited) explorer.graph = last.graph
    const firstEdges = last && this.edited ? last.firstEdges : 0
    // New spots are no edit.
    if (spotsOf(this.game.logic)) this.edited = undefined
    memory.ground = {
      graph: explorer.graph,
      geometry,
      air,
      firstEdges,
    }
  }

  private async search(): Promise<Results> {
    const { knowledge, ground, game, options, explorer, budget } = this
    const winning = game.logic.zones.some((_, zone) => endingOf(game.logic, zone) === 'win')
      ? 'yes'
      : knowledge.couldWin()
    if (this.made?.studies !== knowledge.studies) this.made = this.makeParts()
    const { parts, races } = this.made
    const strategy = {
      plainUpTo: options.plainUpTo ?? PLAIN_UP_TO,
      partialOrder: this.uses('partial-order'),
      clusters: this.uses('clusters'),
      hasGoal: winning === 'yes',
      banned: this.banned,
    }
    const search = await solve(parts, strategy, recordingsOf(this.rests, parts, ground))
    const limit = search.isComplete
      ? undefined
      : explorer.isFull
        ? 'area'
        : search.isOverflowed
          ? 'states'
          : 'budget'
    return resultsOf({ search, ground, races, game, winning, limit, budget, replayBudget: this.replayBudget })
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
    return { parts, races, studies: knowledge.studies }
  }

  /** True if a race from a dead end has yet to have the thorough search. */
  private widenRaces({ doomed }: Results): boolean {
    const { thorough } = this
    const { size } = thorough
    for (const { partlyRaced } of doomed) for (const name of partlyRaced ?? []) thorough.add(name)
    return thorough.size > size
  }

  /** Gives each dead end a finer try. True if any has a way out after all. The harder effort waits for the easier. */
  private async escape({ doomed, search }: Results): Promise<boolean> {
    const most = doomed.size === search.situations.length ? MOST_TRIED_UNWON : MOST_TRIED
    const sound = new Set(search.situations.flatMap((one) => (doomed.has(one) ? [] : one.region.main)))
    const alike = new Map<number, Set<Region>>()
    for (const { region } of doomed) {
      const regions = alike.get(region.main) ?? new Set()
      if (regions.size < MOST_ALIKE) alike.set(region.main, regions.add(region))
    }
    const regions = [...alike.values()].flatMap((some) => [...some]).slice(0, MOST_DEAD_ENDS)
    for (const effort of [EFFORT.thorough, EFFORT.desperate]) {
      let escapes = false
      for (const region of regions)
        if (effort === EFFORT.thorough || !sound.has(region.main))
          escapes = (await this.ground.tryToEscape(region, effort, most)) || escapes
      if (escapes) this.ground.forgetRegions()
      if (escapes) return true
    }
    return false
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
      walkthrough?.replay ?? [],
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

  private surprisesIn(roamed: Roamed, { search, replays, walkthrough }: Results): Rest[] {
    const surprises = surprisesIn(roamed, search, this.ground, replays.observer)
    if (surprises.length > 0 || walkthrough || !roamed.win) return surprises
    return playThrough(this.game, replayOf(roamed.win.trail)).rests
  }
}
