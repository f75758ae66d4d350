import { invert, transformPoint } from '../../geometry/transform.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import { motionOf } from '../../play/arrangement.ts'
import type { Thing } from '../../play/baked.ts'
import { FULL_TILT } from '../../play/input.ts'
import { topSpeed } from '../../play/posture.ts'
import { wayToGo } from '../../play/tracks.ts'
import { NONE } from '../ground/ground.ts'
import { headingOf, lengthOf } from '../ground/heading.ts'
import { isWalk, MOVE } from '../ground/move.ts'
import type { Survey } from '../ground/survey.ts'
import type { Deed, Step } from '../races/steps.ts'
import type { RecordedGame } from './recorded-game.ts'

/** One way to play a run. */
export interface Manner {
  /** Ticks later than planned at which each wait ends. */
  offset: number
  /** Whether to run straight, and not along the lattice. */
  cutsCorners: boolean
}

/** The waypoints that one straight line may stand in for. */
const LONGEST_LINE = 24
/** A straight line that takes this much longer than it should has met something. */
const SLOWED = 1.15
/** Ticks for which the player pushes on at a waypoint that is blocked, as by a door that is still opening. */
const PUSHING = 60

/** Plays the steps of a run in the real game at full speed, while things move. It steers by where the player really is. */
export class Runner {
  private readonly recorded: RecordedGame
  private readonly survey: Survey
  private readonly manner: Manner
  /** The game's tick at which the run's time is 0. */
  private began: number
  private journeys: number

  constructor(recorded: RecordedGame, survey: Survey, manner: Manner, began: number) {
    this.recorded = recorded
    this.survey = survey
    this.manner = manner
    this.began = began
    this.journeys = recorded.journeys.length
  }

  /** From the first step, where the player is already. `onStep` is called before each deed and each move that is no plain walk. */
  run(steps: Step[], onStep?: (step: Step) => void): boolean {
    const { recorded, survey } = this
    let line: Step[] = []
    const finishLine = (): boolean => this.walk(line.splice(0))
    for (const step of steps.slice(1)) {
      const kind = step.edge === NONE ? undefined : survey.moveOf(step.edge).kind
      const isPlain = kind !== undefined && isWalk(kind) && step.place >= 0
      const carrier = step.place >= 0 ? survey.carrierAt(step.place) : undefined
      if (kind === MOVE.wait && carrier && carrier === survey.carrierAt(step.before?.place ?? step.place))
        continue
      if ((!isPlain || step.waited > 0) && !finishLine()) return false
      if (recorded.game.state.won) return true
      const setsOff = this.began + step.waited + (kind === MOVE.wait ? 0 : this.manner.offset)
      if (step.waited > 0 && !recorded.idleUntil(setsOff)) return false
      if (isPlain) {
        line = [...line, step]
        if (!survey.crossesZones(step.edge)) continue
        if (!finishLine()) return false
        onStep?.(step)
        continue
      }
      onStep?.(step)
      if (!(step.deed ? this.perform(step.deed) : kind === MOVE.wait ? this.land() : this.fly(step)))
        return false
    }
    return finishLine()
  }

  /** Where a step's place is now, since it may be on something that has moved. */
  pointOf({ place, layout }: Pick<Step, 'place' | 'layout'>): Vec3 {
    const { logic, state } = this.recorded.game
    const carrier = this.survey.carrierAt(place)
    const feet = this.survey.feetAt(place)
    if (!carrier) return feet
    return transformPoint(
      motionOf(logic, state, carrier),
      transformPoint(invert(motionOf(logic, layout.arrangement, carrier)), feet),
    )
  }

  private perform(deed: Deed): boolean {
    const { recorded } = this
    if (deed.type === 'stay') return true
    if (deed.type === 'journey') {
      // A return point takes a tick to notice the zones there.
      if (recorded.journeys.length === this.journeys) recorded.idle()
      const came = recorded.waitUntil(() => recorded.journeys.length > this.journeys) && this.land()
      this.journeys = recorded.journeys.length
      return came
    }
    if (deed.type === 'wait') {
      const { tick } = recorded.game
      const { lift, parked } = deed.wait
      const came = lift
        ? this.awaitDeparture(lift)
        : recorded.waitUntil(() =>
            recorded.game.state.timers.some(
              ({ fires, ticks }) => ticks === 1 && parked && 'timer' in parked && fires === parked.timer,
            ),
          )
      this.began += recorded.game.tick - tick
      return came
    }
    const { command, thing } = deed.cause
    if (command && thing) return recorded.use(deed.cause, deed.jump)
    if (command?.type === 'choose' && !recorded.waitUntil(() => recorded.isHeld)) return false
    if (command) recorded.order(command)
    return true
  }

