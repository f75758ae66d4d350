import { WALKER_STATE_SIZE, type Walker } from '../../collision/walker.ts'
import { Point } from '../../geometry/point.ts'
import type { Triple } from '../../geometry/vec3.ts'
import type { Movement } from '../../play/input.ts'
import { Locomotion, type Fate } from '../../play/locomotion.ts'
import type { Stage } from '../../play/stage.ts'
import { TICK } from '../../play/ticks.ts'
import { fixturesOf, isNear, ZONE, type Fixture } from './fixtures.ts'
import { gaugeOf, type Gauge } from './gauge.ts'

/** Ways for a move to end other than on the ground. They are negative, to stand in place of a node. */
export const FELL = -1
/** A goal, a hazard or a teleporter took the player. */
export const TAKEN = -2
export const STUCK = -3

/** Fixtures this far off are listed as around. More means longer scans; less, more listing. */
const AROUND = 3
const MARGIN = 0.03
const NOWHERE: readonly number[] = []

/** A moment in a move, to go back to. */
export class Mark {
  readonly body = new Float64Array(WALKER_STATE_SIZE)
  inside = NOWHERE
  crossings = 0
  ticks = 0
}

/** The player's real body, sent out on one move after another. It keeps account of what each move met. */
export class Scout {
  readonly stage: Stage
  readonly gauge: Gauge
  readonly walker: Walker
  readonly fixtures: Fixture[]
  /** All the ticks ever simulated, and rays cast. */
  work = 0

  /** Of the move under way: its length, and how it ended, or 0. */
  ticks = 0
  ending = 0
  /** The zones that it is in, in rising order. The list is replaced, never changed. */
  inside = NOWHERE
  /** Each is a zone's number plus one, negated for leaving it. */
  readonly crossings: number[] = []
  /** The fixtures that it came near, in rising order. With those in the same poses, it would go the same way. */
  readonly met: number[] = []
  /** When set, it gets each tick's input. */
  trail: Movement[] | undefined

  private readonly body: Locomotion
  private readonly zoneKinds: Uint8Array
  private readonly input: Movement = { forward: 0, right: 0, yaw: 0, jump: false }
  /** Below this, nothing can stop a fall. */
  private readonly abyss: number
  private around: number[] = []
  private readonly listedAt = new Point()

  constructor(stage: Stage, zoneKinds: Uint8Array) {
    this.stage = stage
    this.gauge = gaugeOf(stage.logic.player)
    this.body = new Locomotion(stage)
    this.walker = this.body.walker
    this.zoneKinds = zoneKinds
    this.fixtures = fixturesOf(stage.baked, zoneKinds)
    const lowest = this.fixtures.reduce(
      (y, { bounds }) => Math.min(y, bounds.min[1]),
      stage.world.bounds.min[1],
    )
    this.abyss = lowest - this.gauge.height - MARGIN
    this.listedAt.x = Infinity
  }

  begin(states: Float64Array, offset: number, inside: readonly number[]): void {
    this.walker.restoreState(states, offset)
    this.reset(inside)
  }

  /** As the game puts a player somewhere: a teleporter there counts as entered already. */
  beginAt(position: Readonly<Triple>): void {
    const { logic } = this.stage
    const fate = this.body.place(position)
    const isTeleporter = (zone: number): boolean =>
      logic.things[logic.zones[zone].thing].role?.type === 'teleporter'
    this.reset(this.touchedZones().filter(isTeleporter))
    this.noteFixtures()
    if (fate === 'stuck') this.ending = STUCK
  }

  /** False if that was the end of the move. */
  step(yaw: number, tilt: number, jump = false): boolean {
    const { input } = this
    input.yaw = yaw
    input.forward = tilt
    input.jump = jump
    if (this.trail) this.trail[this.ticks] = { ...input }
    this.ticks++
    this.work++
    const fate = this.body.step(input)
    if (this.fixtures.length > 0) this.noteFixtures()
    this.judge(fate)
    return this.ending === 0
  }

  mark(mark: Mark): void {
    this.walker.saveState(mark.body)
    mark.inside = this.inside
    mark.crossings = this.crossings.length
    mark.ticks = this.ticks
  }

  rewind(mark: Mark): void {
    this.walker.restoreState(mark.body)
    this.inside = mark.inside
    if (this.crossings.length > mark.crossings) this.crossings.length = mark.crossings
    this.ticks = mark.ticks
    this.ending = 0
  }

  private reset(inside: readonly number[]): void {
    this.inside = inside
    this.ticks = this.ending = 0
    if (this.crossings.length > 0) this.crossings.length = 0
    if (this.met.length > 0) this.met.length = 0
  }

  private judge(fate: Fate): void {
    if (fate === 'stuck') this.ending = STUCK
    else if (!this.isInSameZones()) this.crossZones()
    if (this.ending !== 0) return
    if (fate === 'hazard') this.ending = TAKEN
    else if (fate === 'fell' || this.walker.position.y < this.abyss) this.ending = FELL
  }

  private isInSameZones(): boolean {
    const { touched, touchedCount } = this.body
    let count = 0
    for (let n = 0; n < touchedCount; n++) {
      if (this.zoneKinds[touched[n]] !== ZONE.ignored && this.inside[count++] !== touched[n]) return false
    }
    return count === this.inside.length
  }

  private touchedZones(): number[] {
    const { touched, touchedCount } = this.body
    return Array.from(touched.subarray(0, touchedCount)).filter(
      (zone) => this.zoneKinds[zone] !== ZONE.ignored,
    )
  }

  /** In the game's order: those that end the move come last. */
  private crossZones(): void {
    const { inside: before, crossings, zoneKinds } = this
    const now = (this.inside = this.touchedZones())
    for (const zone of before) if (!now.includes(zone)) crossings.push(-zone - 1)
    for (const zone of now
      .filter((one) => !before.includes(one))
      .sort((a, b) => zoneKinds[a] - zoneKinds[b])) {
      crossings.push(zone + 1)
      if (zoneKinds[zone] === ZONE.ends) this.ending = TAKEN
    }
  }

  private noteFixtures(): void {
    const { fixtures, listedAt, met } = this
    const { position: feet, velocity } = this.walker
    const { radius, height, stepHeight, speed } = this.gauge
    // A blocked step felt for the way as far as it meant to go.
    const across = radius + speed * TICK + MARGIN
    if (Math.abs(feet.x - listedAt.x) > AROUND || Math.abs(feet.z - listedAt.z) > AROUND) {
      listedAt.copy(feet)
      this.around = fixtures.flatMap(({ bounds }, n) =>
        isNear(bounds, feet, AROUND + across, Infinity, Infinity) ? n : [],
      )
    }
    const slack = stepHeight + MARGIN + Math.abs(velocity.y) * TICK
    for (const fixture of this.around) {
      if (!isNear(fixtures[fixture].bounds, feet, across, slack, height + slack) || met.includes(fixture))
        continue
      met.push(fixture)
      met.sort((a, b) => a - b)
    }
  }
}
