import { worldTransformOf } from '../placement.ts'
import { mapReferences } from '../references.ts'
import type { Level } from '../schema/level.ts'
import type { Wire } from '../schema/logic.ts'
import type { LevelObject } from '../schema/object.ts'
import { listNode, type SchemaNode } from '../schema/tree.ts'
import { findObject, findObjects, structureOf, topmost, withDescendants } from '../structure.ts'
import { addObjects, idMaker, posedAt, updateObjects, withFields } from './objects.ts'

/** Objects lifted out of a level, with their descendants and the wires that start at them. */
export interface Clipping {
  objects: LevelObject[]
  wires: Wire[]
}

export interface Insertion {
  level: Level
  /** The new objects that are not inside another new one. */
  roots: string[]
}

export function clip(level: Level, ids: readonly string[]): Clipping {
  const all = withDescendants(level, ids)
  return {
    objects: findObjects(level, all),
    wires: (level.wires ?? []).filter(({ from }) => from !== undefined && all.has(from)),
  }
}

/** A clipping that needs nothing else of its level: it is posed in world space, and instances are unpacked. */
export function clipAlone(level: Level, ids: readonly string[]): Clipping {
  const roots = topmost(level, ids)
  const whole = unpackAll(level, (current) => {
    const inside = withDescendants(current, roots)
    return findObjects(current, inside).find(
      ({ instanceOf }) => findObject(current, instanceOf) && !inside.has(instanceOf ?? ''),
    )
  })
  const loose = updateObjects(whole, roots, (object) =>
    object.parent === undefined
      ? object
      : posedAt(whole, withFields(object, { parent: undefined }), worldTransformOf(whole, object.id)),
  )
  return clip(loose, roots)
}

/** Adds a clipping under fresh ids, or those in `given`. References within it follow; those out of it stay. */
export function insert(
  level: Level,
  { objects, wires }: Clipping,
  given = new Map<string, string>(),
): Insertion {
  const makeId = idMaker(structureOf(level).indexes.keys())
  const ids = new Map(objects.map(({ id }) => [id, given.get(id) ?? makeId(id)]))
  const retarget = <T>(value: T, node: SchemaNode): T =>
    mapReferences(
      value,
      ({ kind, target }) => (kind === 'object' ? (ids.get(target) ?? target) : target),
      node,
    )
  const copies = objects.map((object) => ({
    ...retarget(object, listNode('objects')),
    id: ids.get(object.id) ?? object.id,
  }))
  const added = addObjects(level, copies)
  return {
    level:
      wires.length > 0
        ? {
            ...added,
            wires: [...(level.wires ?? []), ...wires.map((wire) => retarget(wire, listNode('wires')))],
          }
        : added,
    roots: copies.filter((_, index) => !ids.has(objects[index].parent ?? '')).map(({ id }) => id),
  }
}

/** Turns an instance into objects of its own, which no longer follow the source. */
export function unpack(level: Level, id: string): Level {
  const instance = findObject(level, id)
  const source = findObject(level, instance?.instanceOf)
  if (!instance || !source) return level
  const clipping = clip(level, [source.id])
  const { objects, ...rest } = insert(level, clipping, new Map([[source.id, id]])).level
  const [twin, ...members] = objects.slice(level.objects.length)
  const { parent, position, rotation, scale, hidden, locked } = instance
  const own = withFields(twin, { parent, position, rotation, scale, hidden, locked })
  const unpacked: Level = {
    ...rest,
    objects: [...level.objects.map((object) => (object === instance ? own : object)), ...members],
  }
  const newIds = new Map(
    members.map((member, index) => [`${id}/${clipping.objects[index + 1].id}`, member.id]),
  )
  return mapReferences(unpacked, ({ kind, target }) =>
    kind === 'object' ? (newIds.get(target) ?? target) : target,
  )
}

/** Unpacks whichever instance `next` finds, until it finds none. */
export function unpackAll(level: Level, next: (level: Level) => LevelObject | undefined): Level {
  let current = level
  for (let instance = next(current); instance; instance = next(current))
    current = unpack(current, instance.id)
  return current
}
