import { boundsOf, sizeOf } from '../../geometry/bounds.ts'
import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { closestPointOnTriangle } from '../../geometry/triangle.ts'
import {
  add,
  cross,
  distance,
  dot,
  normalize,
  scale,
  subtract,
  vec3,
  type Vec3,
} from '../../geometry/vec3.ts'

/**
 * A shape's mesh. Levels keep materials by the names of faces, so a name must outlast resizing and must
 * never change after a release. A face may be many triangles, such as all the treads of a flight of stairs.
 */
export interface FacedMesh extends TriangleMesh {
  /** The face of each triangle. Without it, each is named after the way that it faces. */
  faces?: string[]
}

/** One triangle, in the shape's own space. */
export interface Facet {
  corners: [Vec3, Vec3, Vec3]
  normal: Vec3
  middle: Vec3
}

/** The face that cuts lay bare, such as the reveal of a doorway. */
export const CUT_FACE = 'cut'

/** Normals whose dot product is over this are the same but for rounding. */
export const PARALLEL = 0.99999
/** A cut is a little larger than it says, so its sill lies just under the floor that it continues. */
const SAME_PLANE = 1e-3

export function facetsOf({ positions, indices }: TriangleMesh): Facet[] {
  const vertex = (corner: number): Vec3 => {
    const at = indices[corner] * 3
    return vec3(positions[at], positions[at + 1], positions[at + 2])
  }
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const [a, b, c] = [0, 1, 2].map((corner) => vertex(triangle * 3 + corner))
    const normal = normalize(cross(subtract(b, a), subtract(c, a)))
    return { corners: [a, b, c], normal, middle: scale(add(add(a, b), c), 1 / 3) }
  })
}

/** The front is +Z. What lies halfway, as a ramp's slope does, is the top or the bottom. */
export function directionOf({ x, y, z }: Vec3): string {
  const [across, up, along] = [x, y, z].map(Math.abs)
  if (up * 1.001 >= Math.max(across, along)) return y > 0 ? 'top' : 'bottom'
  if (across > along * 1.001) return x > 0 ? 'right' : 'left'
  return z > 0 ? 'front' : 'back'
}

/** For a shape that has better names than the six directions. */
export function nameFaces(mesh: TriangleMesh, name: (facet: Facet) => string): FacedMesh {
  return { ...mesh, faces: facetsOf(mesh).map(name) }
}

/** For a convex shape. Of the faces that share a direction, the squarest is `top`, the next `top-2`, and so on. */
export function nameFlatFaces(mesh: TriangleMesh): FacedMesh {
  const normals = normalsInCube(mesh)
  const squareness = ({ x, y, z }: Vec3): number => Math.max(Math.abs(x), Math.abs(y), Math.abs(z))
  const flats = normals
    .filter((normal, at) => normals.findIndex((other) => dot(other, normal) > PARALLEL) === at)
    .sort((a, b) => Math.round((squareness(b) - squareness(a)) * 1e6))
  const names = flats.map(directionOf).map((name, at, all) => {
    const earlier = all.slice(0, at).filter((other) => other === name).length
    return earlier > 0 ? `${name}-${earlier + 1}` : name
  })
  const nameOf = (normal: Vec3): string =>
    names[flats.findIndex((flat) => dot(flat, normal) > PARALLEL)] ?? directionOf(normal)
  return { ...mesh, faces: normals.map(nameOf) }
}

export function facesOf(mesh: FacedMesh): string[] {
  return mesh.faces ?? normalsInCube(mesh).map(directionOf)
}

/** As they would be were the shape squeezed into a cube, so that resizing changes none. */
function normalsInCube(mesh: TriangleMesh): Vec3[] {
  const [width, height, depth] = sizeOf(boundsOf(mesh.positions))
  return facetsOf(mesh).map(({ normal: { x, y, z } }) => normalize(vec3(x * width, y * height, z * depth)))
}

/** Tells which of a shape's faces a point with this normal lies on. Where it lies on none, a cut has bared it. */
export function faceFinder(whole: FacedMesh): (point: Vec3, normal: Vec3) => string {
  const [facets, names] = [facetsOf(whole), facesOf(whole)]
  return (point, normal) => {
    let [found, nearest] = [CUT_FACE, Infinity]
    facets.forEach((facet, at) => {
      if (dot(facet.normal, normal) < 0.999) return
      if (Math.abs(dot(facet.normal, subtract(point, facet.middle))) > SAME_PLANE) return
      const away = distance(point, closestPointOnTriangle(point, facet.corners))
      if (away < nearest) [found, nearest] = [names[at], away]
    })
    return found
  }
}

/** What cuts leave of a shape, with each triangle still of the face that it came from. */
export function keepFaces(whole: FacedMesh, carved: TriangleMesh): FacedMesh {
  const faceAt = faceFinder(whole)
  return nameFaces(carved, ({ middle, normal }) => faceAt(middle, normal))
}

export function onlyFaces(mesh: FacedMesh, wanted: string[]): FacedMesh {
  const kept = facesOf(mesh).map((name) => wanted.includes(name))
  return {
    positions: mesh.positions,
    indices: mesh.indices.filter((_, corner) => kept[Math.floor(corner / 3)]),
    faces: mesh.faces?.filter((_, triangle) => kept[triangle]),
  }
}

/** The ends, in pairs, of the edges that only one triangle has. */
export function rimOf(mesh: TriangleMesh): Vec3[] {
  const edges = new Map<string, Vec3[]>()
  facetsOf(mesh).forEach(({ corners }, triangle) => {
    for (const [from, to] of [
      [0, 1],
      [1, 2],
      [2, 0],
    ]) {
      const [a, b] = [mesh.indices[triangle * 3 + from], mesh.indices[triangle * 3 + to]]
      if (!edges.delete(`${b} ${a}`)) edges.set(`${a} ${b}`, [corners[from], corners[to]])
    }
  })
  return [...edges.values()].flat()
}
