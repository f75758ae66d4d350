import { WALKER_STATE_SIZE } from '../../collision/walker.ts'
import { centreOf, type Bounds } from '../../geometry/bounds.ts'
import { Point } from '../../geometry/point.ts'
import type { Arrangement } from '../../play/arrangement.ts'
import type { Stage } from '../../play/stage.ts'
import { isNear } from './fixtures.ts'
import { amountOf } from './gauge.ts'
import { TAKEN } from './ground.ts'
import { headingOf, lengthOf, turned, xOf, zOf } from './heading.ts'
import { laddersOf, movesAt } from './ladders.ts'
import { MoveMaker } from './move-maker.ts'
import {
  columnsIn,
  EFFORT,
  HELD,
  isWalk,
  LATTICE_MOVES,
  MANNER,
  MOVE,
  moveOf,
  rowsIn,
  SPOT,
  walkMove,
  type Move,
} from './move.ts'
import { hasGap, ledgeAhead, overhangs, platformsAlong } from './rays.ts'
import { TrialBody } from './trial-body.ts'
import { TrialLog, type Trials } from './trials.ts'

/** A place to move from. */
export interface Task {
  spot: number
  facing: number
  /** A bit for each lattice move that is known already. */
  known: number
  inside: readonly number[]
}

export interface Batch {
  arrangement: Arrangement
  /** One of `EFFORT`. */
  effort: number
  /** Whether to steer in the air, and to jump over zones. */
  air: boolean
  tasks: Task[]
  /** The walker's state for each task. */
  bodies: Float64Array
}

export interface Expansion {
  trials: Trials
  /** By task: its work, the fixtures that any of its moves met, and how far they went along X or Z. */
  tasks: { work: number; met: number[]; span: number }[]
}

/** Degrees either side of straight out from a brink, and of straight over a zone. */
const FAN = [0, 45, -45]
const VAULTS = [0, 30, -30]
const THOROUGH_HEADINGS = 12
const STRUGGLES = 12

/** Decides which moves to make from a place, and makes them. The result depends on nothing but the batch. */
export class Expander {
  readonly body: TrialBody
  readonly maker: MoveMaker
  private readonly log = new TrialLog()
  private readonly zones: { bounds: Bounds; standing: boolean; isPatch: boolean }[]
  private readonly ladders: Bounds[]

  // Of the task in hand.
  private bodies: Float64Array = new Float64Array()
  private air = true
  private task = 0
  private manner = 0
  /** Whether it is on a lift under way, whose speed a jump keeps. */
  private flings = false
  private inside: readonly number[] = []
  private readonly feet = new Point()
  private readonly met = new Set<number>()

  constructor(stage: Stage) {
    this.body = new TrialBody(stage)
    this.maker = new MoveMaker(this.body)
    this.ladders = laddersOf(this.body)
    this.zones = stage.logic.zones.map(({ by, patch }, zone) => ({
      bounds: stage.zones[zone].region.toBounds(),
      standing: by === 'standing',
      isPatch: patch !== undefined,
    }))
  }

  expand({ arrangement, effort, air, tasks, bodies }: Batch): Expansion {
    const { body, met, feet } = this
    body.stage.arrange(arrangement)
    this.bodies = bodies
    this.air = air
    const done = tasks.map(({ spot, facing, known, inside }, task) => {
      const { work } = body
      this.task = task
      this.inside = inside
      feet.read(bodies, task * WALKER_STATE_SIZE)
      body.centre.copy(feet)
      body.span = 0
      if (met.size > 0) met.clear()
      this.flings =
        body.gauge.keepsPlatformSpeed === true && (this.start(), body.travellingTrack !== undefined)

      if (effort === EFFORT.desperate) this.struggle(facing)
      else if (effort === EFFORT.thorough) this.tryEverything(facing)
      else if (spot === SPOT.lattice) this.fromLattice(known)
      else if (spot === SPOT.wall) this.fromWall(facing)
      else if (spot === SPOT.brink) this.fromBrink(facing)
      else this.walkToCorners(0, 0)
      if (effort === EFFORT.usual) this.visitZones()
      if (effort === EFFORT.usual) for (const ladder of this.ladders) this.climb(ladder, spot, facing)
      return { work: body.work - work, met: met.size > 0 ? [...met] : [], span: body.span }
    })
    return { trials: this.log.take(), tasks: done }
  }

