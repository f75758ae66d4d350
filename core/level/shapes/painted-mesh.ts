import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { cellsOf, type Painted, type PaintedCell } from './painted.ts'

/** Neighbouring cells whose floors differ by no more than this are one surface. */
export const PAINT_STEP = 0.5

const CORNERS = [
  [0, 0],
  [0, 1],
  [1, 1],
  [1, 0],
] as const
/** The neighbour beyond the edge from each corner to the next. */
const BEYOND = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
] as const

/** One body with no inner faces: a lid that flows over steps and slopes, and a skirt round its rim. */
export function paintedMesh(shape: Painted): TriangleMesh {
  const cells = cellsOf(shape.tiles)
  const floorNear = floorFinder(cells)
  const positions: number[] = []
  const indices: number[] = []
  const numbers = new Map<string, number>()

  /** The number of a corner's vertex on the lid. The one on the floor follows it. */
  function lidVertex(x: number, z: number, near: number): number {
    const floors = CORNERS.flatMap(([dx, dz]) => floorNear(x - dx, z - dz, near) ?? [])
    const y = floors.reduce((sum, floor) => sum + floor, 0) / floors.length
    const key = `${x} ${z} ${y}`
    let number = numbers.get(key)
    if (number === undefined) {
      numbers.set(key, (number = positions.length / 3))
      positions.push(
        x * shape.cell,
        y + shape.height,
        z * shape.cell,
        x * shape.cell,
        Math.min(...floors),
        z * shape.cell,
      )
    }
    return number
  }

  for (const { x, z, y } of cells) {
    const lid = CORNERS.map(([dx, dz]) => lidVertex(x + dx, z + dz, y))
    indices.push(lid[0], lid[1], lid[2], lid[0], lid[2], lid[3])
    BEYOND.forEach(([dx, dz], edge) => {
      const [a, b] = [lid[edge], lid[(edge + 1) % lid.length]]
      if (floorNear(x + dx, z + dz, y) === undefined) indices.push(a, a + 1, b + 1, a, b + 1, b)
    })
  }
  return { positions: Float64Array.from(positions), indices: Uint32Array.from(indices) }
}

/** Finds the painted floor of a square that belongs to the same surface as a height nearby. */
function floorFinder(cells: PaintedCell[]): (x: number, z: number, near: number) => number | undefined {
  const floors = new Map<string, number[]>()
  for (const { x, z, y } of cells) floors.set(`${x} ${z}`, [...(floors.get(`${x} ${z}`) ?? []), y])
  return (x, z, near) => floors.get(`${x} ${z}`)?.find((y) => Math.abs(y - near) <= PAINT_STEP)
}
