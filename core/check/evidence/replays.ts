import { leaveLevel } from '../../play/campaign/travel.ts'
import { copyState, type PuzzleState } from '../../play/puzzle-state.ts'
import { playReplay, type Replay, type ReplayResult } from '../../play/replay.ts'
import type { Simulation, Snapshot } from '../../play/simulation.ts'
import { storeState } from '../../play/stored-state.ts'
import type { Budget } from '../budget.ts'
import { realState } from '../crates/states.ts'
import type { ExploredGround } from '../ground/explored-ground.ts'
import { NONE, type Edge, type Place } from '../ground/ground.ts'
import type { Routes } from '../ground/routes.ts'
import type { LevelGame } from '../level-game.ts'
import type { Values } from '../puzzle/facts.ts'
import type { Observer } from '../puzzle/observe.ts'
import { momentAfter, type SearchGraph } from '../puzzle/search.ts'
import type { Way } from '../puzzle/situations.ts'
import type { Margin } from '../races/shortfalls.ts'
import type { Step } from '../report.ts'
import { Autopilot } from './autopilot.ts'
import { fromStart, stepsFromStart, type Origin, type Origins } from './origins.ts'
import type { Paths } from './paths.ts'
import { Plans, type Leg } from './plans.ts'
import { RecordedGame } from './recorded-game.ts'

export interface Evidence {
  /** Both from the start of the game. */
  replay: Replay
  steps: Step[]
  /** In a game, how it came into its last level, and its inputs from there. */
  origin?: Origin
  own: Replay
  /** Where among them its last leg begins. */
  lastLegAt: number
  /** The edge that its last leg began with, or `NONE`. */
  edge: Edge
  /** Where it ends, or `NONE`, and the game's state and values then. */
  place: Place
  state: PuzzleState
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

/** One level's search, and the real game to play it in. */
export interface Playable {
  search: SearchGraph
  ground: ExploredGround
  game: LevelGame
  observer: Observer
  replayBudget: Budget
}

/** Runs that may fail on the way to one finding, each to be planned round. */
const MOST_REPLANS = 4
/** A repeating timer in a made-up game has this many ticks to go. */
const SOON = 30

/** Turns what the search found into real inputs, and runs them again to be sure. */
export class Replays {
  readonly observer: Observer
  readonly game: LevelGame
  private readonly search: SearchGraph
  private readonly ground: ExploredGround
  private readonly budget: Budget
  private readonly paths: Paths
  private readonly plans: Plans
  private readonly origins: Origins
  private readonly restless: boolean[]
  private readonly shared = new Map<string, Routes>()

  constructor({ search, ground, game, observer, replayBudget }: Playable, paths: Paths, origins: Origins) {
    const { facts } = search.parts.model
    this.search = search
    this.ground = ground
    this.game = game
    this.observer = observer
    this.budget = replayBudget
    this.paths = paths
    this.plans = new Plans(search, paths)
    this.origins = origins
    this.restless = ground.survey.fixtures.map(({ thing }) =>
      facts.poseFactsOf(game.logic.things[thing]).some((fact) => observer.restless.has(fact)),
    )
  }

  show(way: Way, claim: Claim): Evidence | undefined {
    const { paths, plans } = this
    const { model } = this.search.parts
    for (let replans = 0; replans <= MOST_REPLANS && paths.costOf(way) < Infinity; replans++) {
      const entrance = paths.entranceBefore(way)
      const { entry } = entrance.doing
      const origin = entry && this.origins.of(entrance, entry)
      // Playing the levels before may have changed the path.
      if ((entry && !origin) || paths.entranceBefore(way) !== entrance) continue
      const first = origin && model.reduce(model.facts.valuesOf(origin.state))
      const whole = plans.legsThrough(way, first ?? model.facts.initial, claim.edges)
      const short = claim.isEvent ? plans.trimmed(whole) : whole
      const fly = (legs: Leg[], exact: boolean): Evidence | Leg =>
        this.game.from(origin, () => this.fly(legs, claim, exact, origin))
      let flown = fly(short, false)
      if (!('replay' in flown) && short.length < whole.length) flown = fly(whole, false)
      if (!('replay' in flown) && !flown.way.run?.takesSkill) flown = fly(whole, true)
      if ('replay' in flown) return flown
      if (!flown.way.run?.takesSkill || flown === whole.at(-1)) return undefined
      paths.bar(flown.way)
    }
    return undefined
  }

  /** A win, which must be by the way's own goal and with what it takes along. Its state is as the level is left. */
  showExit(way: Way): Evidence | undefined {
    const { facts, knowledge } = this.search.parts.model
    const { exported, isRevisited } = knowledge.sharing
    const { values } = momentAfter(this.search, way)
    const matter = [facts.exit, ...facts.met.values(), ...exported]
    const shown: Claim['shown'] = ({ outcome }, game, planned) => {
      if (outcome !== 'won') return false
      if (facts.logic.inGame) leaveLevel(game.puzzle, game.zones)
      const real = facts.valuesOf(game.state)
      const isAsPlanned = !isRevisited || way.ending !== undefined || this.observer.finds(game.state, planned)
      return isAsPlanned && matter.every((fact) => real[fact] === values[fact])
    }
    return this.show(way, { isEvent: true, measures: true, shown })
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
  private fly(
    legs: Leg[],
    { shown, isEvent, measures }: Claim,
    exact: boolean,
    origin?: Origin,
  ): Evidence | Leg {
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
    const own = pilot.recorded.replay()
    const result = playReplay(game, own)
    if (!shown(result, game, last.after)) return last
    const { steps, lastEdge: edge, margins, navigator } = pilot
    return {
      replay: fromStart(origin, own, result.outcome === 'won' ? result.tick : Infinity),
      steps: stepsFromStart(origin, steps),
      origin,
      own,
      lastLegAt: lastLegAt + (origin?.before?.steps.length ?? 0),
      state: copyState(game.state),
      edge,
      margins,
      place: navigator.place,
      values: this.search.parts.model.facts.valuesOf(game.state),
    }
  }
}
