import { Point } from '../geometry/point.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import { Body } from './body.ts'
import { climb } from './climb.ts'
import type { Contact } from './contacts.ts'
import { fly, settle, walk } from './gait.ts'
import type { Parts } from './parts.ts'
import { pushOut } from './push-out.ts'
import { LARGEST, refuse, requireNotNegative, requireNumber, requireVector } from '../geometry/refuse.ts'
import { Rider } from './ride.ts'
import { buildOf, type WalkerSettings } from './settings.ts'
import { slide } from './slide.ts'
import { MOST_STRIDES, OVERLAP, STILL, STRIDE } from './tolerances.ts'
import { partsOf, type World } from './world.ts'

export interface WalkerInput {
  /** The wanted velocity in m/s, also in the air. */
  x: number
  z: number
  /** Jumps if on the ground. */
  jump?: boolean
  /** Crouches, given a `crouchHeight`. Without this, the walker stands as soon as there is room. */
  crouch?: boolean
  /** While it is at a ladder: the speeds in m/s at which walking at a wall climbs it, and at which it slides down. */
  ladder?: { up: number; down: number }
}

/** An upright capsule that walks. Its vectors and contacts are overwritten by the next step: copy what you keep. */
export interface Walker {
  /** Of the feet. */
  readonly position: Readonly<Vec3>
  /** In m/s: what the last step achieved, apart from being carried or pushed. `y` is 0 on the ground. */
  readonly velocity: Readonly<Vec3>
  readonly grounded: boolean
  readonly crouching: boolean
  /** Whether a ladder held it in the last step, going up or down. It can jump from there. */
  readonly climbing: boolean
  /** Zero in the air. */
  readonly groundNormal: Readonly<Vec3>
  /** -1 in the air. */
  readonly groundTriangle: number
  /** -1 in the air. */
  readonly groundObject: number
  /** Whether the ground is one of the world's solids. */
  readonly onSolid: boolean
  /** Of the last step. */
  readonly contacts: readonly Contact[]
  /** The normal of the last wall that the last step touched, if any. */
  readonly wallNormal: Readonly<Vec3> | undefined
  /** Push-out failed in the last step, which left the walker where it was. */
  readonly stuck: boolean

  /** Puts the feet there, at rest. The next step pushes it out of any overlap and finds the ground. */
  teleport(x: number, y: number, z: number): void
  step(input: WalkerInput, seconds: number): void
  /** Moves by this much, sliding along what it meets, without gravity or steps: for a flying camera. */
  glide(by: Vec3): void
  /** Whether the standing capsule would be free of overlap with its feet there. The walker stays as it is. */
  fits(x: number, y: number, z: number): boolean
  /** Writes `WALKER_STATE_SIZE` numbers. */
  saveState(into: Float64Array, offset?: number): void
  /** It then goes on exactly as the saved walker did. Contacts are not part of the state. */
  restoreState(from: Float64Array, offset?: number): void
}

export function createWalker(world: World, settings: WalkerSettings): Walker {
  return new SweptWalker(partsOf(world), settings)
}

// Places in a saved state.
const FEET = 0
const VELOCITY = 3
/** In the air, where there is no normal, this holds the drift. */
const GROUND_NORMAL = 6
const GROUND = 9
const FOOTING = 10
const FLAGS = 11
export const WALKER_STATE_SIZE = 12

/** Fits a saved state to a world whose triangles have these new numbers. False if its ground has none. */
export function renumberGround(states: Float64Array, offset: number, triangles: Int32Array): boolean {
  return (states[offset + GROUND] = triangles[states[offset + GROUND]] ?? -1) >= 0
}

/** Has the next step take it that the solid underfoot has just carried the walker this far, although it stands still. */
export function pretendCarry(walker: Walker, by: Vec3): void {
  if (walker instanceof SweptWalker) walker.rider.carry.copy(by)
}

const UNSETTLED = 1
const SQUEEZED = 2
const STUCK = 4
const CROUCHING = 8
const CLIMBING = 16

const start = new Point()
const move = new Point()
const place = new Point()

class SweptWalker implements Walker {
  readonly position: Point
  readonly velocity = new Point()
  readonly groundNormal: Point
  stuck = false
  climbing = false

  private readonly parts: Parts
  private readonly body: Body
  readonly rider: Rider
  /** Whether it got here other than by sweeping, and so may overlap anything. */
  private unsettled = true
  /** In the air: the level velocity of the solid that it left, in m/s. */
  private readonly drift = new Point()
  /** The length of the step under way. */
  private seconds = 0

  constructor(parts: Parts, settings: WalkerSettings) {
    this.parts = parts
    this.body = new Body(parts, buildOf(settings))
    this.rider = new Rider(parts, this.body)
    this.position = this.body.feet
    this.groundNormal = this.body.groundNormal
  }

