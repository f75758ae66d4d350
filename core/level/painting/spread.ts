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
 * All that the player could walk to from a cell, and the fringe between that and the walls.
 * It does not leak through a slit or under a table to floor beyond.
 */
export function connectedFloor(floor: Floor, seed: FloorCell, most = MOST_SPREAD): CellSet<FloorCell> {
  const fringeWidth = Math.ceil(floor.player.radius / floor.side)
  const around = spread(floor, seed, { accepts: () => true, most: 8 * fringeWidth * fringeWidth })
  const start = around.cells.find((cell) => floor.canStand(cell))
  // Where nobody can stand, such as a steep bank, what is connected is the rest of that bank.
  if (!start) return spread(floor, seed, { accepts: (cell) => !floor.canStand(cell), most })
  const found = spread(floor, start, { accepts: (cell) => floor.canStand(cell), most })
  for (let ring = 0, from = 0; ring < fringeWidth; ring++) {
    const inner = found.cells.slice(from)
    from = found.cells.length
    for (const cell of inner)
      for (const next of unseenBeside(floor, cell, found)) if (!floor.canStand(next)) found.add(next)
  }
  return found
}
