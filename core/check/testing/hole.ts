import type { Triple } from '../../geometry/vec3.ts'
import type { BakedLevel } from '../../play/baked.ts'

/** The level with a square shaft cut through everything from just above this point down. */
export function withHole(baked: BakedLevel, [x, y, z]: Triple, width: number): BakedLevel {
  const { positions, indices, objects } = baked.collision
  const outside: ((point: number[]) => number)[] = [
    (point) => point[0] - x - width / 2,
    (point) => x - width / 2 - point[0],
    (point) => point[2] - z - width / 2,
    (point) => z - width / 2 - point[2],
    (point) => point[1] - y - 0.5,
  ]
  const kept: number[] = []
  const owners: number[] = []
  objects.forEach((object, triangle) => {
    let rest = [0, 1, 2].map((corner) =>
      [0, 1, 2].map((axis) => positions[indices[triangle * 3 + corner] * 3 + axis]),
    )
    const clearOf = outside.find((side) => rest.every((point) => side(point) >= 0))
    for (const side of clearOf ? [clearOf] : outside) {
      const piece = clip(rest, side)
      for (let n = 2; n < piece.length; n++) {
        kept.push(...piece[0], ...piece[n - 1], ...piece[n])
        owners.push(object)
      }
      rest = clip(rest, (point) => -side(point))
    }
  })
  const collision = {
    positions: Float64Array.from(kept),
    indices: Uint32Array.from({ length: owners.length * 3 }, (_, n) => n),
    objects: Uint32Array.from(owners),
  }
  return { ...baked, collision }
}

/** The part of a polygon where `side` is not negative. */
function clip(polygon: number[][], side: (point: number[]) => number): number[][] {
  return polygon.flatMap((point, n) => {
    const next = polygon[(n + 1) % polygon.length]
    const [here, there] = [side(point), side(next)]
    const crossing =
      here * there < 0
        ? [point.map((value, axis) => value + ((next[axis] - value) * here) / (here - there))]
        : []
    return here >= 0 ? [point, ...crossing] : crossing
  })
}
