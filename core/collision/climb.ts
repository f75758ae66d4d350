import { Point } from '../geometry/point.ts'
import type { Body } from './body.ts'
import { fly } from './gait.ts'
import { CLIMB_ASKEW, CLIMB_STRAIGHT, SKIN } from './tolerances.ts'

const move = new Point()

/** If the level move is at a wall, makes it up that wall by `by.y`, and gives true. Otherwise the body stays. */
export function climb(body: Body, by: Point): boolean {
  const { sweep } = body
  const distance = Math.sqrt(by.x * by.x + by.z * by.z)
  if (distance === 0) return false
  body.aim(body.feet)
  // However slowly it walks, it feels as far as a wall that it rests against.
  const stretch = Math.max(1, (2 * SKIN) / distance)
  sweep.move.x = by.x * stretch
  sweep.move.z = by.z * stretch
  if (!body.near.cast(sweep)) return false
  const { normal } = sweep.hit
  if (body.isFloor(normal) || body.isCeiling(normal)) return false
  const level = Math.sqrt(normal.x * normal.x + normal.z * normal.z)
  const x = normal.x / level
  const z = normal.z / level
  const into = -(by.x * x + by.z * z)
  if (into < distance * CLIMB_ASKEW) return false

  const along = by.z * x - by.x * z
  const aside = Math.sign(along) * Math.max(0, Math.abs(along) - into * CLIMB_STRAIGHT)
  move.x = -x * into - z * aside
  move.y = by.y
  move.z = -z * into + x * aside
  body.leaveGround()
  fly(body, move)
  return true
}