  private awaitDeparture({ track = 0 }: Thing): boolean {
    const { game } = this.recorded
    return this.recorded.waitUntil(() => wayToGo(game.logic.tracks[track], game.state.movers[track]) !== 0)
  }

  private land(): boolean {
    const { recorded } = this
    recorded.idle()
    recorded.waitUntil(() => recorded.game.walker.grounded || recorded.journeys.length > this.journeys)
    return true
  }

  /** The move's inputs are found with everything standing still, and played until it lands. */
  private fly({ edge, place }: Step): boolean {
    const { recorded, survey } = this
    const { walker } = recorded.game
    const move = survey.moveOf(edge)
    const trail =
      recorded.rehearse((maker) => maker.make(move, survey.feetAt(survey.startOf(edge))) || true) ?? []
    let wasAloft = false
    recorded.play(trail, () => (wasAloft ||= !walker.grounded) && walker.grounded)
    // It may stay in the air for longer than it did in rehearsal, as when the lift that it aims for is going down.
    const last = trail.findLast(({ forward }) => forward > 0)
    for (
      let tick = 0;
      tick < 4 * PUSHING &&
      !walker.grounded &&
      !recorded.isHeld &&
      recorded.journeys.length === this.journeys;
      tick++
    ) {
      if (place >= 0 || !last) recorded.idle()
      else recorded.tick({ ...last, jump: false, pitch: 0 })
    }
    return place < 0 || recorded.journeys.length === this.journeys || survey.crossesZones(edge)
  }

  private walk(line: Step[]): boolean {
    const { recorded } = this
    for (let at = 0; at < line.length && !recorded.isHeld;) {
      let count = this.manner.cutsCorners ? Math.min(LONGEST_LINE, line.length - at) : 1
      for (; count > 1; count = Math.floor(count * 0.7)) {
        const bookmark = recorded.bookmark()
        if (this.runTo(line.slice(at, at + count), false)) break
        recorded.goBack(bookmark)
      }
      if (count <= 1 && !this.runTo([line[at]], true)) return false
      at += Math.max(1, count)
    }
    return true
  }

  /** Straight to the last of the steps, through no zone that they do not go through. */
  private runTo(steps: Step[], pushes: boolean): boolean {
    const { recorded, survey } = this
    const { game, feet } = recorded
    const { inch, radius, stepHeight, speed, walkSpeed } = survey.gauge
    const isLow = steps.some(({ edge }) => survey.isLow(edge))
    const last = steps[steps.length - 1]
    const zones = [...game.zones, ...steps.flatMap(({ place }) => survey.zonesAt(place))]
    const gapTo = ({ x, z }: Vec3): number => lengthOf(x - feet.x, z - feet.z)
    const pace = topSpeed(game.logic.player, { crouching: isLow, grounded: true }, true) / speed
    const ticks = (SLOWED * gapTo(this.pointOf(last))) / (FULL_TILT * inch * pace) + (pushes ? PUSHING : 2)
    for (let tick = 0; tick < ticks && !recorded.isSpent; tick++) {
      const point = this.pointOf(last)
      const gap = gapTo(point)
      if (gap <= radius / 10 || recorded.isHeld)
        return recorded.isHeld || Math.abs(point.y - feet.y) < stepHeight + radius
      recorded.tick({
        forward: Math.min(FULL_TILT, Math.ceil(gap / inch / pace)),
        right: 0,
        yaw: headingOf(point.x - feet.x, point.z - feet.z),
        pitch: 0,
        jump: false,
        crouch: isLow,
        sprint: speed > walkSpeed,
      })
      if (recorded.journeys.length > this.journeys) return pushes && survey.crossesZones(last.edge)
      if (!pushes && (!game.walker.grounded || game.zones.some((zone) => !zones.includes(zone)))) return false
    }
    return pushes && gapTo(this.pointOf(last)) < radius
  }
}
