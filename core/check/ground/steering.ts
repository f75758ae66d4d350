import { distance, type Vec3 } from '../../geometry/vec3.ts'
import { FULL_TILT, FULL_TURN } from '../../play/input.ts'
import { ticksIn } from '../../play/ticks.ts'
import { headingOf, lengthOf, xOf, zOf } from './heading.ts'
import { Mark, type TrialBody } from './trial-body.ts'

/** Why walking stopped. After `airborne` and `ended`, `lastStep` is the moment before. */
export type Halt = 'arrived' | 'wall' | 'airborne' | 'ended' | 'lost'

/** Following a wall, the player heads along it and into it in these shares: 35°. Less loses it at corners. */
const ALONG = 0.82
const INTO = 0.57
/** A wall that turns into the player's way by the angle with this sine, 45°, makes a corner. */
const CORNER = 0.7
/** With the wall lost, they turn 30° a tick to find it, this many times. */
const MOST_TURNS = 4
/** Further than any flight goes, in metres. */
const FAR = 1e4
const LONGEST_STRUGGLE = ticksIn(5)
const LONGEST_FALL = ticksIn(30)
const LONGEST_CLIMB = ticksIn(120)
const LONGEST_STALL = ticksIn(0.6)
const LONGEST_HANG = ticksIn(2)
/** The `y` of a ground normal 8° off upright. Over a hole that the player fits, it tilts by more. */
const TILTED = 0.99

/** The second leg of a flight. */
export interface Bend {
  heading: number
  distance: number
}

/** The few ways to work the stick, from which moves are made. Each steers by what the walker reports. */
export class Steering {
  readonly lastStep = new Mark()
  /** Of the last wall touched: its normal as seen from above, and its object. */
  wallX = 0.5
  wallZ = 0.5
  wallObject = -1
  /** The heading of the last step. */
  heading = 0
  /** Whether the last walk was over gentle ground alone, and so could be walked back. */
  gentle = false
  /** The tick of the last walk on which the ground tilted most while turning, as it does on an edge, or 0. */
  dipTick = 0
  readonly dip = { x: 0.5, y: 0.5, z: 0.5 }
  /** Of the last flight. */
  flown = 0.5
  struckWall = false
  /** Whether it touched anything on its way. */
  wasHindered = false

  private readonly body: TrialBody

  constructor(body: TrialBody) {
    this.body = body
  }

  /** It stops at the first wall unless it may slide, and then where it makes no more way. */
  walkTo(x: number, z: number, slide: boolean): Halt {
    const { body, lastStep } = this
    const { walker, gauge } = body
    const { position: feet, groundNormal: normal } = walker
    let left = lengthOf(x - feet.x, z - feet.z)
    let mostTilt = TILTED
    let aimed = false
    this.gentle = normal.y >= gauge.floorY
    this.dipTick = 0
    while (left > gauge.inch * 0.75) {
      if (!aimed) this.heading = headingOf(x - feet.x, z - feet.z)
      const tilt = Math.min(gauge.tilt, Math.max(1, Math.round(left / gauge.inch)))
      const { y: height } = feet
      const { x: normalX, z: normalZ } = normal
      body.mark(lastStep)
      if (!body.step(this.heading, tilt)) return 'ended'
      if (!walker.grounded) return 'airborne'

      const before = left
      left = lengthOf(x - feet.x, z - feet.z)
      const made = (before - left) / (tilt * gauge.inch)
      aimed = made > 0.999
      if (this.feelWall(x - feet.x, z - feet.z)) {
        this.gentle = false
        if (!slide || made < 0.2) return 'wall'
      } else if (made < 0.2 && left > gauge.inch) return 'lost'
      else if (made < 0.2) break

      if (normal.y < gauge.floorY || Math.abs(feet.y - height) > gauge.stride * gauge.steepestRise)
        this.gentle = false
      if (normal.y < mostTilt && Math.abs(normal.x - normalX) + Math.abs(normal.z - normalZ) > 0.02) {
        mostTilt = normal.y
        this.noteDip(feet)
      }
    }
    return 'arrived'
  }

