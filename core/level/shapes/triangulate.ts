import earcut from 'earcut'
import { IN_LINE, reachOf, turnOf, type Point2 } from '../../geometry/polygon.ts'
import { edgesRound } from '../../geometry/exact-hull.ts'

/**
 * Three corner numbers for each triangle, from +U round to +V. Earcut passes over corners that are in line,
 * which would leave a solid open there, so triangles are split at those.
 */
export function triangulate(polygon: Point2[]): number[] {
  const isOn = (a: Point2, b: Point2, point: Point2): boolean =>
    reachOf(a, b, point) > 0 &&
    reachOf(b, a, point) > 0 &&
    Math.abs(turnOf(a, b, point)) <= IN_LINE * reachOf(a, b, b)
  function split(corners: number[]): number[] {
    for (const [at, [a, b]] of edgesRound(corners).entries()) {
      const [middle, c] = [
        polygon.findIndex((point) => isOn(polygon[a], polygon[b], point)),
        corners[(at + 2) % 3],
      ]
      if (isOn(polygon[a], polygon[b], polygon[c])) return []
      if (middle >= 0) return [...split([a, middle, c]), ...split([middle, b, c])]
    }
    return corners
  }
  const flat = earcut(polygon.flat())
  return flat.flatMap((_, at) => (at % 3 === 0 ? split(flat.slice(at, at + 3)) : []))
}
