import type { Vec3 } from './vec3.ts'

/** Points are taken to the micrometre, as whole numbers, so that no test of which side one is on can err. */
const STEPS_PER_METRE = 1e6

type Whole = [bigint, bigint, bigint]
export type Corners = [number, number, number]

interface Facet {
  corners: Corners
  normal: Whole
}

const minus = (a: Whole, b: Whole): Whole => [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
const dot = (a: Whole, b: Whole): bigint => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
const cross = (a: Whole, b: Whole): Whole => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
]

export function edgesRound<T>(loop: readonly T[]): [T, T][] {
  return loop.map((from, at) => [from, loop[(at + 1) % loop.length]])
}

/**
 * The triangles of the convex hull of a few points, as their numbers, anticlockwise from outside. It is always
 * closed, and has no triangles if the points lie in one plane.
 */
export function exactHull(points: readonly Vec3[]): Corners[] {
  const toWhole = (value: number): bigint => BigInt(Math.round(value * STEPS_PER_METRE))
  const whole = points.map(({ x, y, z }): Whole => [toWhole(x), toWhole(y), toWhole(z)])
  const facetOf = (a: number, b: number, c: number): Facet => ({
    corners: [a, b, c],
    normal: cross(minus(whole[b], whole[a]), minus(whole[c], whole[a])),
  })
  const heightOver = ({ corners, normal }: Facet, point: number): bigint =>
    dot(normal, minus(whole[point], whole[corners[0]]))

  const second = whole.findIndex((point) => minus(point, whole[0]).some(Boolean))
  const third = second < 0 ? -1 : whole.findIndex((_, at) => facetOf(0, second, at).normal.some(Boolean))
  if (third < 0) return []
  let facets = [facetOf(0, second, third), facetOf(0, third, second)]
  const fourth = whole.findIndex((_, at) => heightOver(facets[0], at) !== 0n)
  if (fourth < 0) return []

  for (const point of [fourth, ...whole.keys()]) {
    const seen = new Set(facets.filter((facet) => heightOver(facet, point) > 0n))
    const edges = [...seen].flatMap(({ corners }) => edgesRound(corners))
    const names = new Set(edges.map(String))
    const horizon = edges.filter(([from, to]) => !names.has(String([to, from])))
    facets = [...facets.filter((facet) => !seen.has(facet)), ...horizon.map(([a, b]) => facetOf(a, b, point))]
  }
  return facets.map(({ corners }) => corners)
}
