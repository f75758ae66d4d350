import { Face, TRIANGLE_SIZE } from '../geometry/face.ts'
import { Point } from '../geometry/point.ts'
import { dot, subtract, type Vec3 } from '../geometry/vec3.ts'

/** Numbers in a flat list of planes: x, y and z of the outward normal, then the distance from the origin along it. */
export const PLANE_SIZE = 4
/** With more triangles, a search of the tree is quicker than a look at every plane. */
const MOST_TRIANGLES = 128
/** A corner this near a plane, in metres, is on it. */
const FLAT = 1e-7

/** The planes of a small, closed, convex mesh, each once. Nothing for any other mesh. */
export function convexPlanes(corners: Float64Array): Float64Array | undefined {
  if (corners.length > MOST_TRIANGLES * TRIANGLE_SIZE) return undefined
  const points = Array.from({ length: corners.length / 3 }, (_, number) => {
    const point = new Point()
    point.read(corners, number * 3)
    return point
  })
  if (!isClosed(points)) return undefined

  const face = new Face()
  const planes: { normal: Vec3; through: Vec3 }[] = []
  for (let at = 0; at < corners.length; at += TRIANGLE_SIZE) {
    if (!face.read(corners, at)) continue
    const [normal, through] = [{ ...face.normal }, { ...face.ab.from }]
    const heights = points.map((point) => dot(normal, subtract(point, through)))
    if (Math.max(...heights) > FLAT || Math.min(...heights) > -FLAT) return undefined
    const known = planes.some((plane) => dot(plane.normal, normal) > 1 - 1e-14)
    if (!known) planes.push({ normal, through })
  }
  if (planes.length === 0) return undefined
  return Float64Array.from(
    planes.flatMap(({ normal, through }) => [normal.x, normal.y, normal.z, dot(normal, through)]),
  )
}

/** Whether each edge has another that runs the other way. */
function isClosed(points: Vec3[]): boolean {
  const names = points.map(({ x, y, z }) => `${x} ${y} ${z}`)
  const nextOf = (corner: number): string => names[corner % 3 === 2 ? corner - 2 : corner + 1]
  const edges = new Set(names.map((name, corner) => `${name} ${nextOf(corner)}`))
  return names.every((name, corner) => edges.has(`${nextOf(corner)} ${name}`))
}