  get grounded(): boolean {
    return this.body.ground >= 0
  }

  get crouching(): boolean {
    return this.body.crouching
  }

  get groundTriangle(): number {
    return this.body.ground
  }

  get groundObject(): number {
    return this.grounded ? this.parts.objectOf(this.body.ground) : -1
  }

  get onSolid(): boolean {
    return this.body.ground >= this.parts.fixed.count
  }

  get contacts(): readonly Contact[] {
    return this.body.contacts.list
  }

  get wallNormal(): Vec3 | undefined {
    return this.body.contacts.lastWall()?.normal
  }

  teleport(x: number, y: number, z: number): void {
    setPlace(x, y, z)
    this.position.copy(place)
    this.letGo()
    this.body.setCrouching(false)
    this.body.contacts.count = 0
    this.body.squeezed = this.stuck = false
    this.unsettled = true
  }

  step(input: WalkerInput, seconds: number): void {
    if (!(Math.abs(input.x) + Math.abs(input.z) + seconds <= LARGEST && seconds >= 0)) {
      requireNumber('input.x', input.x)
      requireNumber('input.z', input.z)
      requireNotNegative('seconds', seconds)
    }
    if (input.ladder) {
      requireNotNegative('input.ladder.up', input.ladder.up)
      requireNotNegative('input.ladder.down', input.ladder.down)
    }
    if (seconds === 0) return
    this.seconds = seconds
    this.takeStep(input)
  }

  glide(by: Vec3): void {
    requireVector('by', by)
    if (!this.takePosture(this.body.crouching)) return
    this.letGo()
    move.copy(by)
    slide(this.body, move)
  }

  fits(x: number, y: number, z: number): boolean {
    const { body } = this
    setPlace(x, y, z)
    this.rider.notice()
    const { crouching } = body
    body.setCrouching(false)
    body.aim(place)
    body.sweep.radius = body.build.radius - OVERLAP
    const isFree = !body.near.overlaps(body.sweep)
    body.setCrouching(crouching)
    return isFree
  }

  saveState(into: Float64Array, offset = 0): void {
    const { body } = this
    requireRoom(into, offset)
    body.feet.write(into, offset + FEET)
    this.velocity.write(into, offset + VELOCITY)
    const normalOrDrift = this.grounded ? body.groundNormal : this.drift
    normalOrDrift.write(into, offset + GROUND_NORMAL)
    into[offset + GROUND] = body.ground
    into[offset + FOOTING] = body.footing
    into[offset + FLAGS] =
      (this.unsettled ? UNSETTLED : 0) |
      (body.squeezed ? SQUEEZED : 0) |
      (this.stuck ? STUCK : 0) |
      (body.crouching ? CROUCHING : 0) |
      (this.climbing ? CLIMBING : 0)
  }

  restoreState(from: Float64Array, offset = 0): void {
    const { body } = this
    requireRoom(from, offset)
    for (let at = offset; at < offset + WALKER_STATE_SIZE; at++) {
      if (from[at] - from[at] !== 0) refuse(`state[${at}]`, 'a finite number', from[at])
    }
    body.feet.read(from, offset + FEET)
    this.velocity.read(from, offset + VELOCITY)
    body.ground = from[offset + GROUND] | 0
    body.groundNormal.clear()
    this.drift.clear()
    const normalOrDrift = this.grounded ? body.groundNormal : this.drift
    normalOrDrift.read(from, offset + GROUND_NORMAL)
    body.footing = from[offset + FOOTING]
    const flags = from[offset + FLAGS]
    this.unsettled = (flags & UNSETTLED) !== 0
    body.squeezed = (flags & SQUEEZED) !== 0
    this.stuck = (flags & STUCK) !== 0
    this.climbing = (flags & CLIMBING) !== 0
    body.setCrouching((flags & CROUCHING) !== 0 && body.build.crouchHeight > 0)
    body.contacts.count = 0
  }

  private takeStep(input: WalkerInput): void {
    const { body, velocity, seconds } = this
    const { feet, build } = body
    if (!(build.crouchHeight > 0 ? this.takePosture(input.crouch === true) : this.comeFree())) return
    // A climb gives no momentum, or the walker would hop at the top.
    if (this.climbing && velocity.y > 0) velocity.y = 0
    const jumps = input.jump === true && (body.ground >= 0 || this.climbing) && build.jumpSpeed > 0
    if (jumps) {
      body.leaveGround()
      velocity.y = build.jumpSpeed
    }
    start.copy(feet)
    this.climbing = false
    if (input.ladder && velocity.y <= 0) this.useLadder(input, input.ladder)
    else this.travel(input)
    velocity.x = (feet.x - start.x) / seconds
    velocity.z = (feet.z - start.z) / seconds
    if (!build.keepsPlatformSpeed) return
    this.keepPlatformSpeed(jumps)
    this.rider.carry.clear()
  }

