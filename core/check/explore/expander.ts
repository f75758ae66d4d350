import { WALKER_STATE_SIZE } from '../../collision/walker.ts'
import { centreOf, type Bounds } from '../../geometry/bounds.ts'
import { Point } from '../../geometry/point.ts'
import type { Arrangement } from '../../play/arrangement.ts'
import { isNear, ZONE } from './fixtures.ts'
import { headingOf, lengthOf, turned, xOf, zOf } from './heading.ts'
import { ledgeAhead, overhangs, platformsAlong } from './lookout.ts'
import {
  columnsIn,
  EFFORT,
  HELD,
  LATTICE_MOVES,
  MOVE,
  moveOf,
  PARTS_OF_RADIUS,
  rowsIn,
  SPOT,
  walkMove,
} from './move.ts'
import { Mover } from './mover.ts'
import { TAKEN, type Scout } from './scout.ts'
import { Tape } from './tape.ts'

/** Nodes to move from. Each is a walker's state, its spot, its facing, the lattice moves to skip, and its zones. */
export interface Batch {
  arrangement: Arrangement
  /** One of `EFFORT`. */
  effort: number
  tasks: Float64Array<ArrayBuffer>
}

/** On a tape of results, this follows a node's last edge. Then come its work, and the fixtures that it met. */
export const NO_MORE = -1

/** Degrees either side of straight out from a brink. */
const FAN = [0, 45, -45]
const THOROUGH_HEADINGS = 12
const STRUGGLES = 12

/** Decides which moves to make from a node, and makes them. The result depends on nothing but the batch. */
export class Expander {
  readonly scout: Scout
  readonly mover: Mover
  private readonly results = new Tape()
  private readonly zones: { bounds: Bounds; standing: boolean }[]

  // Of the node in hand.
  private tasks = new Tape()
  private offset = 0
  private inside: readonly number[] = []
  private readonly feet = new Point()
  private readonly met = new Set<number>()

  constructor(scout: Scout, zoneKinds: Uint8Array) {
    const { logic, zones } = scout.stage
    this.scout = scout
    this.mover = new Mover(scout)
    this.zones = logic.zones.flatMap(({ by }, zone) =>
      zoneKinds[zone] === ZONE.ignored
        ? []
        : { bounds: zones[zone].region.toBounds(), standing: by === 'standing' },
    )
  }

  expand({ arrangement, effort, tasks: numbers }: Batch): Float64Array<ArrayBuffer> {
    const { scout, results, met } = this
    const tasks = (this.tasks = new Tape(numbers))
    scout.stage.arrange(arrangement)
    while (!tasks.isRead) {
      const { work } = scout
      this.offset = tasks.skip(WALKER_STATE_SIZE)
      const spot = tasks.read()
      const facing = tasks.read()
      const skipped = tasks.read()
      this.inside = tasks.readList()
      this.feet.read(numbers, this.offset)
      if (met.size > 0) met.clear()

      if (effort === EFFORT.desperate) this.struggle(facing)
      else if (effort === EFFORT.thorough) this.tryEverything(facing)
      else if (spot === SPOT.lattice) this.fromLattice(skipped)
      else if (spot === SPOT.wall) this.fromWall(facing)
      else if (spot === SPOT.brink) this.fromBrink(facing)
      else this.walkToCorners(0, 0)
      if (effort === EFFORT.usual) this.visitZones()

      results.write(NO_MORE)
      results.write(scout.work - work)
      results.writeList(met.size > 0 ? [...met].sort((a, b) => a - b) : [])
    }
    return results.take()
  }

  private fromLattice(skipped: number): void {
    const { scout, mover, feet } = this
    const { jumpHeight, height, radius, spacing } = scout.gauge
    let failed = 0
    let downhill = -1
    for (let way = 0; way < 4; way++) {
      if (skipped & (1 << way)) continue
      const arrived = this.walk(LATTICE_MOVES[way])
      const { dipTick, dip, heading, gentle } = mover.legs
      if (!arrived) failed |= 1 << way
      else if (!gentle && scout.walker.position.y < feet.y - spacing / 5) downhill = heading
      const fellOff = scout.ending !== 0 || mover.spot === SPOT.brink
      if (dipTick > 0 && !fellOff && overhangs(scout, dip))
        this.attempt(moveOf(MOVE.teeter, heading, dipTick))
    }
    // A beam may run between two ways that both fall.
    for (let way = 0; way < 4; way++) {
      const next = (way + 1) % 4
      if (!(failed & (1 << way) && failed & (1 << next))) continue
      const [one, other] = [LATTICE_MOVES[way], LATTICE_MOVES[next]]
      const move = walkMove(columnsIn(one) + columnsIn(other), rowsIn(one) + rowsIn(other))
      if (this.make(move) && scout.ending === 0 && mover.spot === SPOT.lattice) this.record(move)
    }
    if (jumpHeight === 0) return

    // Anything that a low jump could land on is felt as a wall, but a high one reaches what is overhead.
    if (jumpHeight + radius > height) {
      const heading = turned(0, 90 * ((Math.round(feet.x / spacing) + 2 * Math.round(feet.z / spacing)) & 3))
      this.leap(heading)
    }
    this.start()
    const { x, z } = scout.walker.groundNormal
    if (lengthOf(x, z) > 0.08) downhill = headingOf(x, z)
    if (downhill >= 0) for (const degrees of FAN) this.jumpToLedge(turned(downhill, degrees))
  }