  private fromLattice(known: number): void {
    const { body, maker, feet } = this
    const { jumpHeight, height, radius, spacing } = body.gauge
    let failed = 0
    let downhill = -1
    for (let way = 0; way < 4; way++) {
      if (known & (1 << way)) continue
      const arrived = this.walk(LATTICE_MOVES[way])
      const { dipTick, dip, heading, gentle } = maker.steering
      if (!arrived) failed |= 1 << way
      else if (!gentle && body.walker.position.y < feet.y - spacing / 5) downhill = heading
      const fellOff = body.ending !== 0 || maker.spot === SPOT.brink
      const meetsZone = body.ending === 0 && body.inside !== this.inside && this.couldBeJumped(body.inside)
      if (dipTick > 0 && !fellOff && overhangs(body, dip)) this.attempt(moveOf(MOVE.teeter, heading, dipTick))
      if (meetsZone) this.vault(headingOf(columnsIn(LATTICE_MOVES[way]), rowsIn(LATTICE_MOVES[way])))
    }
    // A beam may run between two ways that both fall.
    for (let way = 0; way < 4; way++) {
      const next = (way + 1) % 4
      if (!(failed & (1 << way) && failed & (1 << next))) continue
      const [one, other] = [LATTICE_MOVES[way], LATTICE_MOVES[next]]
      const move = walkMove(columnsIn(one) + columnsIn(other), rowsIn(one) + rowsIn(other))
      if (this.make(move) && body.ending === 0 && maker.spot === SPOT.lattice) this.record(move)
    }
    if (jumpHeight === 0) return

    // Anything that a low jump could land on is felt as a wall, but a high one reaches what is overhead.
    if (jumpHeight + radius > height) {
      const heading = turned(0, 90 * ((Math.round(feet.x / spacing) + 2 * Math.round(feet.z / spacing)) & 3))
      this.leap(heading)
    }
    this.start()
    const { x, z } = body.walker.groundNormal
    if (lengthOf(x, z) > 0.08) downhill = headingOf(x, z)
    if (downhill >= 0) for (const degrees of FAN) this.jumpToLedge(turned(downhill, degrees))
  }

  private fromWall(normal: number): void {
    const { radius, jumpHeight, crouchHeight, stepHeight } = this.body.gauge
    this.walk(moveOf(MOVE.follow, normal, 0))
    this.walk(moveOf(MOVE.follow, normal, 1))
    this.walkToCorners(xOf(normal), zOf(normal))
    const heading = turned(normal, 180)
    const hop = radius * 1.25
    const isOver = jumpHeight > 0 && this.attempt(this.jump(heading, hop)) && this.maker.flown > hop * 0.9
    if (isOver) this.attempt(moveOf(MOVE.jump, heading, HELD))
    if (crouchHeight === 0) return

    const { body, feet } = this
    this.manner = MANNER.crouching
    if (hasGap(body, feet, heading, (stepHeight + crouchHeight) / 2)) {
      this.walk(moveOf(MOVE.follow, normal, 0))
      this.walk(moveOf(MOVE.follow, normal, 1))
      this.walk(moveOf(MOVE.stride, heading, amountOf(body.gauge, 2 * radius)))
    }
    const heights = jumpHeight > 0 && !isOver ? [crouchHeight, jumpHeight + radius] : []
    if (heights.some((height) => hasGap(body, feet, heading, height)))
      for (const degrees of FAN) this.attempt(this.jump(turned(heading, degrees), 2 * radius))
    this.manner = 0
  }

