import type { Level } from './schema/level.ts'
import type { LevelObject } from './schema/object.ts'

/** All that a designer edits and saves together. */
export interface LevelDocument {
  level: Level
  /** The text of each script, by its path in the project. */
  scripts: Readonly<Record<string, string>>
  /** Only of a level that is taken as part of a game: the ids of its objects that goals arrive at. */
  entrances?: readonly string[]
}

type Entry = readonly [index: number, object: LevelObject]

/** Objects that left a list, by their old index, and that came into it, by their new one. An edited object does both. */
export interface ObjectChanges {
  removed: Entry[]
  added: Entry[]
}

type FieldChange = readonly [key: string, before: unknown, after: unknown]

/** The difference between two versions of a document. Edits are plain functions; nobody writes an inverse. */
export interface Patch {
  objects: ObjectChanges
  fields: FieldChange[]
  scripts: FieldChange[]
}

export function diff(before: LevelDocument, after: LevelDocument): Patch {
  return {
    objects: diffObjects(before.level.objects, after.level.objects),
    fields: diffFields(before.level, after.level).filter(([key]) => key !== 'objects'),
    scripts: diffFields(before.scripts, after.scripts),
  }
}

export function isEmptyPatch({ objects, fields, scripts }: Patch): boolean {
  return objects.added.length + objects.removed.length + fields.length + scripts.length === 0
}

export function invertPatch({ objects, fields, scripts }: Patch): Patch {
  const reverse = ([key, before, after]: FieldChange): FieldChange => [key, after, before]
  return {
    objects: { removed: objects.added, added: objects.removed },
    fields: fields.map(reverse),
    scripts: scripts.map(reverse),
  }
}

export function applyPatch({ level, scripts }: LevelDocument, patch: Patch): LevelDocument {
  const objects = applyObjects(level.objects, patch.objects)
  const withFields = applyFields(level, patch.fields)
  return {
    level: objects === level.objects ? withFields : { ...withFields, objects },
    scripts: applyFields(scripts, patch.scripts),
  }
}

/** Goes by identity, so the cost of a small edit is one pass of comparisons. */
export function diffObjects(before: LevelObject[], after: LevelObject[]): ObjectChanges {
  const changes: ObjectChanges = { removed: [], added: [] }
  if (before === after) return changes
  if (before.length === after.length) {
    for (let index = 0; index < after.length; index++) {
      if (before[index] === after[index]) continue
      changes.removed.push([index, before[index]])
      changes.added.push([index, after[index]])
    }
    return changes
  }
  const stayed = new Set(after)
  let from = 0
  const dropLeavers = (): void => {
    for (; from < before.length && !stayed.has(before[from]); from++)
      changes.removed.push([from, before[from]])
  }
  after.forEach((object, index) => {
    dropLeavers()
    if (before[from] === object) from++
    else changes.added.push([index, object])
    stayed.delete(object)
  })
  dropLeavers()
  return changes
}

/** Those that are new or changed. */
export function editedObjects(before: Level, after: Level): LevelObject[] {
  return diffObjects(before.objects, after.objects).added.map(([, object]) => object)
}

function applyObjects(objects: LevelObject[], { removed, added }: ObjectChanges): LevelObject[] {
  if (removed.length === added.length && removed.every(([index], at) => index === added[at][0])) {
    const edited = added.length > 0 ? objects.slice() : objects
    for (const [index, object] of added) edited[index] = object
    return edited
  }
  const gone = new Set(removed.map(([index]) => index))
  const kept = objects.filter((_, index) => !gone.has(index))
  const arrivals = new Map(added)
  let next = 0
  return Array.from({ length: kept.length + added.length }, (_, index) => arrivals.get(index) ?? kept[next++])
}

function diffFields(before: object, after: object): FieldChange[] {
  if (before === after) return []
  const [was, is] = [before, after].map((fields) => new Map<string, unknown>(Object.entries(fields)))
  const keys = [...new Set([...was.keys(), ...is.keys()])]
  return keys.filter((key) => was.get(key) !== is.get(key)).map((key) => [key, was.get(key), is.get(key)])
}

function applyFields<T extends object>(fields: T, changes: FieldChange[]): T {
  if (changes.length === 0) return fields
  const all = new Map<string, unknown>(Object.entries(fields))
  for (const [key, , after] of changes) {
    if (after === undefined) all.delete(key)
    else all.set(key, after)
  }
  return Object.fromEntries(all) as T
}
