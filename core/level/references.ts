import type { Level } from './schema/level.ts'
import { childOf, isRecord, levelSchemaTree, type SchemaNode } from './schema/tree.ts'
import type { ReferenceKind } from './schema/values.ts'

export interface Reference {
  kind: ReferenceKind
  target: string
  /** Where it stands, such as `['objects', 3, 'role', 'needs']`. */
  path: (string | number)[]
}

const FILE_KINDS: ReferenceKind[] = ['mesh', 'image', 'sound', 'script', 'replay']

export function isFileReference({ kind }: Reference): boolean {
  return FILE_KINDS.includes(kind)
}

/**
 * Rewrites every id and path that the schema marks as a reference, in a level or, given its node,
 * any part of one. What does not change keeps its identity.
 */
export function mapReferences<T>(
  value: T,
  retarget: (reference: Reference) => string,
  node = levelSchemaTree(),
): T {
  const path: Reference['path'] = []

  function visitChild(
    parentNode: SchemaNode,
    parent: unknown,
    key: string | number,
    child: unknown,
  ): unknown {
    if (typeof child === 'number') return child
    path.push(key)
    const mapped = visit(childOf(parentNode, parent, key), child)
    path.pop()
    return mapped
  }

  function visit(at: SchemaNode, part: unknown): unknown {
    if (typeof part === 'string')
      return at.refersTo ? retarget({ kind: at.refersTo, target: part, path: [...path] }) : part
    if (Array.isArray(part) && at.items) {
      const mapped = part.map((child, index) => visitChild(at, part, index, child))
      return mapped.some((child, index) => child !== part[index]) ? mapped : part
    }
    if (isRecord(part) && (at.properties ?? at.oneOf)) {
      let result = part
      for (const key of Object.keys(part)) {
        const mapped = visitChild(at, part, key, part[key])
        if (mapped !== part[key]) result = { ...result, [key]: mapped }
      }
      return result
    }
    return part
  }

  return visit(node, value) as T
}

export function referencesIn(level: Level): Reference[] {
  const found: Reference[] = []
  mapReferences(level, (reference) => {
    found.push(reference)
    return reference.target
  })
  return found
}

/** Every item that the level declares or can put in the player's hands, in a stable order. */
export function itemIdsOf(level: Level): string[] {
  const named = referencesIn(level).filter(({ kind, target }) => kind === 'item' && target !== '')
  return [
    ...new Set([...(level.items ?? []).map(({ id }) => id), ...named.map(({ target }) => target)]),
  ].sort()
}