  private fromWall(normal: number): void {
    const { radius, jumpHeight } = this.scout.gauge
    this.walk(moveOf(MOVE.follow, normal, 0))
    this.walk(moveOf(MOVE.follow, normal, 1))
    this.walkToCorners(xOf(normal), zOf(normal))
    if (jumpHeight === 0) return
    const heading = turned(normal, 180)
    const hop = radius * 1.25
    if (this.attempt(this.jump(heading, hop)) && this.mover.flown > hop * 0.9)
      this.attempt(moveOf(MOVE.jump, heading, HELD))
  }

  private fromBrink(outward: number): void {
    this.walkToCorners(-xOf(outward), -zOf(outward))
    this.attempt(moveOf(MOVE.drop, outward, 0))
    this.attempt(moveOf(MOVE.drop, outward, HELD))
    const { jumpHeight } = this.scout.gauge
    if (jumpHeight > 0) for (const degrees of FAN) this.leap(turned(outward, degrees))
    else this.dropOnPlatforms(outward)
  }

  private tryEverything(facing: number): void {
    const { radius, jumpHeight, jumpRange } = this.scout.gauge
    for (let n = 0; n < THOROUGH_HEADINGS; n++) {
      const heading = turned(facing, ((n + 0.5) * 360) / THOROUGH_HEADINGS)
      this.attempt(moveOf(MOVE.stride, heading, this.amountOf(radius * 6)))
      if (this.mover.spot === SPOT.brink && this.scout.ticks < 3)
        this.attempt(moveOf(MOVE.drop, heading, HELD))
      if (jumpHeight === 0 || !this.attempt(moveOf(MOVE.jump, heading, HELD))) continue
      if (this.mover.flown > jumpRange / 2) this.attempt(this.jump(heading, jumpRange / 2))
    }
  }

  private struggle(facing: number): void {
    const seed = Math.floor(Math.abs(this.feet.x + this.feet.z) * 1000) % (HELD - STRUGGLES)
    for (let n = 0; n < STRUGGLES; n++) this.attempt(moveOf(MOVE.struggle, facing, seed + n))
  }

  /** A zone too small or too high for the lattice to meet is aimed at. */
  private visitZones(): void {
    const { feet } = this
    const { spacing, radius, height, jumpHeight } = this.scout.gauge
    for (const { bounds, standing } of this.zones) {
      if (!isNear(bounds, feet, radius, radius, height + jumpHeight)) continue
      const [x, , z] = centreOf(bounds)
      const distance = lengthOf(x - feet.x, z - feet.z)
      const heading = headingOf(x - feet.x, z - feet.z)
      if (standing && distance < spacing) this.attempt(moveOf(MOVE.stride, heading, this.amountOf(distance)))
      if (!standing && bounds.min[1] > feet.y + height - radius && jumpHeight > 0)
        this.attempt(this.jump(heading, Math.min(distance, radius)))
    }
  }

  /** Those corners of its lattice square that lie in this direction. With none given, all four. */
  private walkToCorners(x: number, z: number): void {
    const { spacing } = this.scout.gauge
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
    const { mover, scout, feet } = this
    if (!this.attempt(moveOf(MOVE.jump, heading, HELD))) return
    const { flown, struckWall } = mover
    const rose = scout.ending === 0 && scout.walker.position.y > feet.y + scout.gauge.stepHeight
    if (struckWall && !rose && this.jumpToLedge(heading)) this.attempt(moveOf(MOVE.backJump, heading, HELD))
    for (const distance of platformsAlong(scout, feet, heading, flown - scout.gauge.spacing))
      this.attempt(this.jump(heading, distance))
  }

  private dropOnPlatforms(heading: number): void {
    const range = this.mover.flown - this.scout.gauge.spacing
    for (const distance of platformsAlong(this.scout, this.feet, heading, range))
      this.attempt(moveOf(MOVE.drop, heading, this.amountOf(distance)))
  }

  private jumpToLedge(heading: number): boolean {
    const distance = ledgeAhead(this.scout, this.feet, heading)
    if (distance !== undefined) this.attempt(this.jump(heading, distance))
    return distance !== undefined
  }

  private jump(heading: number, distance: number): number {
    return moveOf(MOVE.jump, heading, this.amountOf(distance))
  }

  private amountOf(distance: number): number {
    return Math.round((distance * PARTS_OF_RADIUS) / this.scout.gauge.radius)
  }

  /** True if it got to a lattice point. */
  private walk(move: number): boolean {
    if (!this.attempt(move)) return false
    if (this.scout.ending === TAKEN) {
      this.mover.stopShort()
      this.record(move)
    }
    return this.scout.ending === 0 && this.mover.spot === SPOT.lattice
  }

  private attempt(move: number): boolean {
    const made = this.make(move)
    if (made) this.record(move)
    return made
  }

  private start(): void {
    this.scout.begin(this.tasks.numbers, this.offset, this.inside)
  }

  private make(move: number): boolean {
    this.start()
    const made = this.mover.make(move, this.feet)
    for (const fixture of this.scout.met) this.met.add(fixture)
    return made
  }

  private record(move: number): void {
    writeEdge(this.results, this.mover, move)
  }
}

/** What the mover has just done, as the explorer reads it. */
export function writeEdge(tape: Tape, mover: Mover, move: number): void {
  const { scout, spot } = mover
  const gentle = scout.ending === 0 && spot === SPOT.lattice && mover.legs.gentle
  tape.write(move)
  tape.write(gentle ? 1 : 0)
  tape.write(scout.ticks)
  tape.writeList(scout.met)
  tape.writeList(scout.crossings)
  tape.write(scout.ending)
  if (scout.ending !== 0) return
  tape.write(spot)
  tape.write(mover.facing)
  tape.write(mover.object)
  tape.writeList(scout.inside)
  const offset = tape.reserve(WALKER_STATE_SIZE)
  scout.walker.saveState(tape.numbers, offset)
}
