import type { Level } from './schema/level.ts'
import type { LevelObject } from './schema/object.ts'

/** How a level's objects relate. It is shared by every version that differs only in their other fields. */
export interface Structure {
  indexes: Map<string, number>
  /** Top-level objects are under `undefined`. */
  children: Map<string | undefined, string[]>
  instances: Map<string, string[]>
}

const known = new WeakMap<LevelObject[], Structure>()
let latest: { objects: LevelObject[]; structure: Structure } | undefined

export function structureOf({ objects }: Level): Structure {
  let structure = known.get(objects)
  if (!structure) {
    structure = latest && relateAlike(latest.objects, objects) ? latest.structure : relate(objects)
    known.set(objects, structure)
    latest = { objects, structure }
  }
  return structure
}

function relateAlike(before: LevelObject[], after: LevelObject[]): boolean {
  if (before.length !== after.length) return false
  for (let index = 0; index < after.length; index++) {
    const a = before[index]
    const b = after[index]
    if (a !== b && (a.id !== b.id || a.parent !== b.parent || a.instanceOf !== b.instanceOf)) return false
  }
  return true
}

function relate(objects: LevelObject[]): Structure {
  const indexes = new Map(objects.map(({ id }, index) => [id, index]))
  const structure: Structure = { indexes, children: new Map(), instances: new Map() }
  for (const { id, parent, instanceOf } of objects) {
    // An object whose parent is missing stays in sight at the top, where a rule reports it.
    append(structure.children, parent !== undefined && indexes.has(parent) ? parent : undefined, id)
    if (instanceOf !== undefined) append(structure.instances, instanceOf, id)
  }
  return structure
}

function append<Key>(lists: Map<Key, string[]>, key: Key, id: string): void {
  const list = lists.get(key)
  if (list) list.push(id)
  else lists.set(key, [id])
}

export function findObject(level: Level, id: string | undefined): LevelObject | undefined {
  const index = id === undefined ? undefined : structureOf(level).indexes.get(id)
  return index === undefined ? undefined : level.objects[index]
}

/** Those of these ids that exist. */
export function findObjects(level: Level, ids: Iterable<string>): LevelObject[] {
  return [...ids].flatMap((id) => findObject(level, id) ?? [])
}

export function childrenOf(level: Level, id: string | undefined): string[] {
  return structureOf(level).children.get(id) ?? []
}

export function instancesOf(level: Level, id: string): string[] {
  return structureOf(level).instances.get(id) ?? []
}

/** The object, then its parent, and so on up. */
export function lineageOf(level: Level, id: string | undefined): LevelObject[] {
  const lineage: LevelObject[] = []
  for (let object = findObject(level, id); object; object = findObject(level, object.parent))
    lineage.push(object)
  return lineage
}

/** Whether it is that object, or lies under it. */
export function isWithin(level: Level, id: string | undefined, holder: string): boolean {
  return lineageOf(level, id).some((above) => above.id === holder)
}

/** The nearest object that all of these lie under. */
export function commonParentOf(level: Level, ids: readonly string[]): string | undefined {
  const parents = findObjects(level, ids).map(({ parent }) => parent)
  return lineageOf(level, parents[0]).find(({ id }) => parents.every((parent) => isWithin(level, parent, id)))
    ?.id
}

export function withDescendants(level: Level, ids: Iterable<string>): Set<string> {
  const all = new Set(ids)
  for (const id of all) for (const child of childrenOf(level, id)) all.add(child)
  return all
}

/** Leaves out any object that would move anyway with another of these. */
export function topmost(level: Level, ids: readonly string[]): string[] {
  const all = new Set(ids)
  return ids.filter(
    (id) =>
      !lineageOf(level, id)
        .slice(1)
        .some((above) => all.has(above.id)),
  )
}

/** Every object whose place or look can depend on one of these: descendants, and instances of what holds them. */
export function dependantsOf(level: Level, ids: Iterable<string>): Set<string> {
  const { instances } = structureOf(level)
  const all = withDescendants(level, ids)
  if (instances.size === 0) return all
  for (const id of all) {
    for (const holder of [id, ...lineageOf(level, id).map((above) => above.id)]) {
      for (const instance of instances.get(holder) ?? []) all.add(instance)
    }
  }
  return all
}
