import { Point } from '../geometry/point.ts'
import { Sweep } from '../geometry/sweep.ts'
import type { Body } from './body.ts'
import { FEELER, SKIN, STEP_GRACE, TREAD } from './tolerances.ts'

/** A slope whose sine is under this adds nothing worth feeling for. */
const FLAT = 0.01
/** The cosine between normals that are of one ramp: 2°. */
const SAME_SLOPE = 0.9995

const feeler = new Sweep()
feeler.radius = FEELER
const foot = new Sweep()
/** How far forwards the feeler went. */
const furthest = new Point()

/** Where `findStep` found the top of the step. */
export const stepTop = new Point()

/** As `findStep`, for something that was walked into. */
export function findStepAhead(body: Body): boolean {
  raiseFooting(body)
  return findStep(body)
}

/**
 * Whether the steep thing that the body just hit is a step: it ends within the step height, and there
 * is room to get on to it or over it.
 */
export function findStep(body: Body): boolean {
  if (!isClearAtStepHeight(body)) return false
  const { point, normal } = body.sweep.hit
  feeler.move.clear()
  feeler.move.y = point.y - feeler.start.y - 2 * TREAD
  const found = body.near.cast(feeler)
  const topped = found && isOnWalkableFace(body)
  stepTop.copy(point)
  if (topped) stepTop.y = Math.max(point.y, feeler.hit.point.y)
  // A rim with more steep face above it may be only a fold in a cliff.
  const goesOnUp = found && feeler.hit.point.y > point.y + FEELER
  return topped || (hasHitRim(body) && normal.y >= -FEELER && !goesOnUp) || footPassesOver(body)
}

/** Feels forwards to just past where a slope like the one hit would reach the step height, and leaves the feeler there. */
function isClearAtStepHeight(body: Body): boolean {
  const { near, build, feet } = body
  const { point, normal } = body.sweep.hit
  const limit = body.footing + build.stepHeight + STEP_GRACE
  const level = Math.sqrt(normal.x * normal.x + normal.z * normal.z)
  if (point.y > limit || level === 0 || build.stepHeight === 0) return false

  const run = hasHitRim(body) ? 0 : ((limit - point.y) * Math.max(normal.y, 0)) / level
  const beyond = (TREAD + run) / level
  const { start, move } = feeler
  start.x = feet.x
  start.y = limit + FEELER
  start.z = feet.z
  move.x = point.x - normal.x * beyond - feet.x
  move.y = 0
  move.z = point.z - normal.z * beyond - feet.z
  if (near.cast(feeler)) return false

  // A plinth along a wall leaves the round foot no room to get on top of it.
  const room = (build.radius * (1 - build.floorY * build.steepestRise)) / level
  start.add(move)
  move.x = -normal.x * room
  move.z = -normal.z * room
  furthest.copy(start)
  furthest.add(move)
  return !near.cast(feeler) || isOnWalkableFace(body)
}

/** Whether the hit is on an edge that is level enough to walk along. */
function hasHitRim({ sweep: { hit }, build }: Body): boolean {
  return hit.onEdge && hit.edgeRise <= 1 - build.floorY * build.floorY
}

/** A pipe or a ridge has no tread to find, but the whole foot can pass over it. */
function footPassesOver({ near, build, feet }: Body): boolean {
  foot.radius = build.radius
  foot.start.copy(feet)
  foot.start.y = furthest.y + build.radius
  foot.move.x = furthest.x - feet.x
  foot.move.z = furthest.z - feet.z
  return !near.cast(foot)
}

/** On a ramp that rises to what was hit, a step is measured from the ramp's top, and not from under the walker. */
function raiseFooting(body: Body): void {
  const { near, build, groundNormal } = body
  const { point, normal } = body.sweep.hit
  if (!body.isFloor(groundNormal) || groundNormal.x * normal.x + groundNormal.z * normal.z < FLAT) return
  const rise = (build.radius * Math.sqrt(1 - groundNormal.y * groundNormal.y)) / groundNormal.y
  feeler.start.x = point.x + normal.x * TREAD
  feeler.start.y = body.footing + rise
  feeler.start.z = point.z + normal.z * TREAD
  feeler.move.clear()
  feeler.move.y = -rise
  if (!near.cast(feeler)) return
  // Only the same slope counts: anything else is a step of its own.
  const { x, y, z } = near.hitFace.normal
  if (Math.abs(x * groundNormal.x + y * groundNormal.y + z * groundNormal.z) < SAME_SLOPE) return
  body.footing = Math.max(body.footing, feeler.hit.point.y + (TREAD * rise) / build.radius)
}

/** Whether there is walkable ground within a step below the feet, or below the edge just hit. */
export function hasFloorBelow(body: Body): boolean {
  const { near, build, feet } = body
  const { point } = body.sweep.hit
  feeler.start.copy(feet)
  feeler.move.clear()
  feeler.move.y = -build.stepHeight - SKIN
  if (near.cast(feeler) && isOnWalkableFace(body)) return true
  // On steep stairs, the feet are already past the next tread.
  feeler.start.x = point.x + (feet.x - point.x) / 3
  feeler.start.y = point.y - TREAD
  feeler.start.z = point.z + (feet.z - point.z) / 3
  feeler.move.y += TREAD
  return near.cast(feeler) && isOnWalkableFace(body)
}

function isOnWalkableFace({ near, build }: Body): boolean {
  return Math.abs(near.hitFace.normal.y) >= build.floorY
}
