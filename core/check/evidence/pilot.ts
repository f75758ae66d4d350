import { atan2Degrees } from '../../geometry/trig.ts'
import type { Thing } from '../../play/baked.ts'
import { quantise, yawTowards, type Command } from '../../play/input.ts'
import { ticksIn } from '../../play/ticks.ts'
import { poseOf, ridesOn } from '../explore/fixtures.ts'
import { NONE, type Graph } from '../explore/graph.ts'
import { lengthOf } from '../explore/heading.ts'
import { kindOf, MOVE, moveOf } from '../explore/move.ts'
import { TAKEN } from '../explore/scout.ts'
import type { Sequel } from '../search/consequences.ts'
import type { Act, State } from '../search/model.ts'
import type { Search, Searching } from '../search/search.ts'
import type { Cockpit } from './cockpit.ts'
import type { Leg } from './plans.ts'
import { costOf, Routes } from './routes.ts'

/** Edges that fail in one flight, past which it is given up. */
const MOST_BARRED = 24
/** The edges that one straight line may stand in for. */
const LONGEST_SHORT_CUT = 32
/** While something is moving, a move that fails is tried again this often, this much later. */
const MOST_RETRIES = 60
const RETRY_AFTER = ticksIn(0.4)

/** Steers the real game along a plan. Nothing is assumed: after each move, it looks where the player is. */
export class Pilot {
  /** The edge that the last leg took, if it took one. */
  lastEdge = NONE
  /** Where the player is. */
  node = NONE
  private readonly context: Searching
  private readonly search: Search
  private readonly graph: Graph
  private readonly cockpit: Cockpit
  private readonly exact: boolean
  /** Routes that bar no edge, which other flights may share. */
  private readonly shared: Map<string, Routes>
  private readonly barred = new Set<number>()
  /** Whether the last move waited in vain for a fixture to be in place. */
  private isHopeless = false

  constructor(
    context: Searching,
    search: Search,
    cockpit: Cockpit,
    exact: boolean,
    shared: Map<string, Routes>,
  ) {
    this.context = context
    this.search = search
    this.graph = context.explorer.graph
    this.cockpit = cockpit
    this.exact = exact
    this.shared = shared
  }

  begin(): boolean {
    return this.arrive(this.search.start, 0)
  }

  /** Gets to where the leg's act or move is made, and makes it. `onAct` is called just before. */
  fly(leg: Leg, onAct: () => void): boolean {
    const { act, site, state } = leg
    if (!act) return this.leave(leg, onAct)
    const { islandOf } = this.search.terrain
    const wanted = act.thing
      ? (node: number) => node === site?.node
      : (node: number) => islandOf[node] === site?.island
    if (site && !this.cockpit.isHeld && !this.travel(state, wanted)) return false
    const journeys = this.cockpit.journeys.length
    if (!this.perform(state, act, site?.jump === true, onAct)) return false
    return this.arrive(this.context.consequences.ofAct(state, act, this.node), journeys, state)
  }

  private leave({ state, edges = [] }: Leg, onAct: () => void): boolean {
    const { graph, cockpit } = this
    while (this.barred.size < MOST_BARRED) {
      const left = edges
        .filter((edge) => !this.barred.has(edge))
        .sort((a, b) => costOf(graph, a) - costOf(graph, b))
      const starts = new Set(left.map((edge) => graph.from[edge]))
      if (!this.travel(state, (node) => starts.has(node))) return false
      const edge = (this.lastEdge = left.find((one) => graph.from[one] === this.node) ?? NONE)
      this.catchUp(state)
      const bookmark = cockpit.bookmark()
      const sequel = this.context.consequences.ofEdge(state, edge)
      onAct()
      if (this.persist(() => this.make(edge) && this.arrive(sequel, bookmark.journeys, state))) return true
      this.barred.add(edge)
    }
    return false
  }

  private perform(state: State, act: Act, jump: boolean, onAct: () => void): boolean {
    const { cockpit } = this
    const { game } = cockpit
    if (act.type !== 'command') {
      onAct()
      if (act.type === 'await-lift') return true
      const due = game.tick + (game.state.timers.find(({ fires }) => fires === act.fires)?.ticks ?? 0)
      return cockpit.waitUntil(() => game.tick >= due)
    }
    if (!cockpit.isHeld) this.catchUp(state)
    onAct()
    if (act.thing) return this.use(act.command, act.thing, jump)
    cockpit.order(act.command)
    return true
  }

