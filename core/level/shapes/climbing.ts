import { SLOPE_GRACE, STEP_GRACE } from '../../collision/tolerances.ts'
import { transformVector, type Transform } from '../../geometry/transform.ts'
import { atan2Degrees } from '../../geometry/trig.ts'
import { cross, length, vec3, type Vec3 } from '../../geometry/vec3.ts'
import type { Player } from '../schema/level.ts'
import type { Shape } from './shapes.ts'
import { stepCount } from './stairs.ts'

/** Why this player cannot walk up these stairs or this ramp as it stands in the world, if so. */
export function climbWarning(
  shape: Shape | undefined,
  transform: Transform,
  player: Player,
): string | undefined {
  if (shape?.type !== 'ramp' && shape?.type !== 'stairs') return undefined
  const [, height, depth] = shape.size
  const incline = shape.type === 'ramp' ? vec3(0, height, -depth) : vec3(0, 0, -1)
  const slope = slopeOf(cross(transform.x, transformVector(transform, incline)))
  if (slope > player.maxSlope + SLOPE_GRACE)
    return `Too steep to walk up: ${rounded(slope, 1)}°, and the player manages ${player.maxSlope}°.`
  if (shape.type === 'ramp') return undefined
  const rise = Math.abs(transform.y.y * height) / stepCount(shape)
  if (rise > player.stepHeight + STEP_GRACE)
    return `Too high to walk up: each step is ${rounded(rise, 3)} m, and the player manages ${player.stepHeight} m.`
  return undefined
}

function slopeOf(normal: Vec3): number {
  return atan2Degrees(length(vec3(normal.x, 0, normal.z)), Math.abs(normal.y))
}

function rounded(value: number, places: number): number {
  return Number(value.toFixed(places))
}
