import { damaged } from '../../faults.ts'
import { gather } from '../../mesh/gather.ts'
import { NumberList } from '../../mesh/number-list.ts'
import { triangulate } from '../../mesh/triangulate.ts'
import type { Surface } from '../../scene.ts'

/** A vertex with more variants than this is copied again, as searching them all would be quadratic. */
const VARIANTS_SEARCHED = 16

/** What the faces of a file refer to by number. `colours` is empty, or in step with `positions`. */
export interface VertexTables {
  positions: Float64Array
  colours: Float32Array
  uvs: Float32Array
  normals: Float32Array
}

/** The faces of one group and material. The lists have an entry for each corner, or stop early. */
export interface Faces {
  object: string
  group: string
  material: string
  smooth: boolean
  vertices: NumberList<Int32Array>
  uvs: NumberList<Int32Array>
  normals: NumberList<Int32Array>
  /** Where each face's corners end. */
  ends: NumberList<Int32Array>
}

/** A surface gets one vertex for each combination of position, texture coordinate and normal that it uses. */
export function surfaceBuilder(file: string, tables: VertexTables): (faces: Faces) => Surface {
  const known = tables.positions.length / 3
  const latest = new Int32Array(known).fill(-1)

  return (faces) => {
    const vertices = faces.vertices.view()
    const uvs = forEveryCorner(faces.uvs.view(), vertices.length, tables.uvs.length / 2)
    const normals = forEveryCorner(faces.normals.view(), vertices.length, tables.normals.length / 3)
    const numbers = new Uint32Array(vertices.length)
    const firstCorners = new Uint32Array(vertices.length)
    const earlier = new Int32Array(vertices.length)
    let count = 0
    for (let corner = 0; corner < vertices.length; corner++) {
      const vertex = vertices[corner]
      if (vertex >= known)
        throw damaged(file, `a face uses vertex ${vertex + 1}, but there are only ${known}`)
      let variant = latest[vertex]
      for (let tries = 1; variant >= 0; tries++) {
        const first = firstCorners[variant]
        if ((!uvs || uvs[first] === uvs[corner]) && (!normals || normals[first] === normals[corner])) break
        variant = tries < VARIANTS_SEARCHED ? earlier[variant] : -1
      }
      if (variant < 0) {
        variant = count++
        firstCorners[variant] = corner
        earlier[variant] = latest[vertex]
        latest[vertex] = variant
      }
      numbers[corner] = variant
    }
    const pick = (list: Int32Array): Int32Array => gather(list, 1, firstCorners.subarray(0, count))
    const used = pick(vertices)
    for (let at = 0; at < count; at++) latest[used[at]] = -1

    return {
      positions: gather(tables.positions, 3, used),
      indices: gather(numbers, 1, triangleCorners(tables.positions, vertices, faces.ends.view())),
      uvs: uvs && gather(tables.uvs, 2, pick(uvs)),
      normals: normals && gather(tables.normals, 3, pick(normals)),
      colours: tables.colours.length > 0 ? gather(tables.colours, 4, used) : undefined,
      smooth: faces.smooth,
    }
  }
}

/** With -1 for a corner that has no such attribute, or names one that the file lacks. */
function forEveryCorner(given: Int32Array, corners: number, known: number): Int32Array | undefined {
  if (given.length === 0 || known === 0) return undefined
  const all = given.length === corners ? given : new Int32Array(corners).fill(-1)
  for (let at = 0; at < given.length; at++) all[at] = given[at] < known ? given[at] : -1
  return all
}

function triangleCorners(positions: Float64Array, vertices: Int32Array, ends: Int32Array): Uint32Array {
  const corners = new NumberList(Uint32Array, Math.max(0, vertices.length - 2 * ends.length) * 3)
  for (let face = 0, start = 0; face < ends.length; start = ends[face++]) {
    triangulate(positions, vertices, start, ends[face], corners)
  }
  return corners.view()
}
