import type { Level } from '../../../../core/level/schema/level.ts'
import { childrenOf, lineageOf } from '../../../../core/level/structure.ts'

export interface Row {
  id: string
  depth: number
  /** Undefined for an object with no children. */
  open: boolean | undefined
  /** It does not match the search, and is listed only because something in it does. */
  onlyAbove: boolean
}

/** The tree as it is listed. A search shows what matches by name, role, shape or file, under its ancestors. */
export function rowsOf(level: Level, opened: ReadonlySet<string>, search: string): Row[] {
  const found = search.trim() === '' ? undefined : matching(level, search.toLowerCase().split(/\s+/))
  const kept = found && new Set([...found].flatMap((id) => lineageOf(level, id).map((above) => above.id)))
  const rows: Row[] = []
  function list(parent: string | undefined, depth: number): void {
    for (const id of childrenOf(level, parent)) {
      if (kept && !kept.has(id)) continue
      const open = childrenOf(level, id).length > 0 ? kept !== undefined || opened.has(id) : undefined
      rows.push({ id, depth, open, onlyAbove: found?.has(id) === false })
      if (open) list(id, depth + 1)
    }
  }
  list(undefined, 0)
  return rows
}

function matching(level: Level, words: string[]): Set<string> {
  const found = level.objects.filter(({ id, role, shape, light }) => {
    const text = [id, role?.type, shape?.type, shape?.type === 'mesh' && shape.source, light && 'light']
      .filter(Boolean)
      .join(' ')
      .toLowerCase()
    return words.every((word) => text.includes(word))
  })
  return new Set(found.map(({ id }) => id))
}
