import { determinant, transformPoint, transformVector, type Transform } from '../../geometry/transform.ts'
import { add, cross, dot, normalize, scale, subtract, vec3, type Vec3 } from '../../geometry/vec3.ts'
import { facesOf, facetsOf, PARALLEL, type FacedMesh, type Facet } from './faces.ts'
import { flatUv, tilingFactors, unfold, type Mapping, type Uv } from './mapping.ts'

/** Triangles ready to draw, three vertices each. */
export interface Surface {
  positions: Float32Array<ArrayBuffer>
  normals: Float32Array<ArrayBuffer>
  /** Empty without a mapping. */
  uvs: Float32Array<ArrayBuffer>
}

/** Triangles of one face that meet at under 25° are shaded as one curve. */
const SMOOTH_COSINE = 0.906

interface Triangle extends Facet {
  number: number
  vertices: number[]
  /** At each corner, the triangles that it is shaded together with, itself among them. */
  smoothWith: Triangle[][]
}

/** Gives a built shape its normals and texture coordinates. */
export function surfaceOf(mesh: FacedMesh, mapping?: Mapping): Surface {
  const triangles = trianglesOf(mesh)
  const flat = (points: Vec3[]): number[] => points.flatMap(({ x, y, z }) => [x, y, z])
  return {
    positions: Float32Array.from(flat(triangles.flatMap(({ corners }) => corners))),
    normals: Float32Array.from(flat(triangles.flatMap(({ smoothWith }) => smoothWith.map(meanNormal)))),
    uvs: Float32Array.from(mapping ? uvsOf(triangles, mapping) : []),
  }
}

/** The names of the faces that are shaded as curves. */
export function curvedFacesOf(mesh: FacedMesh): Set<string> {
  const names = facesOf(mesh)
  return new Set(trianglesOf(mesh).flatMap((triangle) => (isCurved(triangle) ? names[triangle.number] : [])))
}

function trianglesOf(mesh: FacedMesh): Triangle[] {
  const { positions, indices, faces } = mesh
  const around: Triangle[][] = Array.from({ length: positions.length / 3 }, () => [])
  const triangles = facetsOf(mesh).flatMap((facet, number): Triangle[] => {
    const vertices = [...indices.subarray(number * 3, number * 3 + 3)]
    return dot(facet.normal, facet.normal) > 0 ? [{ ...facet, number, vertices, smoothWith: [] }] : []
  })
  for (const triangle of triangles) for (const vertex of triangle.vertices) around[vertex].push(triangle)
  for (const triangle of triangles) {
    const joins = ({ number, normal }: Triangle): boolean =>
      faces?.[number] === faces?.[triangle.number] && dot(normal, triangle.normal) > SMOOTH_COSINE
    triangle.smoothWith = triangle.vertices.map((vertex) => around[vertex].filter(joins))
  }
  return triangles
}

/** A flat side counts once, however many triangles make it. */
function meanNormal(triangles: Triangle[]): Vec3 {
  const sides: Vec3[] = []
  for (const { normal } of triangles)
    if (!sides.some((side) => dot(side, normal) > PARALLEL)) sides.push(normal)
  return normalize(sides.reduce(add))
}

function isCurved({ normal, smoothWith }: Triangle): boolean {
  return smoothWith.some((others) => others.some((other) => dot(other.normal, normal) <= PARALLEL))
}

function uvsOf(triangles: Triangle[], mapping: Mapping): number[] {
  const { space } = mapping
  const laid = new Map<Triangle, Uv[]>()
  for (const triangle of triangles) if (isCurved(triangle) && !laid.has(triangle)) wrap(triangle, space, laid)
  const [a, b] = tilingFactors(mapping)
  return triangles.flatMap((triangle) => {
    const uvs = laid.get(triangle) ?? layFlat(triangle, space)
    return uvs.flatMap(([u, v]) => [a * u - b * v, b * u + a * v])
  })
}

function layFlat({ corners }: Triangle, space: Transform): Uv[] {
  const [a, b, c] = corners.map((corner) => transformVector(space, corner))
  const normal = scale(normalize(cross(subtract(b, a), subtract(c, a))), Math.sign(determinant(space)))
  return corners.map((corner) => flatUv(transformPoint(space, corner), normal))
}

/** Wraps a curve as paper would. Only its height can line up with its neighbours, so like pillars are wrapped alike. */
function wrap(first: Triangle, { origin, ...axes }: Transform, laid: Map<Triangle, Uv[]>): void {
  const space = { ...axes, origin: vec3(0, origin.y, 0) }
  const step = determinant(space) < 0 ? 2 : 1
  laid.set(first, layFlat(first, space))
  const queue = [first]
  for (const from of queue) {
    for (const next of from.smoothWith.flat()) {
      if (laid.has(next)) continue
      const known = next.vertices.map((vertex) => laid.get(from)?.[from.vertices.indexOf(vertex)])
      const free = known.indexOf(undefined)
      const order = [(free + step) % 3, (free + 2 * step) % 3, free]
      const [a, b] = order.map((corner) => known[corner])
      if (!a || !b || free < 0) continue
      const points = order.map((corner) => transformVector(space, next.corners[corner]))
      laid.set(
        next,
        known.map((uv) => uv ?? unfold(points, a, b)),
      )
      queue.push(next)
    }
  }
}