  /** Keeps a hand on the last wall, round corners and into openings, as far as the next lattice line or inside corner. */
  followWall(side: 1 | -1): Halt {
    const { body, lastStep } = this
    const { walker, gauge } = body
    const { spacing, samePlace, stride } = gauge
    const feet = walker.position
    const { x: startX, z: startZ } = feet
    let column = Math.floor(startX / spacing)
    let row = Math.floor(startZ / spacing)
    let crossed = false
    let turns = 0
    for (let ticks = (5 * spacing) / stride; ticks > 0; ticks--) {
      const alongX = side * this.wallZ
      const alongZ = -side * this.wallX
      this.heading = headingOf(alongX * ALONG - this.wallX * INTO, alongZ * ALONG - this.wallZ * INTO)
      body.mark(lastStep)
      if (!body.step(this.heading, gauge.tilt)) return 'ended'
      if (!walker.grounded) return 'airborne'

      if (Math.floor(feet.x / spacing) !== column || Math.floor(feet.z / spacing) !== row) {
        column = Math.floor(feet.x / spacing)
        row = Math.floor(feet.z / spacing)
        // A line just ahead is the one that it set off from.
        crossed ||= lengthOf(feet.x - startX, feet.z - startZ) > samePlace * 1.2
      }
      if (this.feelWall(alongX, alongZ)) {
        // The wall at the end of a narrow passage may cross no line, and has to be jumped at too.
        if (crossed || this.wallX * alongX + this.wallZ * alongZ < -CORNER) return 'wall'
        turns = 0
      } else {
        if (++turns > MOST_TURNS) return 'lost'
        this.wallX = this.wallX * 0.866 + alongX * 0.5
        this.wallZ = this.wallZ * 0.866 + alongZ * 0.5
      }
    }
    return turns === 0 ? 'wall' : 'lost'
  }

  /** Walks the way that the ground tilts, which on the rim of a hole is into it. */
  edgeOff(): Halt {
    const { body, lastStep } = this
    const { walker, gauge } = body
    const normal = walker.groundNormal
    for (let ticks = (1.5 * gauge.radius) / gauge.stride; ticks > 0 && normal.y < 0.9999; ticks--) {
      this.heading = headingOf(normal.x, normal.z)
      body.mark(lastStep)
      if (!body.step(this.heading, gauge.tilt)) return 'ended'
      if (!walker.grounded) return 'airborne'
    }
    return 'lost'
  }

  /** Walks on as far as the last step before a zone or a fall. */
  approach(heading: number): void {
    const { body, lastStep } = this
    const { inside, gauge } = body
    for (let ticks = (2 * gauge.spacing) / gauge.stride; ticks > 0; ticks--) {
      body.mark(lastStep)
      if (!body.step(heading, gauge.tilt) || !body.walker.grounded || body.inside !== inside)
        return body.rewind(lastStep)
    }
  }

  /** Leaves the ground, and pushes on until it has come this far, and then round any bend. It has `arrived` when it lands. */
  fly(heading: number, range: number, jump: boolean, bend?: Bend): Halt {
    const { body } = this
    const { walker, gauge } = body
    const { position: feet, velocity } = walker
    const { x: startX, y: startY, z: startZ } = feet
    let aloft = false
    let hasTurned = false
    let hold: { at: Vec3; since: number } | undefined
    this.heading = heading
    this.flown = 0
    this.struckWall = this.wasHindered = false
    for (let tick = 0; tick < LONGEST_FALL; tick++) {
      let left = range - this.flown
      // To turn straight back under a brink, it must first be below it.
      hasTurned ||= bend !== undefined && left < gauge.inch && (range > 0 || feet.y < startY - gauge.radius)
      if (bend && hasTurned) {
        const onward = Math.min(bend.distance, FAR)
        const x = startX + xOf(heading) * range + xOf(bend.heading) * onward - feet.x
        const z = startZ + zOf(heading) * range + zOf(bend.heading) * onward - feet.z
        left = lengthOf(x, z)
        if (left > gauge.inch) this.heading = headingOf(x, z)
      }
      const tilt =
        aloft || jump ? Math.max(0, Math.min(FULL_TILT, Math.round(left / gauge.inch))) : gauge.tilt
      const going = body.step(this.heading, tilt, jump && tick === 0)
      this.flown = lengthOf(feet.x - startX, feet.z - startZ)
      if (!going) return 'ended'
      if (walker.grounded) {
        if (aloft) return 'arrived'
        // There was no room to jump, or nothing to drop off.
        if (jump || tick * gauge.stride > gauge.radius) return 'lost'
        continue
      }
      aloft = true
      // At the end of a ladder, or under a ceiling, it would hang for ever.
      if (walker.climbing) {
        if (!hold || distance(hold.at, feet) > gauge.radius / 2) hold = { at: { ...feet }, since: tick }
        else if (tick - hold.since > LONGEST_HANG) return 'lost'
      }
      if (walker.wallNormal) this.struckWall = true
      this.wasHindered ||= walker.contacts.length > 0
      // At the top of a jump against a wall too high, it would only come down where it was.
      if (
        jump &&
        range > 0 &&
        !walker.climbing &&
        velocity.y <= 0 &&
        feet.y > startY &&
        this.flown < gauge.radius / 16
      )
        return 'lost'
    }
    return 'lost'
  }

