import type { Vec3 } from '../../geometry/vec3.ts'
import { PAINT_STEP } from '../shapes/painted-mesh.ts'
import type { PaintedCell } from '../shapes/painted.ts'
import { CellSet } from './cell-set.ts'
import { SIDES, type Floor, type FloorCell } from './floor.ts'

/** 10,000 m² at the usual cell size. One box or fill stops here, so that open country does not hang the editor. */
export const MOST_SPREAD = 160_000

interface Limits {
  accepts: (cell: FloorCell) => boolean
  /** Only the first floor reached in each square, so that paint never curls under itself. */
  oneStorey?: boolean
  most?: number
}

/** All that joins a cell within some limits, nearest first. */
export function spread(
  floor: Floor,
  seed: FloorCell,
  { accepts, oneStorey, most = MOST_SPREAD }: Limits,
): CellSet<FloorCell> {
  const found = new CellSet([seed])
  for (const cell of found.cells) {
    if (found.cells.length >= most) break
    for (const next of unseenBeside(floor, cell, found, oneStorey)) if (accepts(next)) found.add(next)
  }
  return found
}

function unseenBeside(
  floor: Floor,
  { x, y, z, centre }: FloorCell,
  seen: CellSet,
  oneStorey = false,
): FloorCell[] {
  return SIDES.flatMap(([dx, dz]) =>
    seen.has({ x: x + dx, y, z: z + dz }, oneStorey ? Infinity : PAINT_STEP)
      ? []
      : (floor.reach(centre, x + dx, z + dz) ?? []),
  )
}

/** The floor that joins `seed` within the rectangle of squares between two corners. */
export function boxOfFloor(floor: Floor, seed: FloorCell, from: Vec3, to: Vec3): CellSet<FloorCell> {
  const [a, b] = [floor.squareAt(from), floor.squareAt(to)]
  const accepts = ({ x, z }: PaintedCell): boolean => (x - a.x) * (x - b.x) <= 0 && (z - a.z) * (z - b.z) <= 0
  return spread(floor, seed, { accepts, oneStorey: true })
}

/**
 * All that the player could walk to from a cell, and the fringe between that and the walls. It does not leak
 * through a slit or under a table to floor beyond. A big floor takes seconds, so it is found a little at a time.
 */
export class Fill {
  readonly found: CellSet<FloorCell>
  private readonly floor: Floor
  /** False on a steep bank or the like, where what is connected is the rest of that bank. */
  private readonly standable: boolean
  private readonly fringeWidth: number
  private readonly waiting: { cell: FloorCell; intoFringe: number }[]
  private done = 0

  constructor(floor: Floor, seed: FloorCell) {
    this.floor = floor
    this.fringeWidth = Math.ceil(floor.player.radius / floor.side)
    const around = spread(floor, seed, { accepts: () => true, most: 8 * this.fringeWidth * this.fringeWidth })
    const start = around.cells.find((cell) => floor.canStand(cell)) ?? seed
    this.standable = floor.canStand(start)
    this.found = new CellSet([start])
    this.waiting = [{ cell: start, intoFringe: 0 }]
  }

  /** Looks beside this many more cells. Gives false once there is no more to find. */
  grow(count: number): boolean {
    const { floor, found, waiting } = this
    for (const last = this.done + count; this.done < last; this.done++) {
      if (this.done === waiting.length || found.cells.length >= MOST_SPREAD) return false
      const { cell, intoFringe } = waiting[this.done]
      for (const next of unseenBeside(floor, cell, found)) {
        const isAlike = floor.canStand(next) === this.standable
        if (isAlike ? intoFringe > 0 : !this.standable) continue
        found.add(next)
        const depth = isAlike ? 0 : intoFringe + 1
        if (depth < this.fringeWidth) waiting.push({ cell: next, intoFringe: depth })
      }
    }
    return true
  }
}
