import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { add, cross, dot, normalize, subtract, vec3, type Triple, type Vec3 } from '../../geometry/vec3.ts'

/** Triangles ready to draw, three vertices each. */
export interface Surface {
  positions: Float32Array<ArrayBuffer>
  normals: Float32Array<ArrayBuffer>
  uvs: Float32Array<ArrayBuffer>
}

/** Faces that meet at under 25° are shaded as one curve. */
const SMOOTH_COSINE = 0.906

/**
 * Gives a built shape its normals and texture coordinates. `repeats` is how many copies of a
 * texture fit in one unit along each axis.
 */
export function surfaceOf({ positions, indices }: TriangleMesh, repeats: Triple = [1, 1, 1]): Surface {
  const vertex = (index: number): Vec3 =>
    vec3(positions[index * 3], positions[index * 3 + 1], positions[index * 3 + 2])
  const faces: { corners: number[]; normal: Vec3 }[] = []
  const around: Vec3[][] = Array.from({ length: positions.length / 3 }, () => [])
  for (let at = 0; at < indices.length; at += 3) {
    const corners = [indices[at], indices[at + 1], indices[at + 2]]
    const [a, b, c] = corners.map(vertex)
    const normal = normalize(cross(subtract(b, a), subtract(c, a)))
    if (dot(normal, normal) === 0) continue
    faces.push({ corners, normal })
    // A flat side counts once, however many triangles make it.
    for (const corner of corners)
      if (!around[corner].some((other) => dot(other, normal) > 0.999999)) around[corner].push(normal)
  }

  const count = faces.length * 3
  const surface = {
    positions: new Float32Array(count * 3),
    normals: new Float32Array(count * 3),
    uvs: new Float32Array(count * 2),
  }
  let written = 0
  for (const { corners, normal } of faces) {
    for (const corner of corners) {
      const { x, y, z } = vertex(corner)
      const smooth = normalize(
        around[corner].filter((other) => dot(other, normal) > SMOOTH_COSINE).reduce(add),
      )
      surface.positions.set([x, y, z], written * 3)
      surface.normals.set([smooth.x, smooth.y, smooth.z], written * 3)
      surface.uvs.set(project(vec3(x * repeats[0], y * repeats[1], z * repeats[2]), normal), written++ * 2)
    }
  }
  return surface
}

/** Along the axis nearest the normal, upright and unmirrored on walls. V runs down, as in glTF. */
function project({ x, y, z }: Vec3, normal: Vec3): [number, number] {
  const [across, up, along] = [normal.x, normal.y, normal.z].map(Math.abs)
  if (up >= across && up >= along) return [x, z]
  return across > along ? [-Math.sign(normal.x) * z, -y] : [Math.sign(normal.z) * x, -y]
}
