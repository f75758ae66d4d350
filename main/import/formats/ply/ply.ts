import { damaged } from '../../faults.ts'
import { gather } from '../../mesh/gather.ts'
import { NumberList } from '../../mesh/number-list.ts'
import { pickVertices, withoutLooseVertices } from '../../mesh/pick-vertices.ts'
import { triangulate, unrollStrip } from '../../mesh/triangulate.ts'
import { linearFromSrgb, material, sceneNode, type Scene, type Surface } from '../../scene.ts'
import type { Source } from '../../sources/source.ts'
import { TextScanner } from '../text-scanner.ts'
import { readElements, type Column, type Columns } from './columns.ts'
import { readHeader } from './header.ts'

/** Each attribute's properties, under the names that different programs give them. */
const NAMES = {
  position: ['x y z'],
  normal: ['nx ny nz', 'normal_x normal_y normal_z'],
  uv: ['s t', 'u v', 'texture_u texture_v', 'texture_s texture_t'],
  colour: ['red green blue', 'r g b', 'diffuse_red diffuse_green diffuse_blue'],
  corners: ['vertex_indices', 'vertex_index'],
  cornerUvs: ['texcoord'],
}
const WANTED = new Set(Object.values(NAMES).flatMap((sets) => sets.flatMap((set) => set.split(' '))))

export async function readPly(source: Source): Promise<Scene> {
  const text = new TextScanner(source.file, source.bytes)
  const header = readHeader(text)
  if (!header.elements.some(({ name }) => name === 'face' || name === 'tristrips')) return { nodes: [] }
  const elements = readElements(source, text, header, WANTED)
  const [vertex, face] = [elements.get('vertex'), elements.get('face')]
  const xyz = find(vertex, NAMES.position)
  const [polygons] = find(face, NAMES.corners) ?? []
  const [strips] = find(elements.get('tristrips'), NAMES.corners) ?? []
  if (!xyz || !(polygons ?? strips)) return { nodes: [] }

  const positions = interleave(xyz)
  const checked = (numbers: Float64Array): Uint32Array => {
    const stray = numbers.find((number) => !(number >= 0 && number < positions.length / 3))
    if (stray !== undefined) throw damaged(source.file, `a face uses vertex ${stray}, which does not exist`)
    return new Uint32Array(numbers)
  }
  const [normals, uvs] = [NAMES.normal, NAMES.uv].map((names) => find(vertex, names))
  let surface: Surface = {
    positions,
    indices: new Uint32Array(),
    normals: normals && new Float32Array(interleave(normals)),
    uvs: uvs && flipped(interleave(uvs)),
    colours: coloursOf(vertex),
  }
  if (polygons?.values.length) surface = withPolygons(surface, checked(polygons.values), polygons.ends, face)
  else if (strips) surface.indices = unrollStrips(strips, checked)

  if (header.texture && surface.uvs) {
    const image = await source.image(header.texture)
    surface.material = material(header.texture, { textures: { base: image && { image } }, grid: !image })
  }
  return { nodes: [sceneNode('', [withoutLooseVertices(surface)])] }
}

function find(element: Columns | undefined, sets: string[]): Column[] | undefined {
  return sets
    .map((set) => set.split(' ').map((name) => element?.get(name)))
    .find((columns) => columns.every((column) => column !== undefined))
}

function interleave(columns: Column[]): Float64Array {
  const count = columns[0].values.length
  const all = new Float64Array(count * columns.length)
  columns.forEach(({ values }, part) => {
    for (let item = 0; item < count; item++) all[item * columns.length + part] = values[item]
  })
  return all
}

function flipped(uvs: Float64Array): Float32Array {
  return new Float32Array(uvs).map((value, at) => (at % 2 ? 1 - value : value))
}

function coloursOf(element: Columns | undefined): Float32Array | undefined {
  const columns = find(element, NAMES.colour)
  if (!columns) return undefined
  const colours = new Float32Array(columns[0].values.length * 4).fill(1)
  columns.forEach(({ values, full }, channel) => {
    values.forEach((value, item) => (colours[item * 4 + channel] = linearFromSrgb(value / full)))
  })
  return colours
}

function withPolygons(surface: Surface, vertices: Uint32Array, ends: Uint32Array, face?: Columns): Surface {
  const corners = new NumberList(Uint32Array, vertices.length)
  const faceOfCorner = new Uint32Array(vertices.length)
  for (let polygon = 0, start = 0; polygon < ends.length; start = ends[polygon++]) {
    triangulate(surface.positions, vertices, start, ends[polygon], corners)
    faceOfCorner.fill(polygon, start, ends[polygon])
  }
  const [listed] = find(face, NAMES.cornerUvs) ?? []
  const cornerUvs = listed?.values.length === vertices.length * 2 ? flipped(listed.values) : undefined
  const faceColours = surface.colours ? undefined : coloursOf(face)
  if (!cornerUvs && !faceColours) return { ...surface, indices: gather(vertices, 1, corners.view()) }

  // What is given by face or by corner needs a vertex for every corner.
  const split = pickVertices(surface, vertices, corners.view())
  return {
    ...split,
    uvs: cornerUvs ?? split.uvs,
    colours: faceColours ? gather(faceColours, 4, faceOfCorner) : split.colours,
  }
}

/** A strip ends with its list, or at -1. */
function unrollStrips(
  { values, ends }: Column,
  checked: (numbers: Float64Array) => Uint32Array,
): Uint32Array {
  const indices = new NumberList(Uint32Array)
  const breaks = new Set(ends)
  for (let start = 0, at = 0; at <= values.length; at++) {
    if (values[at] !== -1 && !breaks.has(at)) continue
    unrollStrip(checked(values.subarray(start, at)), indices)
    start = values[at] === -1 ? at + 1 : at
  }
  return indices.view()
}
