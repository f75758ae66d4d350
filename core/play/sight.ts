import type { Hit, World } from '../collision/world.ts'
import { centreOf, type Bounds } from '../geometry/bounds.ts'
import type { Triangle } from '../geometry/face.ts'
import { createRay, rayTriangleDistance, type Ray } from '../geometry/ray.ts'
import { IDENTITY, invert, transformPoint, transformVector, type Transform } from '../geometry/transform.ts'
import { cosDegrees } from '../geometry/trig.ts'
import {
  add,
  distance,
  dot,
  fromTriple,
  lerp,
  normalize,
  scale,
  subtract,
  vec3,
  type Vec3,
} from '../geometry/vec3.ts'
import type { Player } from '../level/schema/level.ts'
import type { Logic, Thing } from './baked.ts'
import { traitsOf } from './roles/roles.ts'
import type { Stage } from './stage.ts'

const EYE_BELOW_TOP = 0.15
/** A thing whose middle is this near the crosshair counts as pointed at, so that a small key is easy to take. */
const NEAR_AIM = cosDegrees(10)
/** A thing must stand this much before a wall, or one that touches its far side could be taken through it. */
const PROUD = 1e-4
/** The nearest triangles of a thing that are tried for a line of sight. */
const MOST_TRIED = 24
const MOST_SCREENS = 4
/** In metres. */
const READING_DISTANCE = 12

export function eyeHeightOf({ height }: Player): number {
  return Math.max(height - EYE_BELOW_TOP, height / 2)
}

export function eyeOf(player: Player, feet: Vec3): Vec3 {
  return vec3(feet.x, feet.y + eyeHeightOf(player), feet.z)
}

/** From how far the thing can be used or, if it is only looked at, read. */
export function reachOf({ player }: Logic, { role }: Thing): number {
  return traitsOf(role).passive ? Math.max(player.reach, READING_DISTANCE) : player.reach
}

/** What is within reach of an eye and in its line of sight, on the stage as it is arranged. */
export class Sight {
  private readonly stage: Stage

  constructor(stage: Stage) {
    this.stage = stage
  }

  /** A direction in which the thing can be used from here, if there is one. With `put`, as if that motion had put it on the stage. */
  aimAt(eye: Vec3, thing: Thing, put?: Transform): Vec3 | undefined {
    const handle = this.handleNear(eye, thing, put)
    if (!handle) return undefined
    const from = transformPoint(this.toBaked(thing, put), eye)
    const nearest = distance(from, nearestIn(thing.bounds, from)) - PROUD
    // A wall that hides one point mostly hides the rest, and a triangle is far cheaper to try than the world.
    const screens: Triangle[] = []
    for (const point of this.pointsOn(handle, thing, from)) {
      const aim = normalize(subtract(transformPoint(put ?? this.motionOf(thing), point), eye))
      if (screens.length > 0 && isScreened(createRay(eye, aim), screens, nearest)) continue
      const { distance: seenAt, blocker } = this.lookAlong(eye, aim, thing, put)
      if (seenAt < Infinity) return aim
      if (blocker && screens.length < MOST_SCREENS) screens.push(this.stage.world.triangle(blocker.triangle))
    }
    return undefined
  }

  /** The one that the player is pointing at, of those that are wanted. */
  target(eye: Vec3, aim: Vec3, wanted: (thing: Thing) => boolean): Thing | undefined {
    const near = this.stage.logic.things.filter((thing) => this.handleNear(eye, thing) && wanted(thing))
    return (
      least(near, (thing) => this.distanceAlong(eye, aim, thing)) ??
      least(near, (thing) => {
        const middle = transformPoint(this.motionOf(thing), fromTriple(centreOf(thing.bounds)))
        const towards = normalize(subtract(middle, eye))
        const nearness = dot(towards, aim)
        return nearness > NEAR_AIM && this.distanceAlong(eye, towards, thing) < Infinity
          ? -nearness
          : Infinity
      })
    )
  }

  /** Infinity if the line misses the thing, is blocked, or is longer than the player's reach. */
  distanceAlong(eye: Vec3, aim: Vec3, thing: Thing, put?: Transform): number {
    return this.lookAlong(eye, aim, thing, put).distance
  }

  private lookAlong(
    eye: Vec3,
    aim: Vec3,
    thing: Thing,
    put?: Transform,
  ): { distance: number; blocker?: Hit } {
    const handle = this.handleNear(eye, thing, put)
    if (!handle || dot(aim, aim) === 0) return { distance: Infinity }
    const back = this.toBaked(thing, put)
    const hit = handle.raycast(
      transformPoint(back, eye),
      transformVector(back, aim),
      reachOf(this.stage.logic, thing),
    )
    if (!hit) return { distance: Infinity }
    const blocker = this.stage.world.raycast(eye, aim, hit.distance + PROUD)
    return !blocker || this.isPartOf(thing, blocker.object)
      ? { distance: hit.distance }
      : { distance: Infinity, blocker }
  }

  /** The cheap ones first. */
  private *pointsOn(handle: World, thing: Thing, eye: Vec3): Generator<Vec3> {
    const middle = fromTriple(centreOf(thing.bounds))
    yield middle
    yield lerp(nearestIn(thing.bounds, eye), middle, 0.01)
    for (const { point, triangle } of handle
      .overlapSphere(eye, reachOf(this.stage.logic, thing))
      .slice(0, MOST_TRIED)) {
      const corners = handle.triangle(triangle)
      const centre = scale(corners.reduce(add), 1 / 3)
      yield lerp(point, centre, 0.01)
      yield centre
      for (const corner of corners) yield lerp(corner, centre, 0.1)
    }
  }

  private isPartOf(thing: Thing, object: number): boolean {
    return thing.objects.includes(object)
  }

  private handleNear(eye: Vec3, thing: Thing, put?: Transform): World | undefined {
    const { stage } = this
    if (thing.handle === undefined || !(put ?? stage.present[thing.number])) return undefined
    const from = stage.motions[thing.number] ? transformPoint(this.toBaked(thing, put), eye) : eye
    if (distance(from, nearestIn(thing.bounds, from)) > reachOf(stage.logic, thing)) return undefined
    return stage.handleOf(thing)
  }

  private motionOf(thing: Thing): Transform {
    return this.stage.motions[thing.number] ?? IDENTITY
  }

  private toBaked(thing: Thing, put?: Transform): Transform {
    const motion = put ?? this.stage.motions[thing.number]
    return motion ? invert(motion) : IDENTITY
  }
}

function isScreened(ray: Ray, screens: Triangle[], within: number): boolean {
  return screens.some((screen) => rayTriangleDistance(ray, screen) < within)
}

function nearestIn({ min, max }: Bounds, { x, y, z }: Vec3): Vec3 {
  const clamp = (value: number, axis: number): number => Math.max(min[axis], Math.min(max[axis], value))
  return vec3(clamp(x, 0), clamp(y, 1), clamp(z, 2))
}

function least(things: Thing[], costOf: (thing: Thing) => number): Thing | undefined {
  const costs = things.map(costOf)
  const lowest = Math.min(...costs)
  return lowest < Infinity ? things[costs.indexOf(lowest)] : undefined
}
