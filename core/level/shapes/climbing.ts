import { SLOPE_GRACE, STEP_GRACE } from '../../collision/tolerances.ts'
import { createWalker } from '../../collision/walker.ts'
import { createWorld } from '../../collision/world.ts'
import { fromPose, transformVector, type Transform } from '../../geometry/transform.ts'
import { mergeMeshes, transformMesh } from '../../geometry/triangle-mesh.ts'
import { atan2Degrees } from '../../geometry/trig.ts'
import { cross, length, vec3, type Vec3 } from '../../geometry/vec3.ts'
import type { Player } from '../schema/level.ts'
import { boxMesh } from './box.ts'
import type { Shape } from './shapes.ts'
import { stairsMesh, stepCount } from './stairs.ts'

const TRIAL_TICKS = 180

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
  const tread = (length(transform.z) * depth) / stepCount(shape)
  if (atan2Degrees(rise, tread) > player.maxSlope && !walksUp(rise, tread, stepCount(shape), player))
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
