import { distance } from '../../geometry/vec3.ts'
import { unfeltCrates } from '../crates/handling.ts'
import { searchedState } from '../crates/states.ts'
import { poseOf } from '../ground/fixtures.ts'
import type { ExploredGround } from '../ground/explored-ground.ts'
import { NONE, TAKEN, type Edge, type Place } from '../ground/ground.ts'
import { lengthOf } from '../ground/heading.ts'
import { isWalk, WAIT } from '../ground/move.ts'
import type { Routes } from '../ground/routes.ts'
import type { Survey } from '../ground/survey.ts'
import type { Setting } from '../puzzle/states.ts'
import type { Step } from '../races/steps.ts'
import type { RecordedGame } from './recorded-game.ts'
import { Runner } from './runner.ts'

/** Edges that fail in one replay, past which it is given up. */
const MOST_BARRED = 24
/** The edges that one straight line may stand in for. */
const LONGEST_SHORT_CUT = 32
/** Ticks after a lift or a door that never rests has come into place, at which to set off. */
const SETTING_OFF = [0, -10, -20, -35, -60, 10, -90]

export interface NavigatorOptions {
  /** Keep to the edges that first found each place. */
  exact: boolean
  /** By fixture: whether it never comes to rest. */
  restless: boolean[]
  /** Routes that bar no edge, which other replays may share. */
  shared: Map<string, Routes>
  /** Called before a move through a teleporter. */
  onPortal: (edge: Edge) => void
}

/** Takes the real player from place to place without changing the puzzle. After each move, it looks where they are. */
export class Navigator {
  /** Where the player is. */
  place: Place = NONE
  readonly barred = new Set<Edge>()
  private readonly recorded: RecordedGame
  private readonly ground: ExploredGround
  private readonly survey: Survey
  private readonly options: NavigatorOptions
  private hasTravelled = false

  constructor(recorded: RecordedGame, ground: ExploredGround, options: NavigatorOptions) {
    this.recorded = recorded
    this.ground = ground
    this.survey = ground.survey
    this.options = options
  }

  get hasGivenUp(): boolean {
    return this.barred.size >= MOST_BARRED || this.recorded.isSpent
  }

  travel(setting: Setting, wanted: (place: Place) => boolean): boolean {
    while (this.place !== NONE && !this.hasGivenUp) {
      if (wanted(this.place)) return true
      const routes = this.routesIn(setting)
      const end = routes.nearest(wanted)
      if (end === NONE) return false
      const failed = this.follow(routes, routes.to(end), setting)
      if (failed === NONE) return true
      this.barred.add(failed)
    }
    return false
  }

  /** Makes a move from its start, where the player is. With `untilCrossed`, a walk stops at its last zone. */
  make(edge: Edge, untilCrossed = false): boolean {
    const { survey, recorded } = this
    const [from, to, move] = [survey.startOf(edge), survey.endOf(edge), survey.moveOf(edge)]
    if (!recorded.waitUntil(() => this.finds(survey.conditionOf(edge))) || !this.home(from)) return false
    let crossedAt = 0
    const trail = recorded.rehearse((maker) => {
      if (!maker.make(move, survey.feetAt(from))) return false
      if (maker.body.ending === TAKEN && to >= 0) maker.stopShort()
      crossedAt = maker.body.crossedAt
      return maker.body.ending === Math.min(0, to)
    })
    if (trail)
      recorded.play(untilCrossed && isWalk(move.kind) && crossedAt > 0 ? trail.slice(0, crossedAt) : trail)
    return trail !== undefined
  }

  /** From wherever the player has been left, to the nearest place. */
  settle(): void {
    const { recorded } = this
    recorded.play(recorded.rehearse((maker) => maker.make(WAIT, recorded.feet)) ?? [])
  }

  /** Takes the last few centimetres to a place. */
  home(place: Place): boolean {
    const { survey, recorded } = this
    const { samePlace, spacing, radius, inch } = survey.gauge
    const { x, y, z } = survey.feetAt(place)
    const gap = (): number => lengthOf(recorded.feet.x - x, recorded.feet.z - z)
    if (gap() > inch && gap() < 3 * spacing)
      recorded.play(
        recorded.rehearse(({ steering }) => !['airborne', 'ended'].includes(steering.walkTo(x, z, true))) ??
          [],
      )
    if (gap() > 2 * samePlace || Math.abs(recorded.feet.y - y) > radius) return false
    this.place = place
    return true
  }

  /** Goes to any of the wanted places that is a few steps away. */
  homeAmong(isWanted: (place: Place) => boolean): boolean {
    const { survey, recorded } = this
    const { spacing, stepHeight } = survey.gauge
    const gapTo = (place: Place): number =>
      lengthOf(survey.feetAt(place).x - recorded.feet.x, survey.feetAt(place).z - recorded.feet.z)
    const isLevel = (place: Place): boolean =>
      Math.abs(survey.feetAt(place).y - recorded.feet.y) < stepHeight + spacing
    const near = survey
      .placesAround(recorded.feet, 2 * spacing)
      .filter((place) => isWanted(place) && isLevel(place))
    return near
      .sort((a, b) => gapTo(a) - gapTo(b))
      .slice(0, 4)
      .some((place) => this.home(place))
  }

  /** Whether the fixtures are in these poses. */
  finds(condition: readonly number[]): boolean {
    if (condition.length === 0) return true
    const { logic } = this.recorded.game
    const state = searchedState(logic, this.recorded.game.state)
    for (let at = 0; at < condition.length; at += 2)
      if (poseOf(logic, state, logic.things[this.survey.fixtures[condition[at]].thing]) !== condition[at + 1])
        return false
    return true
  }

