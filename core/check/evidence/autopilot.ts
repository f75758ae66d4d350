import { toTriple } from '../../geometry/vec3.ts'
import type { Thing } from '../../play/baked.ts'
import { FULL_TILT, IDLE } from '../../play/input.ts'
import { inputsOf } from '../../play/replay.ts'
import { TICK } from '../../play/ticks.ts'
import { wayToGo } from '../../play/tracks.ts'
import { isCrateAct } from '../crates/acts.ts'
import type { ExploredGround } from '../ground/explored-ground.ts'
import { NONE, type Edge, type Place } from '../ground/ground.ts'
import { headingOf, lengthOf } from '../ground/heading.ts'
import { isWalk } from '../ground/move.ts'
import type { Observer } from '../puzzle/observe.ts'
import type { Run } from '../puzzle/outcomes.ts'
import type { Wait } from '../puzzle/time.ts'
import type { Margin } from '../races/shortfalls.ts'
import { stepsTo, type Step as RunStep } from '../races/steps.ts'
import { rounded, type Step } from '../report.ts'
import { Navigator, type NavigatorOptions } from './navigator.ts'
import type { Leg } from './plans.ts'
import type { RecordedGame } from './recorded-game.ts'
import { Runner, type Manner } from './runner.ts'
import { tellAct, tellMove, tellRun, type Told } from './words.ts'

export interface AutopilotOptions extends Omit<NavigatorOptions, 'onPortal'> {
  observer: Observer
  /** Whether to find how much time each race leaves to spare. */
  measures?: boolean
}

/** In ticks. */
const OFFSETS = [0, 5, -5, 12, -12, 22, -22, 40, -40, 70]
/** Of a player who is put back for ever, this many returns are shown. */
const RETURNS_SHOWN = 3
const HALVINGS = 8
/** What a run leads to has happened this many ticks after all has come to rest. */
const LONGEST_FALL = 600

/** Steers the real game along the legs of a plan, and tells what the player does. */
export class Autopilot {
  readonly navigator: Navigator
  readonly steps: Step[] = []
  readonly margins: Margin[] = []
  /** The edge that the last leg began with, if it was a move. */
  lastEdge: Edge = NONE
  readonly recorded: RecordedGame
  private readonly ground: ExploredGround
  private readonly options: AutopilotOptions

  constructor(recorded: RecordedGame, ground: ExploredGround, options: AutopilotOptions) {
    this.recorded = recorded
    this.ground = ground
    this.options = options
    this.navigator = new Navigator(recorded, ground, {
      ...options,
      onPortal: (edge) => this.tell(tellMove(ground, recorded.game.logic, edge, true)),
    })
  }

  /** A run that does not come off is tried by the other ways that lead to the same. */
  fly(leg: Leg, isLast: boolean): boolean {
    const { recorded, navigator, steps } = this
    const [bookmark, { place }, told] = [recorded.bookmark(), navigator, steps.length]
    return [leg.way, ...(leg.way.others ?? [])].some((way, at) => {
      if (at === 0) return this.flyOne(leg, isLast)
      recorded.goBack(bookmark)
      navigator.place = place
      steps.length = told
      return this.flyOne(
        { ...leg, way, edges: way.start.edge === undefined ? leg.edges : [way.start.edge] },
        isLast,
      )
    })
  }

