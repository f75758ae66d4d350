import { pretendCarry, WALKER_STATE_SIZE, type Walker } from '../../collision/walker.ts'
import { Point } from '../../geometry/point.ts'
import { invert, transformPoint } from '../../geometry/transform.ts'
import { subtract, type Triple } from '../../geometry/vec3.ts'
import type { Thing } from '../../play/baked.ts'
import { endingOf, insideOnArrival } from '../../play/crossing.ts'
import { FULL_TILT, type Movement } from '../../play/input.ts'
import { Locomotion, type Fate } from '../../play/locomotion.ts'
import { topSpeed } from '../../play/posture.ts'
import { behaviourOf } from '../../play/roles/roles.ts'
import type { Stage } from '../../play/stage.ts'
import { TICK } from '../../play/ticks.ts'
import { motionAt } from '../../play/tracks.ts'
import { fixturesOf, isNear, type Fixture } from './fixtures.ts'
import { gaugeOf, type Gauge } from './gauge.ts'
import { FELL, STUCK, TAKEN } from './ground.ts'
import { MANNER } from './move.ts'

/** In a crossing, this follows each list of zones. */
export const THEN = -1

/** Fixtures this far off are listed as around. More means longer scans; less, more listing. */
const AROUND = 3
const MARGIN = 0.03
const NOWHERE: readonly number[] = []

/** A moment in a move, to go back to. */
export class Mark {
  readonly body = new Float64Array(WALKER_STATE_SIZE)
  inside = NOWHERE
  crossing = 0
  crossedAt = 0
  ticks = 0
}

/** The player's real body without the puzzle, sent out on one move after another. It keeps account of what each met. */
export class TrialBody {
  readonly stage: Stage
  readonly gauge: Gauge
  readonly walker: Walker
  readonly fixtures: Fixture[]
  /** By object number, the things that move. */
  readonly carriers = new Map<number, Thing>()
  /** By zone: whether entering it is the end of a move. */
  readonly zoneEnds: boolean[]
  /** All the ticks ever simulated, and rays cast. */
  work = 0

  /** Of the move under way: its length, and how it ended, or 0. */
  ticks = 0
  ending = 0
  /** The zones that it is in, in rising order. The list is replaced, never changed. */
  inside = NOWHERE
  /** If its zones changed: those at the start and after each change, and the tick of the last. */
  readonly crossing: number[] = []
  crossedAt = 0
  /** The fixtures that it came near, in rising order. With those in the same poses, it would go the same way. */
  readonly met: number[] = []
  /** The tick on which it first came near a solid one, or 0. */
  metAt = 0
  /** How far from `centre`, along X or Z, the feet or a ray have been since both were set. */
  readonly centre = new Point()
  span = 0.5
  /** Whether it has crouched, by choice or for want of room. */
  wasLow = false
  /** When set, it gets each tick's input. */
  trail: Movement[] | undefined

  private readonly locomotion: Locomotion
  private readonly input: Movement = {
    forward: 0,
    right: 0,
    yaw: 0,
    jump: false,
    crouch: false,
    sprint: false,
  }
  /** Below this, nothing can stop a fall. */
  private readonly abyss: number
  private manner = 0
  private around: number[] = []
  private readonly listedAt = new Point()

  constructor(stage: Stage) {
    const { logic } = stage
    this.stage = stage
    this.gauge = gaugeOf(logic.player)
    this.locomotion = new Locomotion(stage)
    this.input.sprint = this.gauge.speed > this.gauge.walkSpeed
    this.walker = this.locomotion.walker
    this.fixtures = fixturesOf(stage.baked)
    for (const { thing, object } of logic.solids)
      if (stage.motions[thing]) this.carriers.set(object, logic.things[thing])
    const ids = new Set(logic.things.map(({ id }) => id))
    this.zoneEnds = logic.zones.map(({ thing: number }, zone) => {
      const thing = logic.things[number]
      const to = thing.role && behaviourOf(thing).leadsTo?.(thing.role)
      return endingOf(logic, zone) !== undefined && (to === undefined || ids.has(to))
    })
    const lowest = this.fixtures.reduce(
      (y, { bounds }) => Math.min(y, bounds.min[1]),
      stage.world.bounds.min[1],
    )
    this.abyss = lowest - this.gauge.height - MARGIN
    this.listedAt.x = Infinity
  }

  begin(states: Float64Array, offset: number, inside: readonly number[]): void {
    this.locomotion.handsFull = this.stage.isCarrying
    this.walker.restoreState(states, offset)
    this.reset(inside)
  }

  /** As the game puts a player somewhere. The first step is always noted as a crossing: it leaves their old zones. */
  beginAt(position: Readonly<Triple>): void {
    this.locomotion.handsFull = this.stage.isCarrying
    const fate = this.locomotion.place(position)
    this.reset(insideOnArrival(this.stage.logic, NOWHERE, this.touchedZones()))
    this.noteFixtures()
    if (fate === 'stuck') this.ending = STUCK
    else if (this.step(0, 0) && this.crossing.length === 0) this.crossZones()
  }

