import type { Unlocks } from '../../../../core/check/report.ts'

export interface Spot {
  column: number
  row: number
}

/** Each node stands one column after the latest thing that leads to it, near the rows of those things. */
export function layOut({ nodes, edges }: Unlocks): Map<string, Spot> {
  const sourcesOf = (key: string): string[] => edges.filter(({ to }) => to === key).map(({ from }) => from)
  const columns = new Map<string, number>()
  function columnOf(key: string): number {
    if (!columns.has(key)) {
      // An edge that closes a loop finds this, and so counts for nothing.
      columns.set(key, -1)
      columns.set(key, Math.max(-1, ...sourcesOf(key).map(columnOf)) + 1)
    }
    return columns.get(key) ?? 0
  }

  const spots = new Map<string, Spot>()
  const keys = nodes.map(({ key }) => key)
  const last = Math.max(-1, ...keys.map(columnOf))
  for (let column = 0; column <= last; column++) {
    const wanted = keys
      .filter((key) => columnOf(key) === column)
      .map((key) => {
        const rows = sourcesOf(key).flatMap((source) => spots.get(source)?.row ?? [])
        return { key, row: Math.floor(rows.reduce((sum, row) => sum + row, 0) / (rows.length || 1)) }
      })
    let free = 0
    for (const { key, row } of wanted.sort((a, b) => a.row - b.row)) {
      spots.set(key, { column, row: Math.max(row, free) })
      free = Math.max(row, free) + 1
    }
  }
  return spots
}
