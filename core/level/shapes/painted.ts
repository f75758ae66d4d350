import { z } from 'zod'
import type { Bounds } from '../../geometry/bounds.ts'
import { coordinate, extent } from '../schema/values.ts'

/** 62,500 m² at the usual cell size. */
const MAX_PAINTED_CELLS = 1_000_000

/** A painted volume starts this far under its floor, so that feet on uneven ground are inside it. */
const PAINT_DEPTH = 0.15

const column = z.int().min(-1e8).max(1e8)
const span = z.int().min(1)

export const paintedSchema = z
  .object({
    type: z.literal('painted'),
    cell: z.number().min(0.05).max(10).default(0.25).meta({ unit: 'm', format: 'hidden' }),
    height: extent.default(1),
    tiles: z
      .array(z.tuple([column, column, span, span, coordinate]))
      .refine(
        (tiles) => tiles.reduce((sum, tile) => sum + tile[2] * tile[3], 0) <= MAX_PAINTED_CELLS,
        'must cover at most a million cells',
      )
      .meta({
        format: 'hidden',
        description:
          'Rectangles of cells: first column, first row, columns, rows, and the floor height in metres.',
      }),
  })
  .meta({ title: 'Painted', description: 'A volume that stands on painted floor.' })

export type Painted = z.output<typeof paintedSchema>
export type Tile = Painted['tiles'][number]

/** Column `x` and row `z` of the grid, on a floor `y` metres up. One square may be painted on several floors. */
export interface PaintedCell {
  x: number
  z: number
  y: number
}

export function cellsOf(tiles: Tile[]): PaintedCell[] {
  const cells: PaintedCell[] = []
  for (const [left, top, columns, rows, y] of tiles) {
    for (let z = top; z < top + rows; z++) for (let x = left; x < left + columns; x++) cells.push({ x, z, y })
  }
  return cells
}

/** Merges cells into few rectangles. The same cells give the same tiles, in whatever order they come. */
export function tilesOf(cells: PaintedCell[]): Tile[] {
  const strips: Tile[] = []
  for (const { x, z, y } of cells.toSorted((a, b) => a.y - b.y || a.z - b.z || a.x - b.x)) {
    const last = strips.at(-1)
    if (last?.[4] === y && last[1] === z && x <= last[0] + last[2]) last[2] = x - last[0] + 1
    else strips.push([x, z, 1, 1, y])
  }
  const growing = new Map<string, Tile>()
  return strips.filter((strip) => {
    const [x, z, columns, , y] = strip
    const key = `${x} ${columns} ${y}`
    const above = growing.get(key)
    const joins = above !== undefined && above[1] + above[3] === z
    if (joins) above[3]++
    else growing.set(key, strip)
    return !joins
  })
}

/** The space that a tile fills, in the shape's own coordinates. */
export function tileBounds({ cell, height }: Painted, [x, z, columns, rows, y]: Tile): Bounds {
  return {
    min: [x * cell, y - PAINT_DEPTH, z * cell],
    max: [(x + columns) * cell, y + height, (z + rows) * cell],
  }
}
