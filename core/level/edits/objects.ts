import type { Triple } from '../../geometry/vec3.ts'
import type { Level } from '../schema/level.ts'
import type { LevelObject } from '../schema/object.ts'
import { structureOf } from '../structure.ts'

/** Rounds away the noise of arithmetic, so that files stay readable and pieces meet exactly. */
export function tidy(value: number, places = 5): number {
  return Number(value.toFixed(places)) + 0
}

export function tidyTriple([x, y, z]: Readonly<Triple>, places?: number): Triple {
  return [tidy(x, places), tidy(y, places), tidy(z, places)]
}

/** A copy with these fields changed. A field set to `undefined` is left out. */
export function withFields<T extends object>(value: T, fields: Partial<T>): T {
  return Object.fromEntries(
    Object.entries({ ...value, ...fields }).filter(([, field]) => field !== undefined),
  ) as T
}

/** For parts of a level, which are plain data. The order of their fields counts. */
export function isSame(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b)
}

/** Hands out ids that are not yet taken: `wall`, then `wall-2`, `wall-3`. */
export function idMaker(taken: Iterable<string>): (wanted: string) => string {
  const used = new Set(taken)
  const lastNumbers = new Map<string, number>()
  return (wanted) => {
    let id = wanted.trim().slice(0, 180) || 'object'
    const stem = id.replace(/-\d+$/, '')
    let number = lastNumbers.get(stem) ?? 1
    while (used.has(id)) id = `${stem}-${++number}`
    lastNumbers.set(stem, number)
    used.add(id)
    return id
  }
}

export function freshId(level: Level, wanted: string): string {
  return idMaker(structureOf(level).indexes.keys())(wanted)
}

/** Their ids must be fresh. */
export function addObjects(level: Level, objects: LevelObject[]): Level {
  return { ...level, objects: [...level.objects, ...objects] }
}

/** An update that leaves an object equal to what it was changes nothing. */
export function updateObjects(
  level: Level,
  ids: Iterable<string>,
  update: (object: LevelObject) => LevelObject,
): Level {
  const { indexes } = structureOf(level)
  let objects = level.objects
  for (const id of ids) {
    const index = indexes.get(id)
    if (index === undefined) continue
    const updated = update(objects[index])
    if (isSame(updated, objects[index])) continue
    if (objects === level.objects) objects = objects.slice()
    objects[index] = updated
  }
  return objects === level.objects ? level : { ...level, objects }
}
