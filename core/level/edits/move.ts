import { compose, invert, transformVector, type Transform } from '../../geometry/transform.ts'
import { add, fromTriple, toTriple, type Vec3 } from '../../geometry/vec3.ts'
import { worldTransformOf } from '../placement.ts'
import type { Level } from '../schema/level.ts'
import { topmost } from '../structure.ts'
import { tidyTriple, updateObjects } from './objects.ts'
import { poseObjects } from './pose.ts'
import type { Tell } from './tell.ts'

/** By an offset in world space. Rotation and scale keep the very numbers that the designer gave them. */
export function moveObjects(level: Level, ids: readonly string[], offset: Vec3): Level {
  if (offset.x === 0 && offset.y === 0 && offset.z === 0) return level
  return updateObjects(level, topmost(level, ids), (object) => {
    const local = transformVector(invert(worldTransformOf(level, object.parent)), offset)
    return { ...object, position: tidyTriple(toTriple(add(fromTriple(object.position ?? [0, 0, 0]), local))) }
  })
}

/** Applies a change in world space, such as a turn about a pivot. */
export function transformObjects(level: Level, ids: readonly string[], change: Transform, tell: Tell): Level {
  return poseObjects(
    level,
    topmost(level, ids),
    ({ id, parent }) => ({ parent, world: compose(change, worldTransformOf(level, id)) }),
    tell,
  )
}
