import { damaged } from '../../faults.ts'
import { checkCount, LIMITS } from '../../limits.ts'
import { gather } from '../../mesh/gather.ts'
import { NumberList } from '../../mesh/number-list.ts'
import { triangulate } from '../../mesh/triangulate.ts'
import type { Material, Surface } from '../../scene.ts'
import { child, type FbxRecord } from './records.ts'

/** One surface for each material that the polygons of a mesh use. */
export function readSurfaces(file: string, mesh: FbxRecord, materials: Material[]): Surface[] {
  const positions = new Float64Array(numbersIn(mesh, 'Vertices'))
  // A polygon's last corner has its bits inverted.
  const listed = numbersIn(mesh, 'PolygonVertexIndex')
  const vertices = Int32Array.from(listed, (vertex) => (vertex < 0 ? ~vertex : vertex))
  if (vertices.some((vertex) => vertex < 0 || vertex * 3 + 3 > positions.length)) {
    throw damaged(file, 'a face uses a vertex that does not exist')
  }
  const chosen = numbersIn(child(mesh, 'LayerElementMaterial'), 'Materials')
  const polygons = new Int32Array(vertices.length)
  const groups = new Map<Material | undefined, NumberList<Uint32Array>>()
  for (let polygon = 0, start = 0, corner = 0; corner < listed.length; corner++) {
    polygons[corner] = polygon
    if (listed[corner] >= 0) continue
    checkCount(file, corner - start, LIMITS.polygonCorners, 'corners in one face')
    const material = materials[chosen[polygon++] ?? chosen[0] ?? 0]
    const group = groups.get(material) ?? new NumberList(Uint32Array)
    groups.set(material, group)
    triangulate(positions, vertices, start, corner + 1, group)
    start = corner + 1
  }

  /** An attribute's values for each corner, however the file maps them. */
  function layer(name: string, list: string, width: number): Float32Array | undefined {
    const element = child(mesh, name)
    const values = new Float32Array(numbersIn(element, list))
    if (values.length === 0) return undefined
    const mapping = String(child(element, 'MappingInformationType')?.values[0])
    const indirect = numbersIn(element, `${list.replace(/^Colors$/, 'Color')}Index`)
    const picks = vertices.map((vertex, corner) => {
      const item =
        mapping === 'ByPolygonVertex'
          ? corner
          : mapping === 'ByPolygon'
            ? polygons[corner]
            : mapping === 'AllSame'
              ? 0
              : vertex
      return indirect[item] ?? item
    })
    return gather(values, width, picks)
  }
  const normals = layer('LayerElementNormal', 'Normals', 3)
  const uvs = layer('LayerElementUV', 'UV', 2)?.map((value, at) => (at % 2 ? 1 - value : value))
  const colours = layer('LayerElementColor', 'Colors', 4)

  return [...groups].map(([material, group]) => {
    const corners = group.view()
    return {
      positions: gather(positions, 3, gather(vertices, 1, corners)),
      indices: corners.map((_, at) => at),
      normals: normals && gather(normals, 3, corners),
      uvs: uvs && gather(uvs, 2, corners),
      colours: colours && gather(colours, 4, corners),
      material,
    }
  })
}

function numbersIn(record: FbxRecord | undefined, name: string): number[] {
  const list = child(record, name)
  // Text files of version 7 put the numbers one level down.
  return (child(list, 'a') ?? list)?.values.map(Number) ?? []
}
