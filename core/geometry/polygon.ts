import { edgesRound } from './exact-hull.ts'

export type Point2 = [u: number, v: number]

/** In metres. Sides nearer than this touch. */
const TOUCHING = 1e-6
/** A point that is off a side by less than this share of its length is on it. */
export const IN_LINE = 1e-10

export const turnOf = (a: Point2, b: Point2, c: Point2): number =>
  (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

/** The dot product of the ways from `a` to `b` and to `c`. */
export const reachOf = (a: Point2, b: Point2, c: Point2): number =>
  (b[0] - a[0]) * (c[0] - a[0]) + (b[1] - a[1]) * (c[1] - a[1])

/** Positive if it runs from +U round to +V. */
export function signedArea(polygon: Point2[]): number {
  return edgesRound(polygon).reduce((sum, [a, b]) => sum + turnOf(polygon[0], a, b), 0) / 2
}

function touches(a: Point2, b: Point2, point: Point2): boolean {
  const share = Math.min(1, Math.max(0, reachOf(a, b, point) / (reachOf(a, b, b) || 1)))
  return [0, 1].every((axis) => Math.abs(a[axis] + share * (b[axis] - a[axis]) - point[axis]) < TOUCHING)
}

export function sidesMeet([a, b]: [Point2, Point2], [c, d]: [Point2, Point2]): boolean {
  const isClear = (axis: number): boolean =>
    Math.min(a[axis], b[axis]) > Math.max(c[axis], d[axis]) + TOUCHING ||
    Math.min(c[axis], d[axis]) > Math.max(a[axis], b[axis]) + TOUCHING
  if (isClear(0) || isClear(1)) return false
  const crosses = turnOf(a, b, c) * turnOf(a, b, d) < 0 && turnOf(c, d, a) * turnOf(c, d, b) < 0
  return crosses || touches(a, b, c) || touches(a, b, d) || touches(c, d, a) || touches(c, d, b)
}

/** Whether it has an inside, and neither crosses nor touches itself. */
export function isSimple(polygon: Point2[]): boolean {
  const sides = edgesRound(polygon)
  const doublesBack = edgesRound(sides).some(([[a, b], [, c]]) => touches(a, b, c) || touches(b, c, a))
  if (polygon.length < 3 || doublesBack) return false
  return sides.every((side, at) =>
    sides.slice(at + 2, at === 0 ? -1 : undefined).every((other) => !sidesMeet(side, other)),
  )
}

export function encloses(polygon: Point2[], point: Point2): boolean {
  const crossed = edgesRound(polygon).filter(
    ([a, b]) => a[1] <= point[1] !== b[1] <= point[1] && turnOf(a, b, point) > 0 === a[1] < b[1],
  )
  return crossed.length % 2 === 1
}

/** Of length 1, for each side. */
export function inwardNormals(polygon: Point2[]): Point2[] {
  const sign = Math.sign(signedArea(polygon))
  return edgesRound(polygon).map(([a, b]) => {
    const share = sign / Math.sqrt(reachOf(a, b, b))
    return [(a[1] - b[1]) * share, (b[0] - a[0]) * share]
  })
}

/** With every side moved inwards and the corners mitred. Undefined where there is no room for that. */
export function inset(polygon: Point2[], by: number): Point2[] | undefined {
  const normals = inwardNormals(polygon)
  const inner = polygon.map(([u, v], at): Point2 => {
    const [[a, b], [c, d]] = [normals[at], normals[(at || polygon.length) - 1]]
    const mitre = by / (1 + a * c + b * d)
    return [u + (a + c) * mitre, v + (b + d) * mitre]
  })
  const [outside, inside] = [edgesRound(polygon), edgesRound(inner)]
  const fits = inside.every(([c, d], at) => {
    const [a, b] = outside[at]
    return reachOf(a, b, d) > reachOf(a, b, c) && outside.every((side) => !sidesMeet(side, [c, d]))
  })
  return fits && isSimple(inner) && encloses(polygon, inner[0]) ? inner : undefined
}
