import { editedObjects } from '../patch.ts'
import { copiedWires, place } from '../placement.ts'
import type { Level } from '../schema/level.ts'
import type { LevelObject } from '../schema/object.ts'
import { findObject, findObjects, structureOf, withDescendants } from '../structure.ts'
import { isSame } from './objects.ts'
import type { Tell } from './tell.ts'

const STILL_SHARED =
  'In this level, prefabs inside prefabs share their wires, so this edit may have changed what a wire reaches. ' +
  'To give each its own, undo, select nothing and tick Separate copies.'

/** Sets `separateNested` at the first edit that needs it, unless that would change how the level already plays. */
export function withNestedSeparate(before: Level, after: Level, tell: Tell): Level {
  if (before.separateNested ?? after.separateNested) return after
  const isRestructured = structureOf(before) !== structureOf(after)
  const isRewired =
    before.wires !== after.wires ||
    editedObjects(before, after).some(({ id, role }) => role !== findObject(before, id)?.role)
  if (!isRestructured && !isRewired) return after
  if (!dependsOnSharing(before)) return dependsOnSharing(after) ? { ...after, separateNested: true } : after
  if (!isSame([...structureOf(before).instances], [...structureOf(after).instances])) tell(STILL_SHARED)
  return after
}

export function hasNestedPrefabs(level: Level): boolean {
  return nestingInstances(level).length > 0
}

/** One instance of each prefab that holds or is an instance itself. */
function nestingInstances(level: Level): LevelObject[] {
  const nests = (source: string): boolean =>
    findObjects(level, withDescendants(level, [source])).some(({ instanceOf }) => instanceOf !== undefined)
  const firsts = [...structureOf(level).instances].flatMap(([source, [first]]) =>
    nests(source) ? first : [],
  )
  return findObjects(level, firsts)
}

function dependsOnSharing(level: Level): boolean {
  const instances = nestingInstances(level)
  if (instances.length === 0) return false
  const linksIn = (version: Level): unknown[] => [
    copiedWires(version, instances),
    instances
      .flatMap((instance) => place(version, instance))
      .map(({ owner, object: { role, parent } }) => [role, parent?.startsWith(`${owner}/`) && parent]),
  ]
  return !isSame(linksIn(level), linksIn({ ...level, separateNested: true }))
}
