import { determinant, type Transform } from '../../../core/geometry/transform.ts'
import { cosDegrees } from '../../../core/geometry/trig.ts'
import { cross, scale, vec3 } from '../../../core/geometry/vec3.ts'
import type { Surface } from '../scene.ts'
import { gather } from './gather.ts'
import { pickVertices } from './pick-vertices.ts'

/** Faces that meet at more than this keep a sharp edge. Higher blurs ramps into floors; lower facets hills. */
const CREASE_DEGREES = 18
const SMOOTH_CREASE_DEGREES = 60

export type ShadedSurface = Surface & { normals: Float32Array }

/** Keeps the file's normals where it has usable ones, and makes the rest. All are of unit length. */
export function withNormals(surface: Surface): ShadedSurface {
  const normals = surface.normals?.slice()
  if (normals && normalise(normals) === 0) return { ...surface, normals }

  const { sums, sources, indices } = sumFaceNormals(surface)
  if (normals) {
    const given = gather(normals, 3, sources)
    for (let at = 0; at < given.length; at += 3) {
      if (given[at] || given[at + 1] || given[at + 2]) sums.set(given.subarray(at, at + 3), at)
    }
  }
  if (normalise(sums) > 0) {
    for (let at = 0; at < sums.length; at += 3)
      if (!sums[at] && !sums[at + 1] && !sums[at + 2]) sums[at + 1] = 1
  }
  return { ...pickVertices({ ...surface, normals: undefined }, sources, indices), normals: sums }
}

/** What a transform does to normals, but for their length. */
export function forNormals(transform: Transform): Transform {
  const { x, y, z } = transform
  const side = determinant(transform) < 0 ? -1 : 1
  return {
    x: scale(cross(y, z), side),
    y: scale(cross(z, x), side),
    z: scale(cross(x, y), side),
    origin: vec3(),
  }
}

/** Returns how many had no direction, and leaves those zero. */
function normalise(vectors: Float32Array): number {
  let unusable = 0
  for (let at = 0; at < vectors.length; at += 3) {
    const size = Math.sqrt(vectors[at] ** 2 + vectors[at + 1] ** 2 + vectors[at + 2] ** 2)
    const usable = size > 0 && size < Infinity
    if (!usable) unusable++
    for (let axis = at; axis < at + 3; axis++) vectors[axis] = usable ? vectors[axis] / size : 0
  }
  return unusable
}

/**
 * Gives a vertex one copy for each group of its faces that point much the same way, and sums those
 * faces' normals by area. `sources` has the vertex that each copy was made from.
 */
function sumFaceNormals({ positions, indices: corners, smooth }: Surface): {
  sums: Float32Array
  sources: Uint32Array
  indices: Uint32Array
} {
  const alike = cosDegrees(smooth ? SMOOTH_CREASE_DEGREES : CREASE_DEGREES)
  // Sized for the worst case: memory that is never touched costs nothing. Copies count from 1 in links.
  const sums = new Float32Array(corners.length * 3)
  const seeds = new Float32Array(corners.length * 3)
  const sources = new Uint32Array(corners.length)
  const earlier = new Uint32Array(corners.length)
  const latest = new Uint32Array(positions.length / 3)
  const indices = new Uint32Array(corners.length)
  let copies = 0
  for (let first = 0; first < corners.length; first += 3) {
    const a = corners[first] * 3
    const b = corners[first + 1] * 3
    const c = corners[first + 2] * 3
    const abX = positions[b] - positions[a]
    const abY = positions[b + 1] - positions[a + 1]
    const abZ = positions[b + 2] - positions[a + 2]
    const acX = positions[c] - positions[a]
    const acY = positions[c + 1] - positions[a + 1]
    const acZ = positions[c + 2] - positions[a + 2]
    const x = abY * acZ - abZ * acY
    const y = abZ * acX - abX * acZ
    const z = abX * acY - abY * acX
    const area = Math.sqrt(x * x + y * y + z * z)
    for (let corner = first; corner < first + 3; corner++) {
      const vertex = corners[corner]
      let copy = latest[vertex] - 1
      while (
        copy >= 0 &&
        seeds[copy * 3] * x + seeds[copy * 3 + 1] * y + seeds[copy * 3 + 2] * z < alike * area
      ) {
        copy = earlier[copy] - 1
      }
      if (copy < 0) {
        copy = copies++
        sources[copy] = vertex
        earlier[copy] = latest[vertex]
        latest[vertex] = copies
        seeds[copy * 3] = x / (area || 1)
        seeds[copy * 3 + 1] = y / (area || 1)
        seeds[copy * 3 + 2] = z / (area || 1)
      }
      sums[copy * 3] += x
      sums[copy * 3 + 1] += y
      sums[copy * 3 + 2] += z
      indices[corner] = copy
    }
  }
  return { sums: sums.subarray(0, copies * 3), sources: sources.subarray(0, copies), indices }
}
