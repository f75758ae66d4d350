import { determinant, type Transform } from './transform.ts'

export interface TriangleMesh {
  /** x, y and z of each vertex. */
  positions: Float32Array | Float64Array
  /** Three vertex numbers for each triangle, anticlockwise as seen from the front. */
  indices: Uint32Array
}

/** A mirror reverses the winding, so that fronts stay fronts. */
export function transformMesh(transform: Transform, mesh: TriangleMesh): TriangleMesh {
  const { x, y, z, origin } = transform
  const from = mesh.positions
  const positions = new Float64Array(from.length)
  for (let at = 0; at < from.length; at += 3) {
    const a = from[at]
    const b = from[at + 1]
    const c = from[at + 2]
    positions[at] = x.x * a + y.x * b + z.x * c + origin.x
    positions[at + 1] = x.y * a + y.y * b + z.y * c + origin.y
    positions[at + 2] = x.z * a + y.z * b + z.z * c + origin.z
  }
  return { positions, indices: determinant(transform) < 0 ? reverseWinding(mesh.indices) : mesh.indices }
}

function reverseWinding(indices: Uint32Array): Uint32Array {
  const reversed = indices.slice()
  for (let at = 0; at < indices.length; at += 3) {
    reversed[at + 1] = indices[at + 2]
    reversed[at + 2] = indices[at + 1]
  }
  return reversed
}

/** Triangles keep their order. */
export function mergeMeshes(meshes: TriangleMesh[]): TriangleMesh {
  const positions = new Float64Array(meshes.reduce((sum, mesh) => sum + mesh.positions.length, 0))
  const indices = new Uint32Array(meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0))
  let vertices = 0
  let corners = 0
  for (const mesh of meshes) {
    positions.set(mesh.positions, vertices * 3)
    for (let at = 0; at < mesh.indices.length; at++) indices[corners++] = mesh.indices[at] + vertices
    vertices += mesh.positions.length / 3
  }
  return { positions, indices }
}
