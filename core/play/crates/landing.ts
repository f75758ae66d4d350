import { SKIN } from '../../collision/tolerances.ts'
import { centreOf } from '../../geometry/bounds.ts'
import { boxMeetsCapsule, boxMeetsSphere } from '../../geometry/box.ts'
import { transformPoint, transformVector, type Transform } from '../../geometry/transform.ts'
import {
  add,
  addScaled,
  distance,
  dot,
  fromTriple,
  normalize,
  subtract,
  toTriple,
  vec3,
  type Vec3,
} from '../../geometry/vec3.ts'
import type { Stance, Thing } from '../baked.ts'
import { directionOf, yawTowards } from '../input.ts'
import { inPosture } from '../posture.ts'
import { eyeOf, Sight } from '../sight.ts'
import type { Stage } from '../stage.ts'
import { baseOf, boxOf, isCrate, motionTo, TOUCH, type Crate } from './crate.ts'
import { DOWN, motionOn, platesUnder, pointsUnder, solidsIn, thingOfSolid } from './queries.ts'

// Where the player can take a crate from, and put it. These read the stage as it is arranged, and change nothing.

/** The player, with `position` at the feet and angles in degrees. */
export interface Bearer extends Stance {
  pitch: number
  crouching?: boolean
  airborne?: boolean
}

export const REFUSALS = {
  airborne: 'You need your feet on the ground.',
  'no-ground': 'There is nothing to put it on.',
  uneven: 'It needs a level place that bears all of it.',
  'too-high': 'That is too high.',
  'no-room': 'There is no room for it.',
  unseen: 'You cannot see that place.',
  'too-far': 'That is too far away.',
}
export type Refusal = keyof typeof REFUSALS

/** `position` is the middle of the crate's base. With a refusal, it is only where to show that. */
export interface Landing extends Stance {
  refusal?: Refusal
}

/** The ground under a crate may differ in height by this much, in metres. */
const UNEVEN = 0.02
/** And by this much round a plate, so that one smaller than the crate can be held. */
const PLATE_HEIGHT = 0.15
/** A crate may be set this far into a wall, so that one fits a gap of its own width. */
const SNUG = 0.002
/** Another controller's feet may be this far from what they stand on. */
const UNDERFOOT = 0.06

/** Shifts that are tried where the aim just misses, nearest first: across and ahead, in eighths of the crate. */
const NUDGES = Array.from({ length: 81 }, (_, n) => [(n % 9) - 4, Math.floor(n / 9) - 4])
  .filter(([across, ahead]) => across * across + ahead * ahead <= 16)
  .sort(([a, b], [c, d]) => a * a + b * b - c * c - d * d)

/** Whether their feet let them pick it up. Reach, sight and the crate's own state are tested as for any use. */
export function mayLift(
  stage: Stage,
  crate: Crate,
  bearer: Bearer,
  motion = motionOn(stage, crate),
): boolean {
  const { radius } = stage.logic.player
  const [x, y, z] = bearer.position
  const isOver = y - baseOf(crate, motion).y > Math.max(crate.box.size[1] - radius, UNEVEN)
  const standsOnIt =
    isOver && boxMeetsSphere(boxOf(crate, motion), vec3(x, y + radius, z), radius + UNDERFOOT)
  return !bearer.airborne && !standsOnIt
}

/** Where the carried crate would land if it were set down now, or why it cannot be. It faces as the player does. */
export function landingOf(stage: Stage, crate: Crate, bearer: Bearer): Landing {
  let first: Landing | undefined
  for (const [over, yaw] of placesToTry(stage, crate, bearer)) {
    const landing = landingUnder(stage, crate, bearer, over, yaw)
    if (!landing.refusal || landing.refusal === 'airborne') return landing
    first ??= landing
  }
  return first ?? { ...bearer, refusal: 'no-ground' }
}

