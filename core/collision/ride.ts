import { Point } from '../geometry/point.ts'
import { isNegligible, type Body } from './body.ts'
import type { Parts } from './parts.ts'
import { Region } from './region.ts'
import { RigidPose } from './rigid-pose.ts'
import { slide } from './slide.ts'
import type { MovingPart } from './solid.ts'
import { SKIN } from './tolerances.ts'

/** A solid as one walker last saw it. */
class Sighting {
  readonly pose = new RigidPose()
  readonly region = new Region()
}

const origin = new Point()
const present = new Point()
const carried = new Point()
const move = new Point()
const reach = new Region()

/** Follows the world's solids for one walker, and has them carry and push it. */
export class Rider {
  /** How far the solid underfoot carried the body in the last ride that it did. Whoever reads it clears it. */
  readonly carry = new Point()

  private readonly parts: Parts
  private readonly body: Body
  private readonly sightings: Sighting[] = []
  /** Readings of the world's clock: when the cache was last told of changes, and when motion was last felt. */
  private noticedAt = -1
  private feltAt = -1
  /** The places of the solids that have changed since then, in rising order. */
  private readonly changed: number[] = []
  private changes = 0

  constructor(parts: Parts, body: Body) {
    this.parts = parts
    this.body = body
    this.notice()
    this.forgetMotion()
  }

  /** Brings the body's cache up to date. */
  notice(): void {
    const { solids, clock } = this.parts
    if (this.noticedAt === clock.now) return
    this.changes = 0
    for (let n = 0; n < solids.length; n++) {
      const solid = solids[n]
      if (solid.changedAt <= this.feltAt) continue
      this.changed[this.changes++] = n
      if (solid.changedAt <= this.noticedAt) continue
      if (n === this.sightings.length) this.sightings.push(new Sighting())
      const { region } = this.sightings[n]
      this.body.near.noteChange(region)
      this.body.near.noteChange(solid.region)
      region.min.copy(solid.region.min)
      region.max.copy(solid.region.max)
    }
    this.noticedAt = clock.now
  }

  /** Applies the motion of solids since the last step. True if it moved the body. */
  ride(): boolean {
    const { body, parts } = this
    if (this.feltAt === parts.clock.now) return false
    this.notice()
    origin.copy(body.feet)
    const { solids } = parts
    const underfoot = parts.solidOf(body.ground)
    let moved = false
    if (underfoot && this.trace(solids.indexOf(underfoot))) {
      body.footing += carried.y - origin.y
      this.shove(underfoot, carried)
      this.carry.setDifference(body.feet, origin)
      moved = true
    }
    for (let change = 0; change < this.changes; change++) {
      const n = this.changed[change]
      if (solids[n] !== underfoot && this.trace(n) && this.push(solids[n])) moved = true
    }
    this.forgetMotion()
    return moved
  }

  private forgetMotion(): void {
    const { solids, clock } = this.parts
    for (let change = 0; change < this.changes; change++) {
      const n = this.changed[change]
      this.sightings[n].pose.copy(solids[n].pose)
    }
    this.feltAt = clock.now
  }

  /** Whether the solid has moved. If so, `carried` is where the feet would be had they moved with it. */
  private trace(index: number): boolean {
    const solid = this.parts.solids[index]
    if (solid.movedAt <= this.feltAt || solid.movedAt < solid.placedAt || !solid.enabled) return false
    const from = solid.placedAt > this.feltAt ? solid.placedPose : this.sightings[index].pose
    // Following the centre of the lower cap keeps its distance from a floor that tilts.
    carried.copy(origin)
    carried.y += this.body.build.radius
    from.toLocal(carried)
    solid.pose.toWorld(carried)
    carried.y -= this.body.build.radius
    return true
  }

  /** As the solid sees it, the body comes from `carried`. Sweeping that way, no solid is too fast or too thin. */
  private push(solid: MovingPart): boolean {
    const { body } = this
    const { feet, near, build } = body
    const width = build.radius + SKIN
    reach.min.x = Math.min(feet.x, carried.x) - width
    reach.min.y = Math.min(feet.y, carried.y) - SKIN
    reach.min.z = Math.min(feet.z, carried.z) - width
    reach.max.x = Math.max(feet.x, carried.x) + width
    reach.max.y = Math.max(feet.y, carried.y) + build.height + SKIN
    reach.max.z = Math.max(feet.z, carried.z) + width
    if (!solid.region.meets(reach)) return false

    present.copy(feet)
    move.setDifference(present, carried)
    if (isNegligible(move)) return false
    feet.copy(carried)
    near.only = solid
    const struck = slide(body, move)
    near.only = undefined
    carried.copy(feet)
    feet.copy(present)
    if (struck) this.shove(solid, carried)
    return struck
  }

  /** Moves the body towards the target as far as everything but the solid allows. */
  private shove(solid: MovingPart, target: Point): void {
    const { body } = this
    move.setDifference(target, body.feet)
    body.near.except = solid
    slide(body, move)
    body.near.except = undefined
  }
}