  private flyOne(leg: Leg, isLast: boolean): boolean {
    const { recorded, navigator } = this
    const { from, doing, start, run } = leg.way
    const { cause, wait } = doing
    this.lastEdge = NONE
    if (leg.edges) return this.leave(leg, leg.edges, isLast)
    if (doing.recorded) for (const input of inputsOf(doing.recorded)) recorded.tick(input)
    if (doing.recorded) this.tell({ text: 'play as recorded' }, 0)

    const site = start.from ?? start.place
    const goes = (cause || (wait && (run || leg.way.story.isCarried))) && site !== NONE && !recorded.isHeld
    if (goes && !navigator.travel(from.state.setting, (place) => place === site)) return false
    const journeys = recorded.journeys.length
    if (wait && !run) return true
    if (wait) return this.race(leg, this.beginningOf(wait, leg), journeys, isLast)
    if (cause?.command) {
      if (!recorded.isHeld) this.catchUp(leg)
      if (run?.takesSkill && cause.thing && !start.jump && !isCrateAct(recorded.game, cause.thing))
        this.leanInto(run, cause.thing)
      this.tell(tellAct(recorded.game.puzzle, cause))
      if (!cause.thing) recorded.order(cause.command)
      else if (!recorded.use(cause, start.jump === true)) return false
    }
    if (run) return this.race(leg, recorded.game.tick - (cause ? 1 : 0), journeys, isLast)
    return this.arrive(leg, site === NONE && cause ? navigator.place : leg.way.place, journeys)
  }

  private leave(leg: Leg, edges: Edge[], isLast: boolean): boolean {
    const { recorded, navigator, ground, steps } = this
    const { survey } = ground
    const { from, story, run, place, state } = leg.way
    while (!navigator.hasGivenUp) {
      const left = edges
        .filter((edge) => !navigator.barred.has(edge))
        .sort((a, b) => survey.costOf(a) - survey.costOf(b))
      const starts = new Set(left.map((edge) => survey.startOf(edge)))
      if (!navigator.travel(from.state.setting, (one) => starts.has(one))) return false
      const edge = (this.lastEdge = left.find((one) => survey.startOf(one) === navigator.place) ?? NONE)
      this.catchUp(leg)
      const [bookmark, told, here] = [recorded.bookmark(), steps.length, navigator.place]
      const hasEffect = state !== from.state || story.isCarried === true || run !== undefined || leg.way.wins
      if (hasEffect || isLast) this.tell(tellMove(ground, recorded.game.logic, edge, hasEffect))
      if (navigator.make(edge, run !== undefined)) {
        const began = Math.max(
          bookmark.snapshot.tick,
          recorded.game.tick - (survey.costOf(edge) > 60 ? survey.ticksAfterCrossing(edge) : 0),
        )
        const end = story.isCarried || place === NONE ? place : survey.endOf(edge)
        if (run ? this.race(leg, began, bookmark.journeys, isLast) : this.arrive(leg, end, bookmark.journeys))
          return true
      }
      recorded.goBack(bookmark)
      steps.length = told
      navigator.place = here
      navigator.barred.add(edge)
    }
    return false
  }

  /** Goes as far along a run as the thing that starts it stays in reach, as a player in a hurry does. */
  private leanInto({ last }: Run, thing: Thing): void {
    const { recorded } = this
    const { survey } = this.ground
    const { game, feet } = recorded
    const first = stepsTo(last).slice(1, 4)
    const isPlain = ({ edge, waited, place }: RunStep): boolean =>
      edge !== NONE &&
      place >= 0 &&
      waited === 0 &&
      isWalk(survey.moveOf(edge).kind) &&
      !survey.crossesZones(edge)
    if (first.length < 3 || !first.every(isPlain)) return
    const { x, z } = survey.feetAt(first[2].place)
    const input = { ...IDLE, forward: FULL_TILT >> 1, yaw: headingOf(x - feet.x, z - feet.z) }
    const zones = game.zones.join()
    for (let left = (2 * survey.gauge.spacing) / (survey.gauge.walkSpeed * TICK); left > 0; left--) {
      const bookmark = recorded.bookmark()
      recorded.tick(input)
      if (!game.walker.grounded || game.zones.join() !== zones || !game.sight.aimAt(game.eye, thing))
        return recorded.goBack(bookmark)
    }
  }

  /** Waits for what the search took to be over, and for what never rests to be as an act needs it. */
  private catchUp({ way, before }: Leg): void {
    const { recorded } = this
    const { observer } = this.options
    const { game } = recorded
    recorded.waitUntil(() => observer.isResting(game.state))
    const read = way.doing.cause?.effectOn(before).reads.filter((fact) => observer.restless.has(fact)) ?? []
    if (read.length > 0) recorded.waitUntil(() => observer.hasValues(game.state, before, read))
  }

