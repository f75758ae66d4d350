import { fromPose } from '../../geometry/transform.ts'
import type { Triple } from '../../geometry/vec3.ts'
import { resolvePath } from '../member-paths.ts'
import { findNestingFault } from '../nesting.ts'
import { worldTransformOf } from '../placement.ts'
import { referencesIn } from '../references.ts'
import type { Level } from '../schema/level.ts'
import type { LevelObject } from '../schema/object.ts'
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
  if (ids.length === 0) return level
  // All that lie side by side go in one pass over the level, and those inside them in the next.
  const outer = new Set(topmost(level, ids))
  const inner = ids.filter((id) => !outer.has(id))
  return ungroup(ungroupSideBySide(level, findObjects(level, outer), tell), inner, tell)
}

function ungroupSideBySide(start: Level, holders: LevelObject[], tell: Tell): Level {
  const opened = holders.flatMap((holder) => {
    const children = childrenOf(start, holder.id)
    const freed = new Set(
      children.filter((child) => canStand(start, holder.parent, worldTransformOf(start, child))),
    )
    const held = children.filter((child) => !freed.has(child))
    if (held.length > 0)
      tell(
        `"${holder.id}" keeps ${listOf(held)}, which its uneven scale skews. Outside it, the shape would change.`,
      )
    return freed.size > 0 ? { id: holder.id, freed: [...freed] } : []
  })
  if (opened.length === 0) return start

  const { level: released } = releaseInstances(
    start,
    (now) =>
      findObjects(
        now,
        opened.flatMap(({ id }) => instancesOf(now, id)),
      ),
    tell,
  )
  const children = opened.flatMap(({ freed }) => freed)
  const holderOf = ({ id }: LevelObject): LevelObject => lineageOf(released, id)[1]
  const moved = poseObjects(
    released,
    children,
    (child) => ({ parent: holderOf(child).parent, world: worldTransformOf(released, child.id) }),
    tell,
  )
  const level = updateObjects(moved, children, (child) => {
    const { absent, hidden, locked } = holderOf(child)
    return withFields(child, {
      absent: absent === true || child.absent,
      hidden: hidden === true || child.hidden,
      locked: locked === true || child.locked,
    })
  })

  const named = namedByPuzzle(level)
  for (const { id, freed } of opened.filter(({ id }) => named.has(id)))
    tell(
      `"${id}" stays, since the puzzle refers to it. What happens to it no longer affects ${listOf(freed)}.`,
    )
  const isMore = ({ id, shape, role, light, sound, instanceOf }: LevelObject): boolean =>
    named.has(id) ||
    childrenOf(level, id).length > 0 ||
    Boolean(shape ?? role ?? light ?? sound ?? instanceOf)
  const spent = new Set(
    findObjects(
      level,
      opened.map(({ id }) => id),
    ).filter((holder) => !isMore(holder)),
  )
  return { ...level, objects: level.objects.filter((object) => !spent.has(object)) }
}

function namedByPuzzle(level: Level): Set<string> {
  const puzzle = { ...level, objects: level.objects.flatMap(({ role }) => (role ? { id: '', role } : [])) }
  const targets = referencesIn(puzzle).filter(({ kind }) => kind === 'object')
  return new Set(targets.flatMap(({ target }) => resolvePath(level, target) ?? []))
}
