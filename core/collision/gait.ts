import { Point } from '../geometry/point.ts'
import { isNegligible, type Body } from './body.ts'
import { slideUpright } from './slide.ts'
import { findStep, hasFloorBelow, stepTop } from './steps.ts'
import { stride } from './stride.ts'
import { SKIN, STEP_GRACE, STILL } from './tolerances.ts'

/** How the body stood before a move. */
class Stance {
  readonly feet = new Point()
  readonly groundNormal = new Point()
  ground = -1
  footing = 0

  remember(body: Body): void {
    this.feet.copy(body.feet)
    this.groundNormal.copy(body.groundNormal)
    this.ground = body.ground
    this.footing = body.footing
  }

  resume(body: Body): void {
    body.feet.copy(this.feet)
    body.groundNormal.copy(this.groundNormal)
    body.ground = this.ground
    body.footing = this.footing
  }
}

const stance = new Stance()
const aloft = new Point()
const move = new Point()
const level = new Point()

/** Makes a level move on the ground, climbing steps and following the ground down. It may end in the air. */
export function walk(body: Body, by: Point): void {
  const { contacts } = body
  const reported = contacts.count
  stance.remember(body)
  if (stride(body, by, true)) {
    const limit = body.footing + body.build.stepHeight + STEP_GRACE
    const { hit } = body.sweep
    if (keepToGround(body, by) && !(hit.onEdge && hit.point.y > limit) && !hasLostWay(body, by)) return
    // There was nowhere to stand up there, so the step is a wall after all.
    stance.resume(body)
    contacts.count = reported
    stride(body, by, false)
  }
  const met = contacts.count
  let grounded = keepToGround(body, by)
  if (grounded && hasLostWay(body, by)) {
    // Slipping back and walking on again would be a tremble, so it stays where it was.
    stance.resume(body)
    contacts.count = met
    grounded = keepToGround(body, by)
  }
  if (!grounded) body.leaveGround()
}

function hasLostWay({ feet }: Body, by: Point): boolean {
  return (feet.x - stance.feet.x) * by.x + (feet.z - stance.feet.z) * by.z < -STILL * STILL
}

/** Lowers the body on to ground within a step below. If there is none, it stays where it was. */
function keepToGround(body: Body, by: Point): boolean {
  if (body.staysOnGround()) return true
  const { feet, build, contacts } = body
  const reported = contacts.count
  const risen = Math.max(0, feet.y - stance.feet.y)
  const downhill =
    Math.min(Math.sqrt(by.x * by.x + by.z * by.z) * build.steepestRise, build.height) + 2 * SKIN
  aloft.copy(feet)
  move.clear()
  move.y = -risen - Math.max(build.stepHeight + 2 * SKIN, downhill)
  if (lower(body, move)) {
    if (body.hasHitFloor() || isOnStep(body)) {
      body.standOnHit()
      return true
    }
    // A steep face is in the way, but there may be a floor or a groove just below.
    move.y = feet.y - aloft.y < -risen - downhill ? 0 : -downhill
    if (move.y < 0 && slideUpright(body, move)) return true
  }
  feet.copy(aloft)
  contacts.count = reported
  return false
}

/** As `advance`, but trying a little of the way first: ground is mostly near, and a short sweep meets few triangles. */
function lower(body: Body, by: Point): boolean {
  const whole = by.y
  by.y = -2 * SKIN
  if (body.advance(by)) return true
  body.feet.copy(aloft)
  by.y = whole
  return body.advance(by)
}

/** A steep contact bears the walker on its way up or down a step, but not over the brink of a drop. */
function isOnStep(body: Body): boolean {
  return findStep(body) && (stepTop.y > body.footing + SKIN || hasFloorBelow(body))
}

/** Makes a move through the air. True if its rise or fall was stopped. */
export function fly(body: Body, by: Point): boolean {
  move.copy(by)
  if (!body.advance(move)) return false
  // Apart, the two halves cannot feed each other: running gives no lift, and no grip on a wall.
  level.copy(move)
  level.y = move.x = move.z = 0
  if (!isNegligible(level)) stride(body, level, false)
  return move.y !== 0 && slideUpright(body, move)
}

/** Stands the body on ground that it all but touches, so that it can walk and jump at once. */
export function settle(body: Body): void {
  aloft.copy(body.feet)
  move.clear()
  move.y = -2 * SKIN
  if (!slideUpright(body, move)) body.feet.copy(aloft)
}