  private use(command: Command, thing: Thing, jump: boolean): boolean {
    const { cockpit } = this
    const { game } = cockpit
    if (jump) cockpit.idle(true)
    const look = (): ReturnType<typeof game.sight.aimAt> => game.sight.aimAt(game.eye, thing)
    const aim = cockpit.waitUntil(() => look() !== undefined) && look()
    if (!aim) return false
    const { yaw, pitch } = quantise({
      yaw: yawTowards(aim.x, aim.z),
      pitch: atan2Degrees(aim.y, lengthOf(aim.x, aim.z)),
    })
    cockpit.order(command, { yaw, pitch })
    if (jump) cockpit.waitUntil(() => game.walker.grounded)
    return true
  }

  /** Waits for what the search took to be over. With a timer running, there is no time for that. */
  private catchUp({ puzzle, layout }: State): void {
    const { model } = this.context.consequences
    const { game } = this.cockpit
    if (puzzle.timers.length > 0) return
    const told = layout.poses.flatMap((pose, fixture) => (this.goesRound(fixture) ? [] : [fixture, pose]))
    this.cockpit.waitUntil(() => this.finds(told) && !game.state.timers.some((timer) => model.matters(timer)))
  }

  /** Lets the rest of a sequel happen, and ends at its node. */
  private arrive(sequel: Sequel, journeys: number, before?: State): boolean {
    const { cockpit } = this
    const { state, node, carried } = sequel
    const expected = sequel.journeys.map(({ cause }) => cause).join()
    const happened = (): string => cockpit.journeys.slice(journeys).join()
    if (state.puzzle.won) return cockpit.waitUntil(() => cockpit.game.state.won)
    if (cockpit.game.state.dialogue >= 0) {
      this.node = node
      return state.puzzle.dialogue >= 0
    }
    if (carried) {
      const changed = state.layout.poses.flatMap((pose, fixture) =>
        before && before.layout.poses[fixture] !== pose ? [fixture, pose] : [],
      )
      // A return point takes a tick to notice the zones there.
      if (cockpit.game.walker.grounded && happened() !== expected) cockpit.idle()
      if (!cockpit.waitUntil(() => happened().length >= expected.length && this.finds(changed))) return false
      if (node === NONE) return happened().startsWith(expected)
      cockpit.play(cockpit.rehearse((mover) => mover.make(moveOf(MOVE.wait, 0, 0), cockpit.feet)) ?? [])
    }
    if (state.puzzle.dialogue >= 0) cockpit.waitUntil(() => cockpit.isHeld)
    if (node === NONE) return cockpit.waitUntil(() => happened() === expected)
    return happened() === expected && this.home(node)
  }

  private travel(state: State, wanted: (node: number) => boolean): boolean {
    while (this.node !== NONE && this.barred.size < MOST_BARRED) {
      const routes = this.routesFor(state)
      const end = routes.nearest(wanted)
      if (end === NONE) return false
      const failed = this.follow(routes.to(end))
      if (failed === NONE) return true
      this.barred.add(failed)
    }
    return false
  }

  private routesFor(state: State): Routes {
    const { barred, exact, node } = this
    const passable = this.context.consequences.passableIn(state)
    if (barred.size > 0)
      return new Routes(this.graph, node, {
        layout: state.layout,
        passable,
        exact,
        barred: (edge) => barred.has(edge),
      })
    const key = `${node} ${state.layout.number} ${passable.key} ${exact}`
    const routes =
      this.shared.get(key) ??
      new Routes(this.graph, node, { layout: state.layout, passable, exact, barred: () => false })
    if (node === this.search.start.node) this.shared.set(key, routes)
    return routes
  }