  private climb(ladder: Bounds, spot: number, facing: number): void {
    this.start()
    for (const move of movesAt(ladder, this.body, this.feet, spot, facing)) this.attempt(move)
  }

  private fromBrink(outward: number): void {
    const { jumpHeight, height, speed, walkSpeed, jumpRange } = this.body.gauge
    this.walkToCorners(-xOf(outward), -zOf(outward))
    // Where the fall is taller than the player, there may be something under the brink to steer back into.
    if (this.attempt(moveOf(MOVE.drop, outward, 0)) && this.air && this.maker.fallen > height)
      this.attempt(moveOf(MOVE.drop, outward, 0, turned(outward, 180), HELD))
    this.attempt(moveOf(MOVE.drop, outward, HELD))
    if (jumpHeight > 0) for (const degrees of FAN) this.leap(turned(outward, degrees))
    else this.dropOnPlatforms(outward)
    // A sprint may overshoot what a plain jump lands on.
    if (jumpHeight > 0 && speed > walkSpeed) this.attempt(this.jump(outward, (jumpRange * walkSpeed) / speed))
  }

  private tryEverything(facing: number): void {
    const { gauge } = this.body
    const { radius, jumpHeight, jumpRange } = gauge
    for (let n = 0; n < THOROUGH_HEADINGS; n++) {
      const heading = turned(facing, ((n + 0.5) * 360) / THOROUGH_HEADINGS)
      this.attempt(moveOf(MOVE.stride, heading, amountOf(gauge, radius * 6)))
      if (this.maker.spot === SPOT.brink && this.body.ticks < 3)
        this.attempt(moveOf(MOVE.drop, heading, HELD))
      if (jumpHeight === 0 || !this.attempt(moveOf(MOVE.jump, heading, HELD))) continue
      if (this.maker.flown > jumpRange / 2) this.attempt(this.jump(heading, jumpRange / 2))
    }
  }

  private struggle(facing: number): void {
    const seed = Math.floor(Math.abs(this.feet.x + this.feet.z) * 1000) % (HELD - STRUGGLES)
    for (let n = 0; n < STRUGGLES; n++) this.attempt(moveOf(MOVE.struggle, facing, seed + n))
  }

  /** Whether one of these zones, which the player is not yet in, is low enough. Nobody gains by missing a safe patch. */
  private couldBeJumped(zones: readonly number[]): boolean {
    const { jumpHeight } = this.body.gauge
    return zones.some((zone) => {
      const { bounds, standing, isPatch } = this.zones[zone]
      const isLow = standing || bounds.max[1] < this.feet.y + jumpHeight
      return this.air && jumpHeight > 0 && isLow && !isPatch && !this.inside.includes(zone)
    })
  }

  /** The last step is best for a plate, and an earlier one for a trigger that has to be cleared. */
  private vault(heading: number): void {
    const { gauge } = this.body
    for (const degrees of VAULTS) this.attempt(moveOf(MOVE.vault, turned(heading, degrees), HELD))
    this.attempt(moveOf(MOVE.vault, heading, amountOf(gauge, gauge.jumpRange * 0.6)))
    this.attempt(moveOf(MOVE.backJump, heading, HELD))
  }

  /** A zone too small or too high for the lattice to meet is aimed at. */
  private visitZones(): void {
    const { feet } = this
    const { gauge } = this.body
    const { spacing, radius, height, jumpHeight } = gauge
    for (const { bounds, standing } of this.zones) {
      if (!isNear(bounds, feet, radius, radius, height + jumpHeight)) continue
      const [x, , z] = centreOf(bounds)
      const distance = lengthOf(x - feet.x, z - feet.z)
      const heading = headingOf(x - feet.x, z - feet.z)
      if (standing && distance < spacing)
        this.attempt(moveOf(MOVE.stride, heading, amountOf(gauge, distance)))
      if (!standing && bounds.min[1] > feet.y + height - radius && jumpHeight > 0)
        this.attempt(this.jump(heading, Math.min(distance, radius)))
    }
  }

