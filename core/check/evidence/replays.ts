import { playReplay, type Replay, type ReplayResult } from '../../play/replay.ts'
import type { Simulation, Snapshot } from '../../play/simulation.ts'
import { storeState } from '../../play/stored-state.ts'
import type { Budget } from '../budget.ts'
import { realState } from '../crates/states.ts'
import type { ExploredGround } from '../ground/explored-ground.ts'
import { NONE, type Edge, type Place } from '../ground/ground.ts'
import type { Routes } from '../ground/routes.ts'
import type { Values } from '../puzzle/facts.ts'
import { Observer } from '../puzzle/observe.ts'
import type { Search } from '../puzzle/search.ts'
import type { Way } from '../puzzle/situations.ts'
import type { Margin } from '../races/shortfalls.ts'
import type { Step } from '../report.ts'
import { Autopilot } from './autopilot.ts'
import { Plans, type Leg } from './plans.ts'
import { RecordedGame } from './recorded-game.ts'

export interface Evidence {
  replay: Replay
  steps: Step[]
  /** Where among them its last leg begins. */
  lastLegAt: number
  /** The edge that its last leg began with, or `NONE`. */
  edge: Edge
  /** Where it ends, or `NONE`, and the game's values then. */
  place: Place
  values: Values
  margins: Margin[]
}

/** What a replay is to show. */
export interface Claim {
  /** The test of the finished replay, run afresh from the spawn. The game is left as it ends. `planned` are the search's values then. */
  shown: (result: ReplayResult, game: Simulation, planned: Values) => boolean
  /** Whether it is enough that something happens, and the state that it ends in does not matter. */
  isEvent?: boolean
  /** Of the last way's edges, the ones to use. */
  edges?: Edge[]
  measures?: boolean
}

/** Runs that may fail on the way to one finding, each to be planned round. */
const MOST_REPLANS = 4
/** A repeating timer in a made-up game has this many ticks to go. */
const SOON = 30

/** Turns what the search found into real inputs, and runs them again to be sure. */
export class Replays {
  readonly plans: Plans
  readonly observer: Observer
  private readonly search: Search
  private readonly ground: ExploredGround
  private readonly game: Simulation
  private readonly budget: Budget
  private readonly restless: boolean[]
  private readonly shared = new Map<string, Routes>()

  constructor(search: Search, ground: ExploredGround, game: Simulation, budget: Budget) {
    const { facts } = search.parts.model
    this.search = search
    this.ground = ground
    this.game = game
    this.budget = budget
    this.plans = new Plans(search)
    this.observer = new Observer(search)
    this.restless = ground.survey.fixtures.map(({ thing }) =>
      facts.poseFactsOf(game.logic.things[thing]).some((fact) => this.observer.restless.has(fact)),
    )
  }

  show(way: Way, claim: Claim): Evidence | undefined {
    const { plans } = this
    for (let replans = 0; replans <= MOST_REPLANS; replans++) {
      const whole = plans.legsThrough(way, claim.edges)
      if (!whole) return undefined
      const short = claim.isEvent ? plans.trimmed(whole) : whole
      let flown = this.fly(short, claim, false)
      if (!('replay' in flown) && short.length < whole.length) flown = this.fly(whole, claim, false)
      if (!('replay' in flown) && !flown.way.run?.takesSkill) flown = this.fly(whole, claim, true)
      if ('replay' in flown) return flown
      if (!flown.way.run?.takesSkill || flown === whole.at(-1)) return undefined
      plans.bar(flown.way)
    }
    return undefined
  }

  /** Whether a real player can make the way's run, given that they have got to where it begins. */
  canRun(way: Way): boolean {
    const { survey } = this.ground
    const leg = this.plans.legOf(way)
    const { edge, from, place } = way.start
    const start = edge === undefined ? (from ?? place) : survey.startOf(edge)
    if (start === NONE || way.from === this.search.root)
      return this.show(way, { shown: () => true }) !== undefined
    const pilot = this.pilotFrom(this.snapshotAt(start, way, leg.before), false)
    pilot.navigator.place = start
    return pilot.fly(leg, true)
  }

  private snapshotAt(place: Place, { from, doing }: Way, values: Values): Snapshot {
    const { survey } = this.ground
    const { model, states } = this.search.parts
    const timers = states
      .momentOf(from.state)
      .parked.flatMap((one) =>
        'timer' in one && (one.repeats || JSON.stringify(one) === doing.wait?.key)
          ? { fires: one.timer, ticks: SOON }
          : [],
      )
    const puzzle = storeState({ ...realState(this.game.logic, model.facts.stateOf(values)), timers })
    return {
      tick: 0,
      body: survey.bodyAt(place),
      yaw: 0,
      pitch: 0,
      inside: [...survey.zonesAt(place)],
      lastFree: null,
      puzzle,
    }
  }

  private pilotFrom(snapshot: Snapshot | undefined, exact: boolean, measures?: boolean): Autopilot {
    const { ground, observer, restless, shared } = this
    const recorded = new RecordedGame(this.game, ground.moveMaker, this.budget, snapshot)
    return new Autopilot(recorded, ground, { exact, observer, restless, shared, measures })
  }

  /** Gives the leg that failed, if one did. */
  private fly(legs: Leg[], { shown, isEvent, measures }: Claim, exact: boolean): Evidence | Leg {
    const { game } = this
    const last = legs[legs.length - 1]
    if (this.budget.isSpent) return last
    const pilot = this.pilotFrom(undefined, exact, measures)
    let lastLegAt = 0
    for (const leg of legs) {
      lastLegAt = pilot.steps.length
      // The last leg may have shown what it was to, and failed only in what came after.
      if (!pilot.fly(leg, leg === last) && !game.state.won && (leg !== last || !isEvent)) return leg
      if (game.state.won) break
    }
    if (!isEvent) pilot.recorded.waitUntil(() => this.observer.isResting(game.state))
    const replay = pilot.recorded.replay()
    if (!shown(playReplay(game, replay), game, last.after)) return last
    const { steps, lastEdge: edge, margins, navigator } = pilot
    return {
      replay,
      steps,
      lastLegAt,
      edge,
      margins,
      place: navigator.place,
      values: this.search.parts.model.facts.valuesOf(game.state),
    }
  }
}
