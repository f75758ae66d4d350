import { Point } from '../geometry/point.ts'
import { Sweep } from '../geometry/sweep.ts'
import type { Body } from './body.ts'
import { FEELER, SKIN, STEP_GRACE, TREAD } from './tolerances.ts'

const feeler = new Sweep()
feeler.radius = FEELER

/** Where `findStep` found the top of the step. */
export const stepTop = new Point()

/**
 * Whether the steep thing that the body just hit is a step: it ends within the step height, with a
 * tread or a level rim on top.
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

  start.add(move)
  move.clear()
  move.y = point.y - limit - 2 * TREAD
  if (near.cast(feeler)) {
    stepTop.copy(feeler.hit.point)
    stepTop.y = Math.max(stepTop.y, point.y)
    if (Math.abs(near.hitFace.normal.y) >= build.floorY) return true
    // A rim with more steep face above it is only a fold in a cliff.
    if (stepTop.y > point.y + FEELER) return false
  }
  stepTop.copy(point)
  return onRim && normal.y >= -FEELER
}

/** Whether there is walkable ground within a step below the feet. */
export function hasFloorBelow({ near, build, feet }: Body): boolean {
  feeler.start.copy(feet)
  feeler.move.clear()
  feeler.move.y = -build.stepHeight - SKIN
  return near.cast(feeler) && Math.abs(near.hitFace.normal.y) >= build.floorY
}