  /** Those corners of its lattice square that lie in this direction. With none given, all four. */
  private walkToCorners(x: number, z: number): void {
    const { spacing } = this.body.gauge
    const across = this.feet.x / spacing - Math.round(this.feet.x / spacing)
    const along = this.feet.z / spacing - Math.round(this.feet.z / spacing)
    for (let corner = 0; corner < 4; corner++) {
      const columns = corner & 1 ? (across < 0 ? -1 : 1) : 0
      const rows = corner & 2 ? (along < 0 ? -1 : 1) : 0
      if ((columns - across) * x + (rows - along) * z >= -0.01) this.walk(walkMove(columns, rows))
    }
  }

  /** A full jump, and shorter ones to whatever it passes over. */
  private leap(heading: number): void {
    const { maker, body, feet } = this
    if (!this.attempt(moveOf(MOVE.jump, heading, HELD))) return
    const { flown, struckWall } = maker
    const rose = body.ending === 0 && body.walker.position.y > feet.y + body.gauge.stepHeight
    if (struckWall && !rose && this.jumpToLedge(heading)) this.attempt(moveOf(MOVE.backJump, heading, HELD))
    for (const distance of platformsAlong(body, feet, heading, flown - body.gauge.spacing))
      this.attempt(this.jump(heading, distance))
  }

  private dropOnPlatforms(heading: number): void {
    const { body } = this
    const range = this.maker.flown - body.gauge.spacing
    for (const distance of platformsAlong(body, this.feet, heading, range))
      this.attempt(moveOf(MOVE.drop, heading, amountOf(body.gauge, distance)))
  }

  private jumpToLedge(heading: number): boolean {
    const distance = ledgeAhead(this.body, this.feet, heading)
    if (distance !== undefined) this.attempt(this.jump(heading, distance))
    return distance !== undefined
  }

  private jump(heading: number, distance: number): Move {
    return moveOf(MOVE.jump, heading, amountOf(this.body.gauge, distance))
  }

  /** True if it got to a lattice point. */
  private walk(move: Move): boolean {
    if (!this.attempt(move)) return false
    if (this.body.ending === TAKEN) {
      this.maker.stopShort()
      this.record({ ...move, manner: this.manner })
    }
    return this.body.ending === 0 && this.maker.spot === SPOT.lattice
  }

  /** The body is left as the move ends in the usual manner. */
  private attempt(plain: Move): boolean {
    const move = this.manner === 0 ? plain : { ...plain, manner: this.manner }
    if (this.flings && move.amount === HELD && !isWalk(move.kind))
      for (const manner of [MANNER.flungOn, MANNER.flungBack])
        this.attemptOnce({ ...move, manner: move.manner | manner })
    const made = this.attemptOnce(move)
    if (!made || move.manner !== 0 || !this.mightDuck(move)) return made
    this.attemptOnce({ ...move, manner: MANNER.crouching })
    return this.make(move)
  }

  /** Whether the move that has just been made met something that a crouching player might pass under. */
  private mightDuck({ kind, amount }: Move): boolean {
    const { body, feet, maker } = this
    const { crouchHeight } = body.gauge
    if (crouchHeight === 0) return false
    const isHigh = (zone: number): boolean =>
      zone >= 0 && !this.inside.includes(zone) && this.zones[zone].bounds.min[1] > feet.y + crouchHeight / 2
    const isLeap = kind === MOVE.jump && amount === HELD
    return body.crossing.some(isHigh) || (isLeap && maker.steering.wasHindered)
  }

  private attemptOnce(move: Move): boolean {
    const made = this.make(move)
    if (made) this.record(move)
    return made
  }

  private start(): void {
    this.body.begin(this.bodies, this.task * WALKER_STATE_SIZE, this.inside)
  }

  private make(move: Move): boolean {
    this.start()
    const made = this.maker.make(move, this.feet)
    for (const fixture of this.body.met) this.met.add(fixture)
    return made
  }

  private record(move: Move): void {
    this.log.add(this.task, move, this.maker)
  }
}