  private useLadder(input: WalkerInput, { up, down }: NonNullable<WalkerInput['ladder']>): void {
    const { body, velocity, seconds } = this
    this.drift.clear()
    move.x = input.x * seconds
    move.y = up * seconds
    move.z = input.z * seconds
    if (climb(body, move)) velocity.y = body.ground >= 0 ? 0 : (body.feet.y - start.y) / seconds
    else {
      velocity.y = Math.max(velocity.y, Math.min(0, body.build.gravity * seconds - down))
      this.travel(input)
    }
    this.climbing = body.ground < 0
  }

  /** Walks or flies, in strides. */
  private travel(input: WalkerInput): void {
    const { body, velocity, drift, seconds } = this
    const { feet, build } = body
    const distance = Math.sqrt(input.x * input.x + input.z * input.z) * seconds
    const strides = Math.max(1, Math.min(MOST_STRIDES, Math.ceil(distance / (STRIDE * build.radius))))
    const interval = seconds / strides
    for (let n = 0; n < strides; n++) {
      move.x = input.x * interval
      move.z = input.z * interval
      if (body.ground >= 0) {
        move.y = 0
        walk(body, move)
      } else {
        move.x += drift.x * interval
        move.z += drift.z * interval
        // The mean of the speeds before and after makes the arc exact at any rate of steps.
        move.y = (velocity.y - (build.gravity * interval) / 2) * interval
        const { y: height } = feet
        const rate = velocity.y - build.gravity * interval
        if (fly(body, move)) velocity.y = 0
        else if (velocity.y >= 0 || feet.y <= height + move.y + STILL) velocity.y = rate
        // Slowed by a slope, it gains only the speed of the height that it lost.
        else
          velocity.y = -Math.sqrt(velocity.y * velocity.y + 2 * build.gravity * Math.max(0, height - feet.y))
      }
    }
  }

  /** The drift begins with the next step, since the solid has already carried the body through this one. */
  private keepPlatformSpeed(jumped: boolean): void {
    const { body, drift, seconds } = this
    const { carry } = this.rider
    if (body.ground >= 0 || this.climbing) return drift.clear()
    drift.x += carry.x / seconds
    drift.z += carry.z / seconds
    if (jumped && this.velocity.y > 0) this.velocity.y += carry.y / seconds
    // The wall of a solid may be that of the lift, which moves along.
    const wall = body.contacts.lastWall()
    if (!wall || wall.triangle >= this.parts.fixed.count) return
    const { x, z } = wall.normal
    const into = Math.min(0, drift.x * x + drift.z * z) / (x * x + z * z)
    drift.x -= x * into
    drift.z -= z * into
  }

  /** Leaves it in the air, at rest. */
  private letGo(): void {
    this.body.leaveGround()
    this.velocity.clear()
    this.drift.clear()
    this.rider.carry.clear()
    this.climbing = false
  }

  /** Takes the wanted posture, free of overlap. False if it is stuck. */
  private takePosture(crouch: boolean): boolean {
    const { body } = this
    // One that was put somewhere low begins crouching, and is not pushed out of it.
    if (crouch || this.unsettled) body.setCrouching(body.build.crouchHeight > 0)
    if (!this.comeFree()) return false
    if (!crouch && body.crouching) body.standIfThereIsRoom()
    return true
  }

  /** Lets solids carry and push the body, then ends any overlap. False if it is stuck. */
  private comeFree(): boolean {
    const { body } = this
    body.contacts.count = 0
    const shoved = this.rider.ride()
    if (!shoved && !this.unsettled && !body.squeezed && !this.overlapsSolid()) return true

    this.stuck = !pushOut(body)
    if (this.stuck) {
      this.letGo()
    } else if (this.unsettled && body.ground < 0) {
      settle(body)
    }
    this.unsettled = this.stuck
    return !this.stuck
  }

  private overlapsSolid(): boolean {
    const { body } = this
    if (this.parts.solids.length === 0) return false
    body.aim(body.feet)
    body.sweep.radius -= STILL
    return body.near.overlaps(body.sweep, undefined, true)
  }
}

function setPlace(x: number, y: number, z: number): void {
  place.x = x
  place.y = y
  place.z = z
  requireVector('position', place)
}

function requireRoom(state: Float64Array, offset: number): void {
  if (offset >>> 0 !== offset || offset + WALKER_STATE_SIZE > state.length) {
    refuse('offset', `a place with room for ${WALKER_STATE_SIZE} numbers in ${state.length}`, offset)
  }
}
