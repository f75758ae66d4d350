import { boundsMeet, boundsRoundPoints, transformBounds, type Bounds } from '../../geometry/bounds.ts'
import { boxMeetsTriangle, type Box } from '../../geometry/box.ts'
import {
  compose,
  IDENTITY,
  invert,
  transformPoint,
  transformVector,
  type Transform,
} from '../../geometry/transform.ts'
import { vec3, type Vec3 } from '../../geometry/vec3.ts'
import type { Thing } from '../baked.ts'
import { behaviourOf, traitsOf } from '../roles/roles.ts'
import type { Stage } from '../stage.ts'
import { belongsTo, boxOf, TOUCH, type Crate } from './crate.ts'

// What a crate meets, on the stage as it is arranged.

export const DOWN = vec3(0, -1, 0)

/** A crate this far over a plate is on it, so that one set flush with the floor, or a little under, works. */
const OVER_PLATE = 0.1

export function motionOn(stage: Stage, { number }: Thing): Transform {
  return stage.motions[number] ?? IDENTITY
}

export function boundsRound(box: Required<Box>): Bounds {
  return transformBounds(box.transform, box)
}

/** The thing of a solid that can move or vanish. */
export function thingOfSolid({ logic }: Stage, object: number): Thing | undefined {
  const solid = logic.solids.find((one) => one.object === object)
  return solid && logic.things[solid.thing]
}

/** What has a surface in the box, each once, but for the crate's own parts. All that never moves or vanishes is `undefined`. */
export function solidsIn(stage: Stage, crate: Crate, box: Required<Box>): (Thing | undefined)[] {
  const { world, logic } = stage
  const found = new Set<Thing | undefined>()
  for (const triangle of world.trianglesInBox(boundsRound(box), { ignoreObject: crate.objects[0] })) {
    const thing = thingOfSolid(stage, world.objectOf(triangle))
    if (found.has(thing) || (thing && belongsTo(logic, thing, crate))) continue
    if (boxMeetsTriangle(box, world.triangle(triangle))) found.add(thing)
  }
  return [...found]
}

export function grown({ min, max }: Bounds, by: number): Bounds {
  return { min: [min[0] - by, min[1] - by, min[2] - by], max: [max[0] + by, max[1] + by, max[2] + by] }
}

/** The middle of its base first, and then the corners and the middles of the sides. */
export function pointsUnder(crate: Crate, motion: Transform): Vec3[] {
  const { max, transform } = boxOf(crate, motion, TOUCH)
  return [0, -1, 1].flatMap((x) =>
    [0, -1, 1].map((z) => transformPoint(transform, vec3(x * max[0], 0, z * max[2]))),
  )
}

/** The plates that a crate would hold with these points of its base. */
export function platesUnder(stage: Stage, points: Vec3[]): Thing[] {
  const around = grown(boundsRoundPoints(points), OVER_PLATE)
  return stage.logic.things.filter((thing) => {
    if (!thing.role || !stage.present[thing.number] || !behaviourOf(thing).feelsCrates?.(thing.role))
      return false
    if (!boundsMeet(around, stage.boundsOf(thing))) return false
    const back = invert(motionOn(stage, thing))
    const down = transformVector(back, DOWN)
    return points.some(({ x, y, z }) =>
      stage
        .handleOf(thing)
        ?.raycast(transformPoint(back, vec3(x, y + 2 * TOUCH, z)), down, OVER_PLATE + 2 * TOUCH),
    )
  })
}

export function meetsHazard(stage: Stage, box: Required<Box>): boolean {
  const { zones, things } = stage.logic
  const around = boundsRound(box)
  return zones.some(({ thing }, number) => {
    if (!stage.present[thing] || traitsOf(things[thing].role).ends !== 'return') return false
    if (!boundsMeet(around, stage.boundsOf(things[thing]))) return false
    const transform = compose(invert(motionOn(stage, things[thing])), box.transform)
    return stage.zones[number].meetsBox({ ...box, transform })
  })
}
