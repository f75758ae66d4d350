import { mapPaths, ownerOf, resolvePath } from '../member-paths.ts'
import { referencesIn } from '../references.ts'
import { emptyLevel, type Level } from '../schema/level.ts'
import type { LevelObject } from '../schema/object.ts'
import { listNode } from '../schema/tree.ts'
import { childrenOf, findObject, instancesOf } from '../structure.ts'
import { clip, freshIds, pathToCopy, renameClipping, type Clipping, type Renaming } from './copy.ts'
import { isSame, updateObjects, withFields } from './objects.ts'
import { listOf, type Tell } from './tell.ts'

/** How an instance was unpacked, which is enough to make it one again. */
export interface Unpacking {
  instance: LevelObject
  /** From the source and each of its descendants to the object that now stands for it. */
  copies: Renaming
  /** Instances of the same source that follow this one instead. */
  followers: string[]
}

/** Turns an instance into objects of its own, which no longer follow the source. */
export function unpack(level: Level, id: string, tell: Tell): Level {
  const instance = findObject(level, id)
  return instance && findObject(level, instance.instanceOf)
    ? unpackFor(level, instance, [], tell).level
    : level
}

/**
 * Frees each instance that `findBound` names from its source, until it names none. They must share a source
 * each time. One is unpacked, and the rest follow it, so that they stay one prefab.
 */
export function releaseInstances(
  level: Level,
  findBound: (level: Level) => LevelObject[],
  tell: Tell,
): { level: Level; unpackings: Unpacking[] } {
  const unpackings: Unpacking[] = []
  let current = level
  for (let bound = findBound(current); bound.length > 0; bound = findBound(current)) {
    const alike = bound.filter(({ instanceOf }) => instanceOf === bound[0].instanceOf)
    // The rest would take on an heir's own children and wires.
    const named = alike.length > 1 ? namedIn(current) : new Set()
    const heir = alike.find(({ id }) => !named.has(id))
    const followers = alike.filter((other) => heir && other !== heir).map(({ id }) => id)
    const done = unpackFor(current, heir ?? alike[0], followers, tell)
    const { id, instanceOf } = done.unpacking.instance
    tell(
      followers.length > 0
        ? `"${id}" takes the place of "${instanceOf}" as the prefab of ${listOf(followers)}.`
        : `"${id}" is unpacked, and no longer follows "${instanceOf}".`,
    )
    unpackings.push(done.unpacking)
    current = done.level
  }
  return { level: current, unpackings }
}

/** Every object that something refers to, as a parent too. */
function namedIn(level: Level): Set<string> {
  const targets = referencesIn(level).filter(({ kind }) => kind === 'object')
  return new Set(targets.flatMap(({ target }) => resolvePath(level, target) ?? []))
}

function unpackFor(
  start: Level,
  instance: LevelObject,
  followers: string[],
  tell: Tell,
): { level: Level; unpacking: Unpacking } {
  const { id, instanceOf: source = '' } = instance
  const level = updateObjects(start, followers, (follower) => ({ ...follower, instanceOf: id }))
  const clipping = clip(level, [source])
  const copies = freshIds(level, clipping.objects).set(source, id)
  const {
    objects: [twin, ...members],
    wires,
  } = renameClipping(clipping, copies)
  for (const { id: inner, instanceOf } of clipping.objects)
    if (instanceOf !== undefined && !copies.has(instanceOf) && refersInto(clip(level, [instanceOf]), copies))
      tell(
        `"${copies.get(inner)}" follows "${instanceOf}", so it now acts on "${source}" and not on "${id}".`,
      )
  const unpacked = withFields(level, {
    objects: [
      ...level.objects.map((object) => (object.id === id ? posedLike(twin, instance) : object)),
      ...members,
    ],
    wires: wires.length > 0 ? [...(level.wires ?? []), ...wires] : level.wires,
  })
  function retarget(path: string[]): string[] {
    const at = path.findIndex(
      (step, n) => step !== source && copies.has(step) && follows(level, path[n - 1], id),
    )
    if (at < 0) return path
    return [...path.slice(0, at).filter((step) => step !== id), ...pathToCopy(level, copies, path.slice(at))]
  }
  // Of an object, only the role can name a member. Skipping the rest keeps unpacking hundreds quick.
  const objects = unpacked.objects.map((object) =>
    object.role ? mapPaths(level, object, retarget, listNode('objects')) : object,
  )
  return {
    level: { ...mapPaths(level, { ...unpacked, objects: [] }, retarget), objects },
    unpacking: { instance, copies, followers },
  }
}

function refersInto({ from, objects, wires }: Clipping, others: Renaming): boolean {
  const links = objects.map(({ id, role }) => ({ id, role }))
  return referencesIn({ ...emptyLevel(''), objects: links, wires }).some(
    ({ kind, target }) => kind === 'object' && others.has(ownerOf(from, target) ?? ''),
  )
}

/** Takes an unpacking back. Gives nothing if the objects, or their wires, no longer match the source's. */
export function repack(level: Level, { instance, copies, followers }: Unpacking): Level | undefined {
  const { id, instanceOf: source = '' } = instance
  const [root, clipping] = [findObject(level, id), clip(level, [source])]
  if (!root || clipping.objects.length !== copies.size) return undefined
  const {
    objects: [twin, ...members],
    wires: copied,
  } = renameClipping(clipping, copies)
  const originals = new Map([...copies].flatMap(([old, copy]) => (copy === id ? [] : [[copy, old] as const])))
  const hasDependants = (copy: string): boolean =>
    [...childrenOf(level, copy), ...instancesOf(level, copy)].some(
      (other) => other !== id && !originals.has(other),
    )
  const isAsUnpacked =
    isSame(posedLike(twin, root), posedLike(root, root)) &&
    members.every((member) => originals.has(member.id) && isSame(member, findObject(level, member.id))) &&
    ![...originals.keys()].some(hasDependants)
  if (!isAsUnpacked) return undefined

  const wires = [...(level.wires ?? [])]
  for (const wire of copied) {
    const at = wires.findLastIndex((other) => isSame(other, wire))
    if (at < 0) return undefined
    wires.splice(at, 1)
  }
  const objects = level.objects
    .filter((object) => !originals.has(object.id))
    .map((object) => (object === root ? posedLike(instance, root) : object))
  function retarget(path: string[]): string[] {
    const at = path.findIndex((step) => originals.has(step))
    if (at < 0) return path
    const through = follows(level, path[at - 1], id) ? [] : [id]
    return [...path.slice(0, at), ...through, ...pathToCopy(level, originals, path.slice(at))]
  }
  const packed = mapPaths(level, withFields(level, { objects, wires: level.wires && wires }), retarget)
  return updateObjects(packed, followers, (follower) =>
    follower.instanceOf === id ? { ...follower, instanceOf: source } : follower,
  )
}

/** With the fields that an instance has for itself. */
function posedLike(
  object: LevelObject,
  { parent, position, rotation, scale, hidden, locked }: LevelObject,
): LevelObject {
  return withFields(object, { parent, position, rotation, scale, hidden, locked })
}

/** Whether it is that object, an instance of it, an instance of such an instance, and so on. */
function follows(level: Level, id: string | undefined, source: string): boolean {
  return id !== undefined && (id === source || follows(level, findObject(level, id)?.instanceOf, source))
}