  /** Waits until a lift sets off from its stop, or a timer is about to run out. Gives the tick on which it did. */
  private beginningOf({ lift, parked }: Wait, { way, before }: Leg): number {
    const { recorded } = this
    const { game } = recorded
    const track = lift?.track ?? (parked && 'track' in parked ? parked.track : undefined)
    if (track !== undefined) {
      const [path, { place }] = [
        game.logic.tracks[track],
        way.from.state.setting.layout.arrangement.movers[track],
      ]
      const next = (path.stops.indexOf(place) + 1) % path.stops.length
      const gone = (): number =>
        Math.abs(wayToGo({ ...path, stops: [place] }, { ...game.state.movers[track], stop: 0 }))
      const isGoing = (): boolean =>
        lift ? game.state.movers[track].stop === next : wayToGo(path, game.state.movers[track]) !== 0
      // A player who got on as it left is on their way already.
      const isAboard = this.ground.survey.carrierAt(way.start.place) !== undefined
      recorded.waitUntil(() => isGoing() && (gone() <= 1 || (isAboard && gone() < (way.run?.until ?? 0))))
      return game.tick - gone()
    }
    const isDue = (): boolean =>
      game.state.timers.some(
        ({ fires, ticks }) => ticks === 1 && parked && 'timer' in parked && fires === parked.timer,
      )
    recorded.waitUntil(
      () => isDue() && this.options.observer.hasValues(game.state, before, this.options.observer.timed),
    )
    return game.tick
  }

  private race(leg: Leg, began: number, journeys: number, isLast: boolean): boolean {
    const { recorded, steps } = this
    const { run } = leg.way
    if (!run) return false
    const [bookmark, told] = [recorded.bookmark(), steps.length]
    const waits = stepsTo(run.last).some(({ waited, before }) => before && waited > 0 && run.takesSkill)
    const manners: Manner[] = [
      ...(waits ? OFFSETS : [0]).map((offset) => ({ offset, cutsCorners: true })),
      { offset: 0, cutsCorners: false },
    ]
    const attempt = (manner: Manner, dawdle: number): number | undefined => {
      recorded.goBack(bookmark)
      steps.length = told
      recorded.idleUntil(recorded.game.tick + dawdle)
      return this.runOnce(
        leg,
        run,
        new Runner(recorded, this.ground.survey, manner, began),
        [began, journeys],
        isLast,
      )
    }
    let passed: number | undefined
    const manner = manners.find((one) => (passed = attempt(one, 0)) !== undefined)
    const gate = stepsTo(run.last).findLast((step) => step.gate >= 0)?.gate
    if (!manner || !this.options.measures || gate === undefined || !passed || leg.way.doing.wait?.lift)
      return manner !== undefined

    let [enough, tooLong] = [0, run.until + 1]
    for (let n = 0; n < HALVINGS && tooLong - enough > 1; n++) {
      const dawdle = n === 0 ? run.until : (enough + tooLong) >> 1
      if (attempt(manner, dawdle) === undefined) tooLong = dawdle
      else enough = dawdle
    }
    const thing = recorded.game.logic.things[this.ground.survey.fixtures[gate].thing]
    if (enough < run.until)
      this.margins.push({ gate: thing, needed: passed * TICK, allowed: (passed + enough) * TICK })
    return attempt(manner, 0) !== undefined
  }

