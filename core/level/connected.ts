import type { TriangleMesh } from '../geometry/triangle-mesh.ts'
import { PAINT_STEP } from './shapes/painted-mesh.ts'
import type { PaintedCell } from './shapes/painted.ts'

/** Cells join along their sides, where their floors are within a step. */
export function connectedCells(cells: PaintedCell[]): PaintedCell[][] {
  const squares = new Map<string, number[]>()
  cells.forEach(({ x, z }, number) => squares.set(`${x} ${z}`, [...(squares.get(`${x} ${z}`) ?? []), number]))
  const groups = new Groups(cells.length)
  cells.forEach(({ x, z, y }, number) => {
    for (const square of [`${x} ${z}`, `${x + 1} ${z}`, `${x} ${z + 1}`]) {
      for (const other of squares.get(square) ?? [])
        if (Math.abs(cells[other].y - y) <= PAINT_STEP) groups.join(number, other)
    }
  })
  return groups.list().map((group) => group.map((number) => cells[number]))
}

/** Triangles join where they have a corner in the same place. */
export function connectedMeshes({ positions, indices }: TriangleMesh): TriangleMesh[] {
  const groups = new Groups(indices.length / 3)
  const firstAt = new Map<string, number>()
  const placeOf = (vertex: number): ArrayLike<number> & Iterable<number> =>
    positions.subarray(vertex * 3, vertex * 3 + 3)
  indices.forEach((vertex, corner) => {
    const place = [...placeOf(vertex)].join()
    const triangle = Math.floor(corner / 3)
    groups.join(triangle, firstAt.get(place) ?? triangle)
    firstAt.set(place, triangle)
  })
  return groups.list().map((triangles) => {
    const vertices = triangles.flatMap((triangle) => [...indices.subarray(triangle * 3, triangle * 3 + 3)])
    return {
      positions: Float64Array.from(vertices.flatMap((vertex) => [...placeOf(vertex)])),
      indices: Uint32Array.from(vertices.keys()),
    }
  })
}

/** Disjoint sets of numbers. */
class Groups {
  private readonly leaders: Uint32Array

  constructor(count: number) {
    this.leaders = Uint32Array.from({ length: count }, (_, number) => number)
  }

  join(one: number, other: number): void {
    this.leaders[this.leaderOf(one)] = this.leaderOf(other)
  }

  /** In the order of their lowest numbers. */
  list(): number[][] {
    const groups = new Map<number, number[]>()
    for (const number of this.leaders.keys()) {
      const group = groups.get(this.leaderOf(number)) ?? []
      if (group.push(number) === 1) groups.set(this.leaderOf(number), group)
    }
    return [...groups.values()]
  }

  private leaderOf(number: number): number {
    const { leaders } = this
    let at = number
    for (; leaders[at] !== at; at = leaders[at]) leaders[at] = leaders[leaders[at]]
    return at
  }
}