  /** Gives the edge that failed, if one did. */
  private follow(route: number[]): number {
    const { graph, cockpit } = this
    for (let at = 0; at < route.length;) {
      const cut = this.exact ? 0 : this.cutAcross(route.slice(at, at + LONGEST_SHORT_CUT))
      at += cut
      if (cut > 0) continue
      const edge = route[at++]
      const journeys = cockpit.journeys.length
      if (
        !this.persist(
          () => this.make(edge) && cockpit.journeys.length === journeys && this.home(graph.to[edge]),
        )
      )
        return edge
    }
    return NONE
  }

  /** Walks straight to the end of as many of these edges as it can, and gives their number. */
  private cutAcross(edges: number[]): number {
    const { graph, cockpit } = this
    const walks = (edge: number): boolean =>
      kindOf(graph.move[edge]) <= MOVE.stride &&
      graph.crossings[edge] === 0 &&
      this.finds(graph.conditions.all[graph.condition[edge]])
    const first = edges.findIndex((edge) => !walks(edge))
    for (let count = first < 0 ? edges.length : first; count > 1; count = Math.floor(count * 0.6)) {
      const end = graph.to[edges[count - 1]]
      const trail = cockpit.rehearse(
        ({ legs, scout }) =>
          legs.walkTo(graph.x(end), graph.z(end), false) === 'arrived' && scout.crossings.length === 0,
      )
      if (!trail) continue
      const bookmark = cockpit.bookmark()
      cockpit.play(trail)
      if (cockpit.journeys.length === bookmark.journeys && this.home(end)) return count
      cockpit.goBack(bookmark)
    }
    return 0
  }

  /** On failure, the game is as it was. */
  private persist(attempt: () => boolean): boolean {
    const { cockpit, node } = this
    const start = cockpit.bookmark()
    for (let tries = 0; tries < MOST_RETRIES; tries++) {
      const bookmark = tries === 0 ? start : cockpit.bookmark()
      if (attempt()) return true
      cockpit.goBack(bookmark)
      this.node = node
      if (!cockpit.isBusy || this.isHopeless) break
      for (let tick = 0; tick < RETRY_AFTER; tick++) cockpit.idle()
    }
    cockpit.goBack(start)
    this.isHopeless = false
    return false
  }

  private make(edge: number): boolean {
    const { graph, cockpit } = this
    const from = graph.from[edge]
    this.isHopeless = !cockpit.waitUntil(() => this.finds(graph.conditions.all[graph.condition[edge]]))
    if (this.isHopeless || !this.home(from)) return false
    const trail = cockpit.rehearse((mover) => {
      if (!mover.make(graph.move[edge], graph.feet(from))) return false
      if (mover.scout.ending === TAKEN && graph.to[edge] >= 0) mover.stopShort()
      return mover.scout.ending === Math.min(0, graph.to[edge])
    })
    if (trail) cockpit.play(trail)
    return trail !== undefined
  }

  /** Takes the last few centimetres to a node. */
  private home(node: number): boolean {
    const { graph, cockpit } = this
    const { samePlace, spacing, radius, inch } = this.context.explorer.scout.gauge
    const gap = (): number => lengthOf(cockpit.feet.x - graph.x(node), cockpit.feet.z - graph.z(node))
    if (gap() > inch && gap() < 2 * spacing) {
      const walked = cockpit.rehearse(
        ({ legs }) => !['airborne', 'ended'].includes(legs.walkTo(graph.x(node), graph.z(node), true)),
      )
      cockpit.play(walked ?? [])
    }
    if (gap() > 2 * samePlace || Math.abs(cockpit.feet.y - graph.y(node)) > radius) return false
    this.node = node
    return true
  }

  private finds(condition: readonly number[]): boolean {
    const { logic, state } = this.cockpit.game
    const { fixtures } = this.context.explorer.scout
    for (let at = 0; at < condition.length; at += 2) {
      if (poseOf(logic, state, logic.things[fixtures[condition[at]].thing]) !== condition[at + 1])
        return false
    }
    return true
  }

  /** Whether the fixture is, or rides on, a lift that always moves. */
  private goesRound(fixture: number): boolean {
    const { logic } = this.cockpit.game
    const thing = logic.things[this.context.explorer.scout.fixtures[fixture].thing]
    return ridesOn(logic, thing, ({ role }) => role?.type === 'lift' && role.moves === 'always')
  }
}