  /** False if that was the end of the move. */
  step(yaw: number, tilt: number, jump = false): boolean {
    const { input } = this
    input.yaw = yaw
    input.forward = this.gauge.crouchHeight > 0 ? this.tiltInPosture(tilt) : tilt
    input.jump = jump
    if (this.manner > MANNER.crouching) this.fling()
    if (this.trail) this.trail[this.ticks] = { ...input }
    this.ticks++
    this.work++
    const fate = this.locomotion.step(input)
    this.wasLow ||= this.walker.crouching
    this.feelAsFarAs(this.walker.position.x, this.walker.position.z)
    if (this.fixtures.length > 0) this.noteFixtures()
    this.judge(fate)
    return this.ending === 0
  }

  /** A sum of `MANNER`, for the steps from now until it next begins. */
  setManner(manner: number): void {
    this.manner = manner
    this.input.crouch = (manner & MANNER.crouching) !== 0
  }

  get isAtLadder(): boolean {
    return this.locomotion.ladder !== undefined
  }

  /** The thing underfoot or one that bears it, if the stage has that between two stops. */
  get travellingTrack(): number | undefined {
    const { logic, arrangement } = this.stage
    let thing = this.carriers.get(this.walker.groundObject)
    for (
      ;
      thing && arrangement;
      thing = thing.parent === undefined ? undefined : logic.things[thing.parent]
    ) {
      const { track } = thing
      if (track !== undefined && !logic.tracks[track].stops.includes(arrangement.movers[track].place))
        return track
    }
    return undefined
  }

  feelAsFarAs(x: number, z: number): void {
    this.span = Math.max(this.span, Math.abs(x - this.centre.x), Math.abs(z - this.centre.z))
  }

  mark(mark: Mark): void {
    this.walker.saveState(mark.body)
    mark.inside = this.inside
    mark.crossing = this.crossing.length
    mark.crossedAt = this.crossedAt
    mark.ticks = this.ticks
  }

  rewind(mark: Mark): void {
    this.walker.restoreState(mark.body)
    this.inside = mark.inside
    if (this.crossing.length > mark.crossing) this.crossing.length = mark.crossing
    this.crossedAt = mark.crossedAt
    this.ticks = mark.ticks
    this.ending = 0
  }

  /** Steering counts on the top speed, which crouching takes away. */
  private tiltInPosture(tilt: number): number {
    const { walker, gauge, stage } = this
    return Math.min(FULL_TILT, Math.round((tilt * gauge.speed) / topSpeed(stage.logic.player, walker, true)))
  }

  private fling(): void {
    const { walker, stage, travellingTrack: number } = this
    if (number === undefined || !stage.arrangement) return
    const [track, { place }] = [stage.logic.tracks[number], stage.arrangement.movers[number]]
    const next = motionAt(track, place + (this.manner & MANNER.flungOn ? 1 : -1))
    const onward = transformPoint(next, transformPoint(invert(motionAt(track, place)), walker.position))
    pretendCarry(walker, subtract(onward, walker.position))
  }

  private reset(inside: readonly number[]): void {
    this.setManner(0)
    this.wasLow = false
    this.inside = inside
    this.ticks = this.ending = this.metAt = this.crossedAt = 0
    if (this.crossing.length > 0) this.crossing.length = 0
    if (this.met.length > 0) this.met.length = 0
  }

  private judge(fate: Fate): void {
    if (fate === 'stuck') this.ending = STUCK
    else if (fate === 'hazard' || !this.isInSameZones()) this.crossZones()
    if (this.ending !== 0) return
    if (fate === 'hazard') this.ending = TAKEN
    else if (fate === 'fell' || this.walker.position.y < this.abyss) this.ending = FELL
  }

  private isInSameZones(): boolean {
    const { touched, touchedCount } = this.locomotion
    if (touchedCount !== this.inside.length) return false
    for (let n = 0; n < touchedCount; n++) if (this.inside[n] !== touched[n]) return false
    return true
  }

  private touchedZones(): number[] {
    const { touched, touchedCount } = this.locomotion
    const zones: number[] = []
    for (let n = 0; n < touchedCount; n++) zones.push(touched[n])
    return zones
  }

  private crossZones(): void {
    const { inside: before, crossing } = this
    const now = (this.inside = this.touchedZones())
    if (crossing.length === 0) crossing.push(...before, THEN)
    crossing.push(...now, THEN)
    this.crossedAt = this.ticks
    if (now.some((zone) => this.zoneEnds[zone] && !before.includes(zone))) this.ending = TAKEN
  }

  private noteFixtures(): void {
    const { fixtures, listedAt, met } = this
    const { position: feet, velocity } = this.walker
    const { radius, height, stepHeight, speed } = this.gauge
    // A blocked step felt for the way as far as it meant to go.
    const across = radius + speed * TICK + MARGIN
    if (Math.abs(feet.x - listedAt.x) > AROUND || Math.abs(feet.z - listedAt.z) > AROUND) {
      listedAt.copy(feet)
      this.around = []
      for (let n = 0; n < fixtures.length; n++)
        if (isNear(fixtures[n].bounds, feet, AROUND + across, Infinity, Infinity)) this.around.push(n)
    }
    const slack = stepHeight + MARGIN + Math.abs(velocity.y) * TICK
    for (const fixture of this.around) {
      if (!isNear(fixtures[fixture].bounds, feet, across, slack, height + slack) || met.includes(fixture))
        continue
      if (this.metAt === 0 && fixtures[fixture].solid) this.metAt = this.ticks
      met.push(fixture)
      met.sort((a, b) => a - b)
    }
  }
}
