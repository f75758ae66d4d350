import { Point } from '../geometry/point.ts'
import { Sweep } from '../geometry/sweep.ts'
import type { Body } from './body.ts'
import { FEELER, SKIN, STEP_GRACE, TREAD } from './tolerances.ts'

const feeler = new Sweep()
feeler.radius = FEELER
const foot = new Sweep()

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
  const { near, build, feet } = body
  const { point, normal, onEdge, edgeRise } = body.sweep.hit
  const limit = body.footing + build.stepHeight + STEP_GRACE
  const level = Math.sqrt(normal.x * normal.x + normal.z * normal.z)
  if (point.y > limit || level === 0 || build.stepHeight === 0) return false

  // Feel forwards at the step height, to just past where a slope like this would reach it.
  const onRim = onEdge && edgeRise <= 1 - build.floorY * build.floorY
  const beyond = (TREAD + (onRim ? 0 : ((limit - point.y) * Math.max(normal.y, 0)) / level)) / level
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
  if (near.cast(feeler) && !isOnWalkableFace(body)) return false

  move.clear()
  move.y = point.y - limit - 2 * TREAD
  const found = near.cast(feeler)
  if (found && isOnWalkableFace(body)) {
    stepTop.copy(feeler.hit.point)
    stepTop.y = Math.max(stepTop.y, point.y)
    return true
  }
  stepTop.copy(point)
  // A rim with more steep face above it may be only a fold in a cliff.
  if (onRim && normal.y >= -FEELER && !(found && feeler.hit.point.y > point.y + FEELER)) return true

  // A pipe or a ridge has no tread to find, but the whole foot can pass over it.
  foot.radius = build.radius
  foot.start.copy(feet)
  foot.start.y = limit + build.radius
  foot.move.x = start.x - normal.x * room - feet.x
  foot.move.z = start.z - normal.z * room - feet.z
  return !near.cast(foot)
}

/** On a ramp that rises to what was hit, a step is measured from the ramp's top, and not from under the walker. */
function raiseFooting(body: Body): void {
  const { near, build, groundNormal } = body
  const { point, normal } = body.sweep.hit
  if (!body.isFloor(groundNormal) || groundNormal.x * normal.x + groundNormal.z * normal.z < TREAD) return
  const rise = (build.radius * Math.sqrt(1 - groundNormal.y * groundNormal.y)) / groundNormal.y
  feeler.start.x = point.x + normal.x * TREAD
  feeler.start.y = body.footing + rise
  feeler.start.z = point.z + normal.z * TREAD
  feeler.move.clear()
  feeler.move.y = -rise
  if (!near.cast(feeler)) return
  // Only the same slope counts: anything else is a step of its own.
  const { x, y, z } = near.hitFace.normal
  if (Math.abs(x * groundNormal.x + y * groundNormal.y + z * groundNormal.z) < 1 - FEELER) return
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
