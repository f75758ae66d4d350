import type { Hit } from '../../collision/world.ts'
import { vec3, type Vec3 } from '../../geometry/vec3.ts'
import { xOf, zOf } from './heading.ts'
import type { TrialBody } from './trial-body.ts'

// Rays that tell which moves are worth making. Nothing is concluded from them: the moves are still simulated.

const DOWN = vec3(0, -1, 0)
const FAR = 1e6
const CLEARANCE = 0.05
/** A long jump is looked along at no more places than this. */
const MOST_SOUNDINGS = 24

export function cast(body: TrialBody, from: Vec3, direction: Vec3, distance: number): Hit | undefined {
  body.work++
  body.feelAsFarAs(
    from.x + direction.x * Math.min(distance, FAR),
    from.z + direction.z * Math.min(distance, FAR),
  )
  return body.stage.world.raycast(from, direction, distance)
}

/** Whether the player, standing there, has more than a step of nothing under their middle. */
export function overhangs(body: TrialBody, { x, y, z }: Vec3): boolean {
  const { radius, stepHeight, floorY } = body.gauge
  const ground = cast(body, vec3(x, y + radius, z), DOWN, radius + stepHeight + CLEARANCE)
  return !ground || ground.normal.y < floorY
}

/** The distance to a wall within a jump that is low enough to land on from this height, if there is one. */
export function ledgeAhead(body: TrialBody, { x, y, z }: Vec3, heading: number): number | undefined {
  const { jumpRange, jumpHeight, radius, floorY } = body.gauge
  const ahead = vec3(xOf(heading), 0, zOf(heading))
  const wall = cast(body, vec3(x, y + CLEARANCE, z), ahead, jumpRange + radius)
  if (!wall || wall.normal.y >= floorY) return undefined
  const clear = !cast(body, vec3(x, y + jumpHeight + radius, z), ahead, wall.distance + CLEARANCE)
  return clear ? wall.distance + CLEARANCE : undefined
}

/** Whether the wall that the player is against has a gap at this height over their feet, before them or just to one side. */
export function hasGap(body: TrialBody, { x, y, z }: Vec3, heading: number, height: number): boolean {
  const { radius, spacing } = body.gauge
  const ahead = vec3(xOf(heading), 0, zOf(heading))
  return [0, spacing / 2, -spacing / 2].some(
    (aside) => !cast(body, vec3(x + ahead.z * aside, y + height, z - ahead.x * aside), ahead, 1.5 * radius),
  )
}

/** The distances, short of `range`, to raised ground that a full jump would fly over. */
export function platformsAlong(body: TrialBody, { x, y, z }: Vec3, heading: number, range: number): number[] {
  const { radius, jumpHeight, stepHeight, floorY } = body.gauge
  const [aheadX, aheadZ] = [xOf(heading), zOf(heading)]
  const interval = Math.max(radius, range / MOST_SOUNDINGS)
  const distances: number[] = []
  let last = y
  for (let distance = interval; distance < range; distance += interval) {
    const from = vec3(x + aheadX * distance, y + jumpHeight + radius, z + aheadZ * distance)
    const ground = cast(body, from, DOWN, Infinity)
    const height = ground?.point.y ?? -Infinity
    if (ground && ground.normal.y < floorY) continue
    if (height > last + stepHeight) distances.push(distance)
    last = height
  }
  return distances
}
