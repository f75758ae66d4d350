import { Face } from '../geometry/face.ts'
import type { Nearest } from '../geometry/nearest.ts'
import { Point } from '../geometry/point.ts'
import { Sweep } from '../geometry/sweep.ts'
import { ContactList } from './contacts.ts'
import { Neighbourhood } from './neighbourhood.ts'
import type { Part } from './part.ts'
import type { Parts } from './parts.ts'
import type { Build } from './settings.ts'
import { SKIN, SLACK, SQUEEZED_SLACK, STEP_GRACE, STILL } from './tolerances.ts'

/** The least `y` of the normal of level ground. */
const LEVEL = 0.999999

/** A walker's capsule in its world. It moves only by sweeping, and knows nothing of walking. */
export class Body {
  readonly feet = new Point()
  /** Whether it is somewhere too tight for its skin. */
  squeezed = false
  /** The triangle that it stands on, or -1. */
  ground = -1
  readonly groundNormal = new Point()
  /** The height of the last gentle ground that it stood on, from which steps are measured. */
  footing = 0
  crouching = false

  readonly build: Build
  readonly near: Neighbourhood
  readonly contacts: ContactList
  /** Holds the hit after `advance`. */
  readonly sweep = new Sweep()

  private readonly fixed: Part
  private readonly groundFace = new Face()
  private groundFaceNumber = -1

  constructor(parts: Parts, build: Build) {
    this.build = build
    this.fixed = parts.fixed
    this.near = new Neighbourhood(parts)
    this.contacts = new ContactList(parts)
    this.setCrouching(false)
  }

  /** The head moves and the feet stay, so crouching in the air gains no height. */
  setCrouching(crouching: boolean): void {
    const { radius, height, crouchHeight } = this.build
    this.crouching = crouching
    this.sweep.axis.y = (crouching ? crouchHeight : height) - 2 * radius
  }

  standIfThereIsRoom(): void {
    this.setCrouching(false)
    this.aim(this.feet)
    this.sweep.radius -= STILL
    if (this.near.overlaps(this.sweep)) this.setCrouching(true)
  }

  /** Makes as much of the move as is free, and leaves the rest in `move`. True if something was hit. */
  advance(move: Point): boolean {
    const { feet, sweep } = this
    const slack = this.squeezed ? SQUEEZED_SLACK : SLACK
    this.aim(feet)
    sweep.move.copy(move)
    if (!this.near.cast(sweep)) {
      feet.add(move)
      move.clear()
      return false
    }
    const { normal } = sweep.hit
    const closing = -(normal.x * move.x + normal.y * move.y + normal.z * move.z)
    const share = sweep.time - slack / closing
    if (share * closing > STILL) {
      feet.x += move.x * share
      feet.y += move.y * share
      feet.z += move.z * share
      move.x *= 1 - share
      move.y *= 1 - share
      move.z *= 1 - share
    }
    return true
  }

  /** Makes `sweep` the capsule at rest with its feet there, as wide as the distance at which it hits. */
  aim(feet: Point): void {
    const { sweep } = this
    const { radius } = this.build
    sweep.start.copy(feet)
    sweep.start.y += radius
    sweep.move.clear()
    sweep.radius = this.squeezed ? radius - SQUEEZED_SLACK : radius + SKIN - SLACK
  }

  isFloor(normal: Point): boolean {
    return normal.y >= this.build.floorY
  }

  /** From level ground a round foot could roll on to a low kerb, but not if that is over the step limit. */
  hasHitFloor(): boolean {
    const { normal, point, onEdge } = this.sweep.hit
    if (!this.isFloor(normal)) return false
    if (!onEdge || this.groundNormal.y < LEVEL) return true
    return point.y <= Math.max(this.footing, this.feet.y - SKIN) + this.build.stepHeight + STEP_GRACE + SLACK
  }

  isCeiling(normal: Point): boolean {
    return -normal.y >= this.build.floorY
  }

  report(hit: Nearest, triangle: number): void {
    const { normal } = hit
    this.contacts.add(
      hit,
      triangle,
      this.isFloor(normal) ? 'floor' : this.isCeiling(normal) ? 'ceiling' : 'wall',
    )
  }

  reportHit(): void {
    this.report(this.sweep.hit, this.sweep.triangle)
  }

  standOnHit(): void {
    const { hit, triangle } = this.sweep
    this.ground = triangle
    this.groundNormal.copy(hit.normal)
    if (this.isFloor(hit.normal)) this.footing = hit.point.y
    this.contacts.add(hit, triangle, 'floor')
  }

  /** Whether it still rests on the face of the static triangle that it stood on, which spares a sweep down. */
  staysOnGround(): boolean {
    const { ground, groundFace, sweep, fixed } = this
    if (ground < 0 || ground >= fixed.count || this.squeezed) return false
    if (ground !== this.groundFaceNumber) fixed.readFace(ground, groundFace)
    this.groundFaceNumber = ground
    this.aim(this.feet)
    if (!groundFace.covers(sweep.start)) return false
    sweep.hit.measure(groundFace, sweep.start, sweep.axis)
    if (sweep.hit.distance > this.build.radius + SKIN + STILL || !this.isFloor(sweep.hit.normal)) return false
    sweep.triangle = ground
    this.standOnHit()
    return true
  }

  leaveGround(): void {
    this.ground = -1
    this.groundNormal.clear()
    this.footing = 0
  }
}

export function isNegligible({ x, y, z }: Point): boolean {
  return x * x + y * y + z * z < STILL * STILL
}
