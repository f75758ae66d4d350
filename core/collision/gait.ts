import { Point } from '../geometry/point.ts'
import { isNegligible, type Body } from './body.ts'
import { slideUpright } from './slide.ts'
import { findStep, hasFloorBelow, stepTop } from './steps.ts'
import { stride } from './stride.ts'
import { SKIN, STEP_GRACE } from './tolerances.ts'

const start = new Point()
const aloft = new Point()
const move = new Point()
const level = new Point()
const groundNormal = new Point()

/** Makes a level move on the ground, climbing steps and following the ground down. It may end in the air. */
export function walk(body: Body, by: Point): void {
  const { feet, contacts, ground, footing } = body
  const reported = contacts.count
  start.copy(feet)
  groundNormal.copy(body.groundNormal)
  if (stride(body, by, true)) {
    if (keepToGround(body, by) && !isOverLimit(body, footing)) return
    // There was nowhere to stand up there, so the step is a wall after all.
    feet.copy(start)
    contacts.count = reported
    body.ground = ground
    body.footing = footing
    body.groundNormal.copy(groundNormal)
    stride(body, by, false)
  }
  if (!keepToGround(body, by)) body.leaveGround()
}

function isOverLimit({ sweep: { hit }, build }: Body, footing: number): boolean {
  return hit.onEdge && hit.point.y > footing + build.stepHeight + STEP_GRACE
}

/** Lowers the body on to ground within a step below. If there is none, it stays where it was. */
function keepToGround(body: Body, by: Point): boolean {
  if (body.staysOnGround()) return true
  const { feet, build, contacts } = body
  const reported = contacts.count
  const risen = Math.max(0, feet.y - start.y)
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
