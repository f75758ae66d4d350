import { toTriple } from '../../geometry/vec3.ts'
import type { Timer } from '../../play/puzzle-state.ts'
import { playReplay, type Replay, type ReplayResult } from '../../play/replay.ts'
import type { Simulation } from '../../play/simulation.ts'
import { ticksIn } from '../../play/ticks.ts'
import { NONE } from '../explore/graph.ts'
import { rounded, type Step } from '../report.ts'
import type { Sequel } from '../search/consequences.ts'
import type { Search, Searching, Way } from '../search/search.ts'
import { Cockpit } from './cockpit.ts'
import { Pilot } from './pilot.ts'
import { Plans, type Leg } from './plans.ts'
import type { Routes } from './routes.ts'
import { tell } from './words.ts'

export interface Evidence {
  replay: Replay
  steps: Step[]
  /** The edge of its last leg, or `NONE`. */
  edge: number
  /** Where it ends, or `NONE`, and the things' flags then. */
  node: number
  flags: number[]
}

/** What a replay is to show. */
export interface Claim {
  /** The search's word that it is still shown when legs have been left out. Without it, only harmless ones are. */
  follows?: (sequel: Sequel) => boolean
  /** The test of the finished replay, run afresh from the spawn. The game is left as it ends. */
  shown: (result: ReplayResult, game: Simulation, sequel: Sequel) => boolean
  /** Of the last way's edges, the ones to use. */
  edges?: number[]
}

/** A route that takes this much longer than a timer allows could not be cut enough by any player. */
const CLEARLY_LATE = 1.3

/** Turns what the search found into real inputs, and runs them again to be sure. */
export class Witness {
  readonly plans: Plans
  /** Timers that ran out long before the pilot could get where the plan needed it. */
  readonly unbeaten = new Set<Timer['fires']>()
  private readonly context: Searching
  private readonly search: Search
  private readonly game: Simulation
  private readonly zoneKinds: Uint8Array
  private readonly routes = new Map<string, Routes>()

  constructor(context: Searching, search: Search, game: Simulation, zoneKinds: Uint8Array) {
    this.context = context
    this.search = search
    this.game = game
    this.zoneKinds = zoneKinds
    this.plans = new Plans(context, search)
  }

  /** Without a way, the claim is about the start alone. */
  show(way: Way | undefined, claim: Claim): Evidence | undefined {
    if (!way) return this.fly([], claim, false)
    const { edges, follows } = claim
    const whole = this.plans.legsThrough(way)
    if (edges) whole[whole.length - 1].edges = edges
    const short = this.plans.trim(
      whole,
      ({ harmless }) => follows !== undefined || harmless === true,
      follows ?? (() => true),
    )
    return (
      this.fly(short, claim, false) ??
      (short === whole ? undefined : this.fly(whole, claim, false)) ??
      this.fly(whole, claim, true)
    )
  }

  private fly(legs: Leg[], { shown, follows }: Claim, exact: boolean): Evidence | undefined {
    const { context, game } = this
    const cockpit = new Cockpit(game, context.explorer.expander.mover, this.zoneKinds)
    const pilot = new Pilot(context, this.search, cockpit, exact, this.routes)
    const steps: Step[] = []
    const started = new Map<Timer['fires'], { at: number; ticks: number }>()
    if (!pilot.begin() && legs.length > 0) return undefined

    for (const [at, leg] of legs.entries()) {
      let moment = { position: toTriple(cockpit.feet), tick: 0 }
      const flown = pilot.fly(
        leg,
        () => (moment = { position: rounded(toTriple(cockpit.feet)), tick: game.tick }),
      )
      if (!flown && !game.state.won) {
        if (!exact) this.noteLateness(leg, started)
        // The last leg may have ended as it was to, and failed only in what came after.
        if (at < legs.length - 1 || !follows) return undefined
      }
      const told = tell(game.logic, context.explorer.graph, legs, at, leg.act ? NONE : pilot.lastEdge)
      if (told) steps.push({ ...told, ...moment })
      for (const { fires, ticks } of game.state.timers) {
        if (!leg.state.puzzle.timers.some((timer) => timer.fires === fires))
          started.set(fires, { at: game.tick, ticks })
      }
      if (game.state.won) break
    }
    const replay = cockpit.replay()
    const sequel = legs.at(-1)?.sequel ?? this.search.start
    if (!shown(playReplay(game, replay), game, sequel)) return undefined
    const edge = legs.at(-1)?.act ? NONE : pilot.lastEdge
    return { replay, steps, edge, node: pilot.node, flags: game.snapshot().puzzle.flags }
  }

  private noteLateness({ state }: Leg, started: Map<Timer['fires'], { at: number; ticks: number }>): void {
    const { reach, speed } = this.game.logic.player
    for (const { fires } of state.puzzle.timers) {
      const timer = started.get(fires)
      // The player might have set it off from further along the way, and a door takes a moment to shut.
      const grace = ticksIn((2 * reach) / speed + 0.5)
      if (timer && this.game.tick - timer.at > timer.ticks * CLEARLY_LATE + grace) this.unbeaten.add(fires)
    }
  }
}