  /** Up a ladder, by walking at its wall or else by jumping. It is `airborne` at that height or at the ladder's end. */
  climb(heading: number, height: number, hasWall: boolean): Halt {
    const { body } = this
    const { walker, gauge } = body
    const { position: feet, velocity } = walker
    const startY = feet.y
    let [highest, stalled] = [startY, 0]
    this.heading = heading
    for (let tick = 0; tick < LONGEST_CLIMB && stalled < LONGEST_STALL; tick++) {
      const jump = !hasWall && body.isAtLadder && velocity.y <= 0
      if (!body.step(heading, hasWall ? gauge.tilt : 0, jump)) return 'ended'
      if (walker.grounded && feet.y > startY + gauge.stepHeight) return 'arrived'
      if (walker.climbing && feet.y >= startY + height) return 'airborne'
      stalled = feet.y > highest + gauge.inch / 8 ? 0 : stalled + 1
      highest = Math.max(highest, feet.y)
      if (stalled > 0 && walker.climbing) return 'airborne'
    }
    return walker.grounded ? 'lost' : 'airborne'
  }

  /** It ends as soon as it is well clear of where it began. */
  struggle(seed: number): Halt {
    const { body } = this
    const { walker, gauge } = body
    const start = { ...walker.position }
    let state = seed
    const random = (): number => ((state = Math.imul(state, 1664525) + 1013904223) >>> 8) / 0x1000000
    let [tilt, jump] = [0, false]
    for (let tick = 0; tick < LONGEST_STRUGGLE; tick++) {
      if (tick === 0 || random() < 0.12) {
        this.heading = Math.floor(random() * FULL_TURN)
        tilt = random() < 0.8 ? gauge.tilt : Math.ceil(gauge.tilt / 3)
        jump = random() < 0.4
      }
      if (!body.step(this.heading, tilt, jump)) return 'ended'
      const isClear =
        walker.position.y > start.y + 2 * gauge.stepHeight ||
        distance(walker.position, start) > 10 * gauge.radius
      if (walker.grounded && isClear) break
    }
    return this.land()
  }

  /** Stands still until it is on the ground. */
  land(): Halt {
    const { body } = this
    for (let tick = 0; tick < LONGEST_FALL && !body.walker.grounded; tick++) {
      if (!body.step(this.heading, 0)) return 'ended'
    }
    return body.walker.grounded ? 'arrived' : 'lost'
  }

  faceWall(normal: number): void {
    this.wallX = xOf(normal)
    this.wallZ = zOf(normal)
  }

  /** Of the walls that the last step touched, takes the one that most opposes this direction. */
  private feelWall(x: number, z: number): boolean {
    const { contacts } = this.body.walker
    let least = Infinity
    for (let n = 0; n < contacts.length; n++) {
      const { kind, normal, object } = contacts[n]
      const size = kind === 'floor' ? 0 : lengthOf(normal.x, normal.z)
      if (size < 0.02 || (normal.x * x + normal.z * z) / size >= least) continue
      least = (normal.x * x + normal.z * z) / size
      this.wallX = normal.x / size
      this.wallZ = normal.z / size
      this.wallObject = object
    }
    return least < Infinity
  }

  private noteDip({ x, y, z }: Vec3): void {
    this.dipTick = this.body.ticks
    this.dip.x = x
    this.dip.y = y
    this.dip.z = z
  }
}
