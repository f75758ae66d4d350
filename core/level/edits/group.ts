import type { Triple } from '../../geometry/vec3.ts'
import { fromPose } from '../../geometry/transform.ts'
import { findNestingFault } from '../nesting.ts'
import { worldTransformOf } from '../placement.ts'
import type { Level } from '../schema/level.ts'
import { childrenOf, findObject, findObjects, topmost } from '../structure.ts'
import { addObjects, posedAt, updateObjects, withFields } from './objects.ts'
import { removeObjects } from './remove.ts'

/** Objects stay where they are in the world. A move that would put one inside itself changes nothing. */
export function reparent(level: Level, ids: readonly string[], parent: string | undefined): Level {
  const moved = updateObjects(level, topmost(level, ids), (object) =>
    object.parent === parent
      ? object
      : posedAt(level, withFields(object, { parent }), worldTransformOf(level, object.id)),
  )
  return findNestingFault(moved) ? level : moved
}

/** Puts objects in a new group with its pivot at `pivot`, under the parent that they share, if any. */
export function group(level: Level, ids: readonly string[], groupId: string, pivot: Triple): Level {
  const parents = new Set(findObjects(level, topmost(level, ids)).map(({ parent }) => parent))
  const parent = parents.size === 1 ? [...parents][0] : undefined
  const holder = posedAt(level, { id: groupId, parent }, fromPose({ position: pivot }))
  return reparent(addObjects(level, [holder]), ids, groupId)
}

/** Lets the children go. A group that was nothing more than their holder is removed. */
export function ungroup(level: Level, id: string): Level {
  const holder = findObject(level, id)
  const children = childrenOf(level, id)
  if (!holder || children.length === 0) return level
  const freed = reparent(level, children, holder.parent)
  return (holder.shape ?? holder.role ?? holder.light ?? holder.sound ?? holder.instanceOf)
    ? freed
    : removeObjects(freed, [id])
}
