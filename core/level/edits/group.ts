import { fromPose } from '../../geometry/transform.ts'
import type { Triple } from '../../geometry/vec3.ts'
import { resolvePath } from '../member-paths.ts'
import { findNestingFault } from '../nesting.ts'
import { worldTransformOf } from '../placement.ts'
import { referencesIn } from '../references.ts'
import type { Level } from '../schema/level.ts'
import {
  childrenOf,
  commonParentOf,
  findObject,
  findObjects,
  instancesOf,
  lineageOf,
  topmost,
} from '../structure.ts'
import { addObjects, updateObjects, withFields } from './objects.ts'
import { canStand, posedAt, poseObjects } from './pose.ts'
import { releaseInstances } from './prefabs.ts'
import { listOf, type Tell } from './tell.ts'

/** Objects stay where they are in the world. A move that would put one inside itself changes nothing. */
export function reparent(
  level: Level,
  ids: readonly string[],
  parent: string | undefined,
  tell: Tell,
): Level {
  const movers = topmost(level, ids).filter((id) => findObject(level, id)?.parent !== parent)
  const fault = findNestingFault(updateObjects(level, movers, (object) => withFields(object, { parent })))
  if (fault) {
    tell(`Nothing was moved, since then ${fault.reason}.`)
    return level
  }
  const prefabsAround = (id: string | undefined): string[] =>
    lineageOf(level, id).flatMap((above) => (instancesOf(level, above.id).length > 0 ? above.id : []))
  const entered = prefabsAround(parent)
  for (const { id, parent: old } of findObjects(level, movers)) {
    const left = prefabsAround(old)
    for (const prefab of left)
      if (!entered.includes(prefab)) tell(`The instances of "${prefab}" lose "${id}" too.`)
    for (const prefab of entered)
      if (!left.includes(prefab)) tell(`The instances of "${prefab}" gain "${id}" too.`)
  }
  return poseObjects(level, movers, ({ id }) => ({ parent, world: worldTransformOf(level, id) }), tell)
}

/** Puts objects in a new group with its pivot at `pivot`, under the nearest object that holds them all. */
export function group(
  level: Level,
  ids: readonly string[],
  groupId: string,
  pivot: Triple,
  tell: Tell,
): Level {
  const members = topmost(level, ids)
  const parent = commonParentOf(level, members)
  const { position } = posedAt(level, { id: groupId, parent }, fromPose({ position: pivot }))
  const left = findObjects(level, members).flatMap((member) =>
    member.parent === parent ? [] : (member.parent ?? []),
  )
  if (left.length > 0) tell(`Objects were taken out of ${listOf(left)} to join the group.`)
  // It turns and stretches with its parent, so its members need do neither.
  return reparent(
    addObjects(level, [withFields({ id: groupId, parent, position }, {})]),
    members,
    groupId,
    tell,
  )
}

/** Lets the children go. A group that was nothing more than their holder is removed. */
export function ungroup(level: Level, ids: readonly string[], tell: Tell): Level {
  return ids.reduce((current, id) => ungroupOne(current, id, tell), level)
}

function ungroupOne(start: Level, id: string, tell: Tell): Level {
  const holder = findObject(start, id)
  if (!holder) return start
  const children = childrenOf(start, id)
  const freed = children.filter((child) => canStand(start, holder.parent, worldTransformOf(start, child)))
  const held = children.filter((child) => !freed.includes(child))
  if (held.length > 0)
    tell(`"${id}" keeps ${listOf(held)}, which its uneven scale skews. Outside it, the shape would change.`)
  if (freed.length === 0) return start

  const { level: released } = releaseInstances(start, (now) => findObjects(now, instancesOf(now, id)), tell)
  const level = updateObjects(reparent(released, freed, holder.parent, tell), freed, (child) =>
    withFields(child, {
      absent: holder.absent === true || child.absent,
      hidden: holder.hidden === true || child.hidden,
      locked: holder.locked === true || child.locked,
    }),
  )
  if (isNamed(level, id)) {
    tell(
      `"${id}" stays, since the puzzle refers to it. What happens to it no longer affects ${listOf(freed)}.`,
    )
    return level
  }
  const isMore =
    held.length > 0 || (holder.shape ?? holder.role ?? holder.light ?? holder.sound ?? holder.instanceOf)
  return isMore ? level : { ...level, objects: level.objects.filter((object) => object.id !== id) }
}

function isNamed(level: Level, id: string): boolean {
  const puzzle = { ...level, objects: level.objects.flatMap(({ role }) => (role ? { id: '', role } : [])) }
  return referencesIn(puzzle).some(
    ({ kind, target }) => kind === 'object' && resolvePath(level, target)?.includes(id),
  )
}
