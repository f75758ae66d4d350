import { CELL, type Coverage, type Finding } from '../../../core/check/report.ts'
import { boundsOf, sizeOf } from '../../../core/geometry/bounds.ts'
import { tidy } from '../../../core/level/edits/objects.ts'
import { markup, type Markup } from '../../../core/plan/markup.ts'

/** Metres between two floors at least. Stairs and ledges between are drawn with the nearer. */
const STOREY = 2.2
const MOST_FLOORS = 12
/** A height with less than this share of the ground is not a floor of its own. */
const LEAST_SHARE = 0.015
/** Squares across a map at most. A larger level is drawn coarser. */
const MOST_SQUARES = 500

export const CELL_CLASSES = [
  { kind: CELL.reachable, name: 'reachable', label: 'Reachable' },
  { kind: CELL.noWayBack, name: 'trapped', label: 'No way back' },
  { kind: CELL.fallsOut, name: 'falls', label: 'Falls out' },
]

/** A plan of each floor from the top down, north up, with the findings numbered in their order. */
export function floorMaps(coverage: Coverage, findings: Finding[]): Markup[] {
  const { positions, origin, kinds } = coverage
  if (kinds.length === 0) return []
  const floors = floorsOf(coverage)
  const floorAt = (y: number): number =>
    floors.reduce((best, floor) => (Math.abs(floor - y) < Math.abs(best - y) ? floor : best))
  const bounds = boundsOf(positions)
  const [width, , depth] = sizeOf(bounds)
  const square = coverage.cell * Math.max(1, Math.ceil(Math.max(width, depth) / coverage.cell / MOST_SQUARES))
  // Squares are centred on the lattice, which is fixed in the world.
  const [left, top] = [0, 2].map((axis) => Math.round((bounds.min[axis] + origin[axis]) / square))
  const toMap = (x: number, z: number): number[] => [x / square - left + 0.5, z / square - top + 0.5]
  const [columns, rows] = [width, depth].map((length) => Math.ceil(length / square) + 2)

  const plans = new Map(floors.map((floor) => [floor, new Uint8Array(columns * rows)]))
  kinds.forEach((kind, cell) => {
    const [column, row] = toMap(positions[cell * 3] + origin[0], positions[cell * 3 + 2] + origin[2]).map(
      Math.floor,
    )
    const plan = plans.get(floorAt(positions[cell * 3 + 1]))
    if (plan) plan[row * columns + column] = Math.max(plan[row * columns + column], kind + 1)
  })
  const outline = runs(columns, rows, (at) => [...plans.values()].some((plan) => plan[at] > 0))
  const pin = Math.max(columns, rows) / 36

  return [...plans].map(([floor, plan]) => {
    const pins = findings.flatMap(({ position: [x, y, z], severity, accepted }, at) => {
      const [column, row] = toMap(x, z)
      const isOnMap =
        (x || y || z) && column > -pin && column < columns + pin && row > -pin && row < rows + pin
      if (!isOnMap || floorAt(y - origin[1]) !== floor) return []
      const style = accepted === undefined ? severity : 'accepted'
      return markup`<g class="pin ${style}" transform="translate(${column.toFixed(1)} ${row.toFixed(1)}) scale(${pin.toFixed(2)})"><circle r="1"/><text>${at + 1}</text></g>`
    })
    const caption = `Floor at ${tidy(floor + origin[1], 1).toFixed(1)} m`
    return markup`<figure><svg role="img" aria-label="${caption}" viewBox="${-2 * pin} ${-2 * pin} ${columns + 4 * pin} ${rows + 4 * pin}">
${floors.length > 1 && markup`<path class="elsewhere" d="${outline}"/>`}
${CELL_CLASSES.map(({ kind, name }) => markup`<path class="${name}" d="${runs(columns, rows, (at) => plan[at] === kind + 1)}"/>`)}${pins}
</svg><figcaption>${caption} · ${Math.round(width)} × ${Math.round(depth)} m</figcaption></figure>`
  })
}

/** The heights with the most ground, from `origin`. */
function floorsOf({ positions, kinds }: Coverage): number[] {
  const bands = new Map<number, { cells: number; total: number }>()
  for (let at = 1; at < positions.length; at += 3) {
    const { cells, total } = bands.get(Math.round(positions[at] * 2)) ?? { cells: 0, total: 0 }
    bands.set(Math.round(positions[at] * 2), { cells: cells + 1, total: total + positions[at] })
  }
  const floors: number[] = []
  for (const { cells, total } of [...bands.values()].sort((a, b) => b.cells - a.cells)) {
    const isApart = floors.every((floor) => Math.abs(floor - total / cells) >= STOREY)
    if (
      isApart &&
      floors.length < MOST_FLOORS &&
      (floors.length === 0 || cells >= LEAST_SHARE * kinds.length)
    )
      floors.push(total / cells)
  }
  return floors.sort((a, b) => b - a)
}

/** Path data for the squares that are filled, a row's neighbours together. */
function runs(columns: number, rows: number, isFilled: (at: number) => boolean): string {
  let path = ''
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const start = column
      while (column < columns && isFilled(row * columns + column)) column++
      if (column > start) path += `M${start} ${row}h${column - start}v1h${start - column}z`
    }
  }
  return path
}