/** The rule itself, for a crate that is lowered from that point. */
export function landingUnder(stage: Stage, crate: Crate, bearer: Bearer, over: Vec3, yaw: number): Landing {
  const { world } = stage
  const player = inPosture(stage.logic.player, bearer.crouching)
  const feet = fromTriple(bearer.position)
  const eye = eyeOf(player, feet)
  const ground = groundUnder(stage, crate, over)
  if (!ground) return { position: toTriple(over), yaw, refusal: 'no-ground' }

  const heights = pointsUnder(crate, motionTo(crate, ground, yaw)).map(
    ({ x, y, z }) =>
      world.raycast(vec3(x, y + PLATE_HEIGHT, z), DOWN, 3 * PLATE_HEIGHT)?.point.y ?? -Infinity,
  )
  const base = vec3(ground.x, Math.max(ground.y, ...heights), ground.z)
  const motion = motionTo(crate, base, yaw)
  const refuse = (refusal: Refusal): Landing => ({ position: toTriple(base), yaw, refusal })
  const gap = base.y - Math.min(...heights)
  if (base.y > eye.y) return refuse('too-high')
  if (solidsIn(stage, crate, boxOf(crate, motion, SNUG, TOUCH)).length > 0) return refuse('no-room')
  if (gap > UNEVEN && (gap > PLATE_HEIGHT || platesUnder(stage, [base]).length === 0)) return refuse('uneven')
  const [foot, head] = [player.radius, player.height - player.radius].map((y) => add(feet, vec3(0, y, 0)))
  if (boxMeetsCapsule(boxOf(crate, motion), foot, head, player.radius + SKIN)) return refuse('no-room')
  const seen = add(base, vec3(0, TOUCH, 0))
  if (world.raycast(eye, subtract(seen, eye), distance(seen, eye))) return refuse('unseen')
  if (!new Sight(stage).aimAt(eye, crate, motion)) return refuse('too-far')
  if (!mayLift(stage, crate, bearer, motion)) return refuse(bearer.airborne ? 'airborne' : 'no-room')
  return { position: toTriple(base), yaw }
}

function groundUnder({ world, logic }: Stage, { box }: Crate, over: Vec3): Vec3 | undefined {
  return world.raycast(over, DOWN, 2 * logic.player.reach + box.size[1])?.point
}

/** Squarely on the crate or plate that is aimed at, then where the aim falls, and then near that. */
function* placesToTry(stage: Stage, crate: Crate, bearer: Bearer): Generator<[over: Vec3, yaw: number]> {
  const { yaw, pitch, crouching } = bearer
  const player = inPosture(stage.logic.player, crouching)
  const eye = eyeOf(player, fromTriple(bearer.position))
  const [aim, ahead, across] = [directionOf(yaw, pitch), directionOf(yaw), directionOf(yaw - 90)]
  const [width, , depth] = crate.box.size
  // A wall just out of reach is still in the crate's way, so the crate is set against that too.
  const met = stage.world.raycast(eye, aim, player.reach + Math.max(width, depth) / 2)
  const hit = met && (met.distance <= player.reach || Math.abs(met.normal.y) < 0.5) ? met : undefined
  const point = hit?.point ?? addScaled(eye, aim, player.reach)

  let over = vec3(point.x, Math.min(point.y, eye.y) + UNEVEN, point.z)
  if (hit && Math.abs(hit.normal.y) < 0.5) {
    const out = normalize({ ...hit.normal, y: 0 })
    over = addScaled(
      over,
      out,
      (Math.abs(dot(out, across)) * width + Math.abs(dot(out, ahead)) * depth) / 2 + TOUCH,
    )
  }
  const tooNear = player.radius + depth / 2 + 2 * TOUCH - dot(subtract(over, eye), ahead)
  over = addScaled(over, ahead, Math.max(0, tooNear))

  const below = stage.world.raycast(over, DOWN)
  const rests = [hit, below].flatMap((one) => {
    const thing = one && thingOfSolid(stage, one.object)
    return thing && isCrate(thing) ? thing : []
  })
  for (const rest of [...rests, ...(below ? platesUnder(stage, [below.point]) : [])]) {
    const [middle, facing] = topOf(rest, motionOn(stage, rest))
    if (distance(middle, { ...point, y: middle.y }) < Math.max(width, depth)) yield [middle, facing]
  }
  for (const [right, forward] of NUDGES)
    yield [addScaled(addScaled(over, across, (right * width) / 8), ahead, (forward * depth) / 8), yaw]
}

/** Just over its middle, and the way that it faces. */
function topOf({ bounds, arrival }: Thing, motion: Transform): [Vec3, number] {
  const [x, , z] = centreOf(bounds)
  const facing = transformVector(motion, directionOf(arrival.yaw))
  return [transformPoint(motion, vec3(x, bounds.max[1] + PLATE_HEIGHT, z)), yawTowards(facing.x, facing.z)]
}
