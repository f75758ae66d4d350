import { PAINT_STEP } from '../shapes/painted-mesh.ts'
import type { PaintedCell } from '../shapes/painted.ts'

/** More rows than any level has, and few enough that a column and a row make one exact number. */
const ROWS = 0x4000000

/** Cells by square and storey. Two in one square whose floors are within a step of each other are the same. */
export class CellSet<Cell extends PaintedCell = PaintedCell> {
  /** In the order added. */
  readonly cells: Cell[] = []
  private readonly squares = new Map<number, Cell[]>()

  constructor(cells: Cell[] = []) {
    for (const cell of cells) this.add(cell)
  }

  has({ x, y, z }: PaintedCell, within = PAINT_STEP): boolean {
    return this.squares.get(x * ROWS + z)?.some((cell) => Math.abs(cell.y - y) <= within) ?? false
  }

  add(cell: Cell): void {
    if (this.has(cell)) return
    const key = cell.x * ROWS + cell.z
    this.squares.set(key, [...(this.squares.get(key) ?? []), cell])
    this.cells.push(cell)
  }
}
