import { SLOPE_GRACE, STEP_GRACE } from '../../collision/tolerances.ts'
import { createWalker } from '../../collision/walker.ts'
import { createWorld } from '../../collision/world.ts'
import { fromPose, transformVector, type Transform } from '../../geometry/transform.ts'
import { mergeMeshes, transformMesh } from '../../geometry/triangle-mesh.ts'
import { atan2Degrees, RADIANS_PER_DEGREE } from '../../geometry/trig.ts'
import { cross, length, vec3, type Vec3 } from '../../geometry/vec3.ts'
import type { Player } from '../schema/level.ts'
import { boxMesh } from './box.ts'
import { brushMesh, type Brush } from './brush.ts'
import { facetsOf } from './faces.ts'
import type { Shape } from './shapes.ts'
import { spiralMeasures, spiralStairsSchema, wellShareOf, type SpiralStairs } from './spiral-stairs.ts'
import { stairsMesh, stepCount } from './stairs.ts'

const TRIAL_TICKS = 180
/** In degrees. A slope steeper than this is taken to be meant as a wall. */
export const BUTTRESS = 65

/** Why this player cannot walk up these stairs, this ramp or this brush as it stands in the world, if so. */
export function climbWarning(
  shape: Shape | undefined,
  transform: Transform,
  player: Player,
): string | undefined {
  if (shape?.type === 'spiral-stairs')
    return spiralWarning(spiralStairsSchema.parse(shape), transform, player)
  if (shape?.type === 'brush') return brushWarning(shape, transform, player)
  if (shape?.type !== 'ramp' && shape?.type !== 'stairs') return undefined
  const [, height, depth] = shape.size
  const incline = shape.type === 'ramp' ? vec3(0, height, -depth) : vec3(0, 0, -1)
  const slope = slopeOf(cross(transform.x, transformVector(transform, incline)))
  const tooSteep = slopeWarning(slope, player)
  if (tooSteep !== undefined || shape.type === 'ramp') return tooSteep
  const rise = Math.abs(transform.y.y * height) / stepCount(shape)
  return stepWarning(rise, (length(transform.z) * depth) / stepCount(shape), stepCount(shape), player)
}

function slopeWarning(slope: number, { maxSlope }: Player): string | undefined {
  if (slope <= maxSlope + SLOPE_GRACE) return undefined
  return `Too steep to walk up: ${rounded(slope, 1)}°, and the player manages ${maxSlope}°.`
}

/** A brush is taken for a ramp if even the gentlest part of its top is too steep, and is no wall. */
function brushWarning(brush: Brush, transform: Transform, player: Player): string | undefined {
  const tops = facetsOf(transformMesh(transform, brushMesh(brush))).filter(({ normal }) => normal.y > 0)
  const slope = Math.min(...tops.map(({ normal }) => slopeOf(normal)))
  return slope < BUTTRESS ? slopeWarning(slope, player) : undefined
}

function spiralWarning(stairs: SpiralStairs, { x, y, z }: Transform, player: Player): string | undefined {
  const { rise, headroom } = spiralMeasures(stairs)
  const radius = Math.min(stairs.size[0] * length(x), stairs.size[2] * length(z)) / 2
  const width = radius * (1 - wellShareOf(stairs))
  if (width < 2 * player.radius)
    return `Too narrow to walk up: the steps are ${rounded(width, 2)} m wide, and the player needs ${2 * player.radius} m.`
  // A step is taken upwards first, so it needs room over the head.
  const [clear, needed] = [headroom * length(y), player.height + rise * length(y)]
  if (clear < needed)
    return `Too low to walk up: the turn above leaves ${rounded(Math.max(0, clear), 2)} m, and the player needs ${rounded(needed, 2)} m.`
  const steps = stepCount(stairs)
  const tread = ((radius - player.radius) * stairs.turn * RADIANS_PER_DEGREE) / steps
  return stepWarning(rise * length(y), tread, steps, player)
}

function stepWarning(rise: number, tread: number, steps: number, player: Player): string | undefined {
  if (rise > player.stepHeight + STEP_GRACE)
    return `Too high to walk up: each step is ${rounded(rise, 3)} m, and the player manages ${player.stepHeight} m.`
  if (atan2Degrees(rise, tread) > player.maxSlope && !walksUp(rise, tread, steps, player))
    return `Too steep to walk up: the treads are only ${rounded(tread, 3)} m deep. Make the stairs longer.`
  return undefined
}

/** Steep stairs are climbed if their treads give enough footing, which only the walker itself can say. */
function walksUp(rise: number, tread: number, allSteps: number, player: Player): boolean {
  const steps = Math.min(allSteps, Math.ceil((2 * player.height) / rise))
  const [width, height, depth] = [4 * player.radius, steps * rise, steps * tread]
  const flight = stairsMesh({ type: 'stairs', size: [width, height, depth], steps })
  const ground = boxMesh({ size: [width, 1, depth + 4 * width] })
  const world = createWorld(
    mergeMeshes([
      transformMesh(fromPose({ position: [0, height / 2, 0] }), flight),
      transformMesh(fromPose({ position: [0, -0.5, 0] }), ground),
    ]),
  )
  const walker = createWalker(world, player)
  walker.teleport(0, 0, depth / 2 + width)
  for (let tick = 0; tick < TRIAL_TICKS && walker.position.z > -depth / 2; tick++)
    walker.step({ x: 0, z: -player.speed, jump: false }, 1 / 60)
  return walker.position.z <= -depth / 2 || walker.position.y > height / 2
}

function slopeOf(normal: Vec3): number {
  return atan2Degrees(length(vec3(normal.x, 0, normal.z)), Math.abs(normal.y))
}

function rounded(value: number, places: number): number {
  return Number(value.toFixed(places))
}
