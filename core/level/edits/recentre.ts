import { fromPose, transformPoint } from '../../geometry/transform.ts'
import { fromTriple, subtract, toTriple, type Vec3 } from '../../geometry/vec3.ts'
import type { Level } from '../schema/level.ts'
import { childrenOf, instancesOf } from '../structure.ts'
import { tidyTriple, updateObjects } from './objects.ts'

/** Finer than other poses, so that a corner stays on the grid however often its shape's middle moves. */
export const SHAPE_PLACES = 7

/** Moves an object's origin to a point of its own space. Its children and its instances stay as they stood. */
export function recentre(level: Level, id: string, centre: Vec3): Level {
  if (tidyTriple(toTriple(centre), SHAPE_PLACES).every((part) => part === 0)) return level
  const moved = updateObjects(level, [id], (object) => ({
    ...object,
    position: tidyTriple(toTriple(transformPoint(fromPose(object), centre)), SHAPE_PLACES),
  }))
  const withChildren = updateObjects(moved, childrenOf(level, id), (child) => ({
    ...child,
    position: tidyTriple(toTriple(subtract(fromTriple(child.position ?? [0, 0, 0]), centre)), SHAPE_PLACES),
  }))
  return instancesOf(level, id).reduce((rest, instance) => recentre(rest, instance, centre), withChildren)
}
