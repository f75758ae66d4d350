import { closestPointOnSegment } from '../../geometry/triangle.ts'
import { distance, type Vec3 } from '../../geometry/vec3.ts'
import { PAINT_STEP } from '../shapes/painted-mesh.ts'
import { CellSet } from './cell-set.ts'
import type { Floor, FloorCell } from './floor.ts'
import { spread } from './spread.ts'

/** However wide the brush, it reaches no further up or down than this, which is less than a storey. */
const MOST_RELIEF = 1.75

/** Where the pointer is: on the ground if it is over any, and on a level plane at whatever height. */
export interface Aim {
  ground: Vec3 | undefined
  atHeight: (y: number) => Vec3 | undefined
}

/** A round brush drawn over the floor. It keeps to the storey that it is on, leaving it only by stairs and slopes. */
export class Stroke {
  readonly painted = new CellSet<FloorCell>()
  private readonly floor: Floor
  private readonly radius: number
  /** Where the brush is, and the cell that it last touched. They part when it is dragged over a wall or a drop. */
  private last: { point: Vec3; cell: FloorCell } | undefined

  constructor(floor: Floor, radius: number) {
    this.floor = floor
    // Any less, and a diagonal stroke would break into cells that meet only at their corners.
    this.radius = Math.max(radius, 0.75 * floor.side)
  }

  moveTo({ ground, atHeight }: Aim): void {
    const { last } = this
    const cell = ground && this.floor.cellAt(ground)
    if (ground && cell) {
      const swept = this.sweep(last?.cell ?? cell, last?.point ?? ground, ground)
      const isJoined = swept.has(cell)
      if (isJoined || !last || Math.abs(cell.y - last.cell.y) <= PAINT_STEP) {
        this.keep(swept)
        // The designer has carried the brush across a wall, or a gap, to more of this storey.
        if (!isJoined) this.keep(this.sweep(cell, last?.point ?? ground, ground))
        this.last = { point: ground, cell }
        return
      }
    }
    const point = last && atHeight(last.cell.y)
    if (!last || !point) return
    const swept = this.sweep(last.cell, last.point, point)
    this.keep(swept)
    const nearest = swept.cells.reduce((a, b) =>
      distance(a.centre, point) <= distance(b.centre, point) ? a : b,
    )
    this.last = { point, cell: nearest }
  }

  private sweep(seed: FloorCell, from: Vec3, to: Vec3): CellSet<FloorCell> {
    const relief = Math.min(this.radius + PAINT_STEP, MOST_RELIEF)
    const [low, high] = [Math.min(from.y, to.y) - relief, Math.max(from.y, to.y) + relief]
    const [start, end] = [flat(from), flat(to)]
    const accepts = ({ centre, y }: FloorCell): boolean =>
      y >= low &&
      y <= high &&
      distance(flat(centre), closestPointOnSegment(flat(centre), start, end)) <= this.radius
    return spread(this.floor, seed, { accepts, oneStorey: true })
  }

  private keep({ cells }: CellSet<FloorCell>): void {
    for (const cell of cells) this.painted.add(cell)
  }
}

function flat(point: Vec3): Vec3 {
  return { ...point, y: 0 }
}
