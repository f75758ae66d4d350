import { mapPaths, ownerOf } from '../member-paths.ts'
import type { Level } from '../schema/level.ts'
import type { Wire } from '../schema/logic.ts'
import type { LevelObject } from '../schema/object.ts'
import { listNode, type SchemaNode } from '../schema/tree.ts'
import { findObject, findObjects, isWithin, structureOf, withDescendants } from '../structure.ts'
import { addObjects, idMaker } from './objects.ts'

/** Objects lifted out of a level, with their descendants and the wires that start at them. */
export interface Clipping {
  /** The level that they were in, which says what their references mean. */
  from: Level
  objects: LevelObject[]
  wires: Wire[]
}

export interface Insertion {
  level: Level
  /** The new objects that are not inside another new one. */
  roots: string[]
}

/** The id that each object's copy has. */
export type Renaming = ReadonlyMap<string, string>

export function clip(level: Level, ids: readonly string[]): Clipping {
  const all = withDescendants(level, ids)
  return {
    from: level,
    objects: findObjects(level, all),
    wires: (level.wires ?? []).filter(({ from }) => all.has(ownerOf(level, from) ?? '')),
  }
}

/** Each object keeps its id if that is free in the level. */
export function freshIds(level: Level, objects: LevelObject[]): Map<string, string> {
  const makeId = idMaker([...structureOf(level).indexes.keys(), ...objects.map(({ id }) => id)])
  return new Map(objects.map(({ id }) => [id, findObject(level, id) ? makeId(id) : id]))
}

/** References within the clipping follow; those out of it stay. */
export function renameClipping({ from, objects, wires }: Clipping, ids: Renaming): Omit<Clipping, 'from'> {
  return {
    objects: objects.map((object) => ({
      ...pointAtCopies(from, ids, object, listNode('objects')),
      id: ids.get(object.id) ?? object.id,
    })),
    wires: wires.map((wire) => pointAtCopies(from, ids, wire, listNode('wires'))),
  }
}

export function pointAtCopies<T>(from: Level, ids: Renaming, value: T, node: SchemaNode): T {
  return mapPaths(from, value, (path) => pathToCopy(from, ids, path), node)
}

/** An instance that was copied without its source still has members of the same names. */
export function pathToCopy(from: Level, ids: Renaming, [id, ...members]: string[]): string[] {
  function followsCopy(instance: string): boolean {
    const source = findObject(from, instance)?.instanceOf ?? ''
    return ids.has(source) && (isWithin(from, members[0], source) || followsCopy(source))
  }
  const isInCopy = members.length > 0 && ids.has(id) && followsCopy(id)
  return [ids.get(id) ?? id, ...(isInCopy ? pathToCopy(from, ids, members) : members)]
}

export function insert(level: Level, clipping: Clipping, ids = freshIds(level, clipping.objects)): Insertion {
  const { objects, wires } = renameClipping(clipping, ids)
  const added = addObjects(level, objects)
  return {
    level: wires.length > 0 ? { ...added, wires: [...(level.wires ?? []), ...wires] } : added,
    roots: objects.filter((_, index) => !ids.has(clipping.objects[index].parent ?? '')).map(({ id }) => id),
  }
}
