import { edgesRound, exactHull, type Corners } from './exact-hull.ts'
import { atan2Degrees } from './trig.ts'
import {
  add,
  addScaled,
  cross,
  distance,
  dot,
  length,
  lerp,
  normalize,
  scale,
  subtract,
  type Vec3,
} from './vec3.ts'

/** A convex solid. */
export interface Polyhedron {
  vertices: Vec3[]
  faces: PolyhedronFace[]
}

export interface PolyhedronFace {
  /** The numbers of its vertices, anticlockwise from outside. */
  loop: number[]
  normal: Vec3
  triangles: Corners[]
}

/** All that is behind a plane, whose normal has length 1. */
export interface HalfSpace {
  point: Vec3
  normal: Vec3
}

/** In metres. A point this near a plane is in it, since stored points are rounded. */
export const IN_PLANE = 1e-4
/** In metres. Points nearer than this are one, and a solid thinner than this is flat. */
export const FINEST_DETAIL = 9e-4

/** The convex hull, with only its true corners, in the order given. Undefined if it is flat. */
export function polyhedronOf(points: readonly Vec3[]): Polyhedron | undefined {
  const vertices: Vec3[] = []
  for (const point of points)
    if (vertices.every((other) => distance(point, other) > FINEST_DETAIL)) vertices.push(point)
  const faces = flatFaces(vertices, exactHull(vertices))
  const corners = vertices.filter((_, at) => faces.filter(({ loop }) => loop.includes(at)).length >= 3)
  if (corners.length < 4) return undefined
  if (corners.length < vertices.length) return polyhedronOf(corners)
  const isThick = ({ loop, normal }: PolyhedronFace): boolean =>
    vertices.some((vertex) => heightOver({ point: vertices[loop[0]], normal }, vertex) < -FINEST_DETAIL)
  return faces.every(isThick) ? { vertices, faces } : undefined
}

/** Each face spreads from its largest triangle, whose plane is the surest. */
function flatFaces(vertices: Vec3[], triangles: Corners[]): PolyhedronFace[] {
  const areaOf = ([a, b, c]: Corners): Vec3 =>
    cross(subtract(vertices[b], vertices[a]), subtract(vertices[c], vertices[a]))
  const byEdge = new Map(triangles.flatMap((one) => edgesRound(one).map((edge) => [String(edge), one])))
  const left = new Set(triangles.toSorted((a, b) => length(areaOf(b)) - length(areaOf(a))))
  const faces: PolyhedronFace[] = []
  for (const seed of left) {
    const plane = { point: vertices[seed[0]], normal: normalize(areaOf(seed)) }
    const members = [seed]
    left.delete(seed)
    for (const member of members) {
      for (const [from, to] of edgesRound(member)) {
        const next = byEdge.get(String([to, from]))
        const isFlush = next?.every((at) => Math.abs(heightOver(plane, vertices[at])) <= IN_PLANE)
        if (next && isFlush && left.delete(next)) members.push(next)
      }
    }
    const loop = inOrder(vertices, [...new Set(members.flat())], plane.normal)
    faces.push({ loop, normal: plane.normal, triangles: members })
  }
  return faces
}

function inOrder(vertices: Vec3[], numbers: number[], normal: Vec3): number[] {
  const middle = middleOf(numbers.map((at) => vertices[at]))
  const u = subtract(vertices[numbers[0]], middle)
  const v = cross(normal, u)
  function angleOf(at: number): number {
    const out = subtract(vertices[at], middle)
    return atan2Degrees(dot(out, v), dot(out, u))
  }
  return numbers.toSorted((a, b) => angleOf(a) - angleOf(b))
}

export function middleOf(points: readonly Vec3[]): Vec3 {
  return scale(points.reduce(add), 1 / points.length)
}

export function heightOver({ point, normal }: HalfSpace, other: Vec3): number {
  return dot(normal, subtract(other, point))
}

export function planeOf({ vertices }: Polyhedron, { loop, normal }: PolyhedronFace): HalfSpace {
  return { point: vertices[loop[0]], normal }
}

/** Each once, as the numbers of its ends. */
export function edgesOf({ faces }: Polyhedron): [number, number][] {
  return faces.flatMap(({ loop }) => edgesRound(loop).filter(([from, to]) => from < to))
}

export function volumeOf({ vertices, faces }: Polyhedron): number {
  const tetrahedra = faces.flatMap(({ triangles }) =>
    triangles.map((corners) => corners.map((at) => subtract(vertices[at], vertices[0]))),
  )
  return tetrahedra.reduce((sum, [a, b, c]) => sum + dot(a, cross(b, c)), 0) / 6
}

/** The part behind a plane: the very same solid if that is all of it, and undefined if it is next to none. */
export function clipPolyhedron(solid: Polyhedron, plane: HalfSpace): Polyhedron | undefined {
  const { vertices } = solid
  const heights = vertices.map((vertex) => heightOver(plane, vertex))
  if (heights.every((height) => height <= IN_PLANE)) return solid
  const crossings = edgesOf(solid).flatMap(([a, b]) =>
    Math.min(heights[a], heights[b]) < -IN_PLANE && Math.max(heights[a], heights[b]) > IN_PLANE
      ? lerp(vertices[a], vertices[b], heights[a] / (heights[a] - heights[b]))
      : [],
  )
  return polyhedronOf([...vertices.filter((_, at) => heights[at] <= IN_PLANE), ...crossings])
}

/** With one face moved along its normal, and the others in their own planes. Undefined if a face would come or go. */
export function pushFace(solid: Polyhedron, face: PolyhedronFace, by: number): Polyhedron | undefined {
  const { vertices, faces } = solid
  const { normal } = face
  const point = addScaled(middleOf(face.loop.map((at) => vertices[at])), normal, by)
  const reach = 100 * (Math.abs(by) + Math.max(...vertices.map((vertex) => distance(vertex, point))))
  const u = scale(normalize(subtract(vertices[face.loop[0]], vertices[face.loop[1]])), reach)
  const v = cross(normal, u)
  const sheet = [add(point, u), add(point, v), subtract(point, u), subtract(point, v)]
  const lid = faces.reduce(
    (rest, other) => (other === face ? rest : clipPolygon(rest, planeOf(solid, other))),
    sheet,
  )
  const pushed = polyhedronOf([
    ...lid,
    ...vertices.filter((vertex) => heightOver({ point, normal }, vertex) < 0),
  ])
  return lid.length >= 3 && pushed?.faces.length === faces.length ? pushed : undefined
}

function clipPolygon(polygon: Vec3[], plane: HalfSpace): Vec3[] {
  return edgesRound(polygon).flatMap(([from, to]) => {
    const [a, b] = [heightOver(plane, from), heightOver(plane, to)]
    return [...(a <= 0 ? [from] : []), ...(a * b < 0 ? [lerp(from, to, a / (a - b))] : [])]
  })
}
