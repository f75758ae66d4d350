import { MAX_OBJECTS, type Level } from './schema/level.ts'
import { childrenOf, findObject, structureOf } from './structure.ts'

const MAX_NESTING = 64

export interface NestingFault {
  index: number
  field: 'id' | 'parent' | 'instanceOf'
  reason: string
}

/** What a schema cannot say: ids are unique, and groups and instances neither loop nor multiply without end. */
export function findNestingFault(level: Level): NestingFault | undefined {
  const { indexes } = structureOf(level)
  for (const [index, { id, parent }] of level.objects.entries()) {
    const last = indexes.get(id) ?? index
    if (last !== index) return { index: last, field: 'id', reason: `two objects are named "${id}"` }
    let depth = 0
    for (let above = findObject(level, parent); above; above = findObject(level, above.parent)) {
      if (++depth > MAX_NESTING) return { index, field: 'parent', reason: tooDeep(id) }
    }
  }

  const counts = new Map<string, number>()
  function count(id: string, depth: number): number {
    if (depth > MAX_NESTING) return Infinity
    let total = counts.get(id)
    if (total === undefined) {
      counts.set(id, Infinity)
      const source = findObject(level, findObject(level, id)?.instanceOf)
      total = source ? count(source.id, depth + 1) : 1
      for (const child of childrenOf(level, id)) total += count(child, depth + 1)
      counts.set(id, total)
    }
    return total
  }
  let placed = 0
  for (const id of childrenOf(level, undefined)) {
    placed += count(id, 0)
    if (placed <= MAX_OBJECTS) continue
    const reason = placed === Infinity ? tooDeep(id) : `instances make more than ${MAX_OBJECTS} objects`
    return { index: indexes.get(id) ?? 0, field: 'instanceOf', reason }
  }
  return undefined
}

function tooDeep(id: string): string {
  return `"${id}" is inside itself, or nested more than ${MAX_NESTING} deep`
}