  private routesIn(setting: Setting): Routes {
    const { barred, place, ground } = this
    const { exact, shared } = this.options
    const isFirst = !this.hasTravelled
    this.hasTravelled = true
    const crates = unfeltCrates(this.recorded.game)
    const meetsCrate = (edge: Edge): boolean => {
      const to = this.survey.endOf(edge)
      const feet = to >= 0 && this.survey.feetAt(to)
      return (
        feet &&
        crates.some(
          ({ base, room }) =>
            distance(base, feet) < room &&
            distance(base, feet) < distance(base, this.survey.feetAt(this.survey.startOf(edge))),
        )
      )
    }
    if (barred.size + crates.length > 0)
      return ground.routesFrom(place, setting, {
        exact,
        barred: (edge) => barred.has(edge) || meetsCrate(edge),
      })
    const key = `${place} ${setting.layout.number} ${setting.access.key} ${exact}`
    const routes = shared.get(key) ?? ground.routesFrom(place, setting, { exact })
    if (isFirst && shared.size < 4) shared.set(key, routes)
    return routes
  }

  /** Gives the edge that failed, if one did. */
  private follow(routes: Routes, route: Edge[], setting: Setting): Edge {
    const { survey, recorded } = this
    for (let at = 0; at < route.length;) {
      const rest = route.slice(at, at + LONGEST_SHORT_CUT)
      const [edge] = rest
      const calm = rest.findIndex((one) => !this.meetsRestless(one) || survey.endOf(one) < 0)
      const done =
        calm !== 0
          ? this.dash(calm < 0 ? rest : rest.slice(0, calm), setting)
          : this.options.exact
            ? 0
            : this.cutAcross(rest)
      at += done
      if (done > 0) continue
      if (calm !== 0) return edge
      const [bookmark, place, end] = [recorded.bookmark(), this.place, routes.endOf(edge)]
      const isPortal = survey.endOf(edge) < 0
      if (isPortal) this.options.onPortal(edge)
      const isMade = this.make(edge) && recorded.journeys.length === bookmark.journeys + Number(isPortal)
      if (isMade && isPortal) this.settle()
      at++
      if (isMade && this.home(end)) continue
      recorded.goBack(bookmark)
      this.place = place
      return edge
    }
    return NONE
  }

  private meetsRestless(edge: Edge): boolean {
    return this.survey.conditionOf(edge).some((fixture, at) => at % 2 === 0 && this.options.restless[fixture])
  }

  /** Past or on to something that never rests, all in one go and at the right moment. Gives how many edges it took. */
  private dash(edges: Edge[], { layout }: Setting): number {
    const { survey, recorded } = this
    const stepAt = (place: Place, edge: Edge): Step => ({
      place,
      edge,
      layout,
      time: 0,
      waited: 0,
      gate: -1,
      isHurried: false,
      difficulty: 0,
    })
    const steps = [stepAt(this.place, NONE), ...edges.map((edge) => stepAt(survey.endOf(edge), edge))]
    const last = steps[steps.length - 1]
    const isInPlace = (): boolean => edges.every((edge) => this.finds(survey.conditionOf(edge)))
    const start = recorded.bookmark()
    const ticks = isInPlace() ? [start.snapshot.tick] : []
    if ((ticks.length === 0 || recorded.waitUntil(() => !isInPlace())) && recorded.waitUntil(isInPlace))
      ticks.push(...SETTING_OFF.map((offset) => recorded.game.tick + offset))
    for (const tick of ticks.filter((one) => one >= start.snapshot.tick)) {
      recorded.goBack(start)
      recorded.idleUntil(tick)
      const runner = new Runner(recorded, survey, { offset: 0, cutsCorners: true }, tick)
      if (!runner.run(steps) || recorded.journeys.length > start.journeys || !recorded.game.walker.grounded)
        continue
      const { x, y, z } = runner.pointOf(last)
      if (
        lengthOf(x - recorded.feet.x, z - recorded.feet.z) > 2 * survey.gauge.spacing ||
        Math.abs(y - recorded.feet.y) > survey.gauge.radius
      )
        continue
      this.place = last.place
      return edges.length
    }
    recorded.goBack(start)
    return 0
  }

  /** Walks straight to the end of as many of these edges as it can, and gives their number. */
  private cutAcross(edges: Edge[]): number {
    const { survey, recorded } = this
    const walks = (edge: Edge): boolean =>
      isWalk(survey.moveOf(edge).kind) &&
      !survey.crossesZones(edge) &&
      !this.meetsRestless(edge) &&
      this.finds(survey.conditionOf(edge))
    const first = edges.findIndex((edge) => !walks(edge))
    for (let count = first < 0 ? edges.length : first; count > 1; count = Math.floor(count * 0.6)) {
      const end = survey.endOf(edges[count - 1])
      const { x, z } = survey.feetAt(end)
      const trail = recorded.rehearse(
        ({ steering, body }) => (
          body.setManner(0),
          steering.walkTo(x, z, false) === 'arrived' && body.crossing.length === 0
        ),
      )
      if (!trail) continue
      const bookmark = recorded.bookmark()
      recorded.play(trail)
      if (recorded.journeys.length === bookmark.journeys && this.home(end)) return count
      recorded.goBack(bookmark)
    }
    return 0
  }
}