  /** Gives the ticks from the beginning at which the player was past the last gate, or nothing if the run failed. */
  private runOnce(
    leg: Leg,
    { last, until }: Run,
    runner: Runner,
    [began, journeys]: [number, number],
    isLast: boolean,
  ): number | undefined {
    const { recorded, ground, navigator } = this
    const { game } = recorded
    const { observer } = this.options
    const { doing, place, to, wins, story } = leg.way
    const all = stepsTo(last)
    const gates = all.filter((step) => step.gate >= 0 && step.place >= 0)
    const past = gates.at(Math.max(0, gates.length - 2))
    let [nearest, passed] = [Infinity, 0]
    recorded.onTick = () => {
      const point = past && runner.pointOf(past)
      const gap = point ? lengthOf(point.x - recorded.feet.x, point.z - recorded.feet.z) : Infinity
      if (gap < nearest - 0.01) [nearest, passed] = [gap, game.tick - began]
    }
    if (all[0].start?.from !== undefined || (!doing.cause && !doing.exit && !doing.wait))
      this.awaitFooting(journeys + (doing.cause || doing.exit ? 1 : 0))
    const summary = tellRun(ground, game.logic, leg.way, all)
    let isTold = false
    const hasRun = runner.run(all, (step) => {
      const told =
        step.deed?.type === 'act'
          ? tellAct(game.puzzle, step.deed.cause)
          : step === last && step.edge !== NONE && (wins || place === NONE)
            ? tellMove(ground, game.logic, step.edge, true)
            : undefined
      if (told && !isTold && step === last) this.tell(summary)
      isTold ||= told !== undefined && step === last
      this.tell(told)
    })
    recorded.onTick = undefined
    if (!isTold) this.tell(summary)
    if (!hasRun && !game.state.won) return undefined
    if (wins || place === NONE) return this.arrive(leg, place, journeys) ? passed : undefined

    // The next leg gets off a lift that always moves, and may have to before it has stopped.
    if (doing.wait?.lift && !isLast && ground.survey.carrierAt(place)) {
      navigator.place = place
      return game.walker.onSolid && recorded.journeys.length === journeys + story.journeys.length
        ? passed
        : undefined
    }
    if (doing.wait) recorded.idleUntil(began + until)
    recorded.waitUntil(() => observer.isResting(game.state) && game.walker.grounded)
    const isThere =
      recorded.isHeld || navigator.home(place) || navigator.homeAmong((one) => to?.region.has(one) === true)
    return isThere && observer.finds(game.state, leg.after) ? passed : undefined
  }

  private awaitFooting(journeys: number): void {
    const { recorded } = this
    recorded.waitUntil(() => recorded.journeys.length >= journeys && recorded.game.walker.grounded)
  }

  /** Lets the rest of a way happen, and ends at a place. */
  private arrive({ way }: Leg, place: Place, journeys: number): boolean {
    const { recorded, navigator } = this
    const { game } = recorded
    const { story, to, wins, doing } = way
    const expected = story.journeys
      .slice(0, story.isLimbo ? RETURNS_SHOWN : undefined)
      .map(({ cause }) => cause)
    const happened = (): string =>
      recorded.journeys.slice(journeys, journeys + expected.length + Number(place !== NONE)).join()
    // A return point takes a tick to notice the zones there.
    const patiently = (holds: () => boolean): boolean => {
      for (
        let n = 0;
        n <= expected.length &&
        !recorded.waitUntil(holds, way.run && way.run.until + LONGEST_FALL) &&
        !recorded.isHeld;
        n++
      )
        recorded.idle()
      return holds()
    }
    if (wins) return patiently(() => game.state.won)
    if (to?.held && patiently(() => recorded.isHeld)) navigator.place = place
    if (game.state.dialogue >= 0 || to?.held) return game.state.dialogue >= 0 && to?.held !== undefined
    if (!patiently(() => happened() === expected.join()) || place === NONE)
      return happened() === expected.join()
    if (story.isCarried || doing.recorded || way.start.jump) {
      recorded.waitUntil(() => this.options.observer.isResting(game.state) && game.walker.grounded)
      navigator.settle()
    }
    if (doing.cause && !story.isCarried && (place === navigator.place || this.ground.survey.carrierAt(place)))
      return true
    return (
      happened() === expected.join() &&
      (navigator.home(place) || navigator.homeAmong((one) => to?.region.has(one) === true))
    )
  }

  private tell(told: Told | undefined, tick = this.recorded.game.tick): void {
    if (told) this.steps.push({ ...told, position: rounded(toTriple(this.recorded.feet)), tick })
  }
}
