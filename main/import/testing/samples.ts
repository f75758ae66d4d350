import { encodePng } from '../images/png.ts'
import { boxAround } from '../mesh/box.ts'

/** Every sample holds this box, whose volume is 9. */
export const BOX = { min: [0, 0, 0] as [0, 0, 0], max: [1.5, 2, 3] as [1.5, 2, 3] }

const box = boxAround(BOX)
const rows = (values: ArrayLike<number>) =>
  Array.from({ length: values.length / 3 }, (_, row) => Array.from(values).slice(row * 3, row * 3 + 3))
const [points, faces] = [rows(box.positions), rows(box.indices)]
const lines = (...parts: (string | string[])[]) => parts.flat().join('\n') + '\n'

export const png = (red: number) => encodePng({ width: 1, height: 1, rgba: Uint8Array.of(red, 0, 0, 255) })

export const OBJ = lines(
  points.map((point) => `v ${point.join(' ')}`),
  faces.map((face) => `f ${face.map((vertex) => vertex + 1).join(' ')}`),
)

export const TEXTURED_OBJ = lines(
  'mtllib wall.mtl\nusemtl brick\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nvn 0 0 1',
  'f 1/1/1 2/2/1 3/3/1',
)

export const mtl = (texture: string) => `newmtl brick\nKd 0.5 0.5 0.5\nmap_Kd ${texture}\n`

export const TEXT_STL = lines(
  'solid box',
  faces.map((face) =>
    lines(
      'facet normal 0 0 0\n outer loop',
      face.map((vertex) => `  vertex ${points[vertex].join(' ')}`),
      ' endloop\nendfacet',
    ).trimEnd(),
  ),
  'endsolid box',
)

export function binaryStl(header = '', attribute = 0) {
  const bytes = Buffer.alloc(84 + faces.length * 50)
  bytes.write(header)
  bytes.writeUInt32LE(faces.length, 80)
  faces.forEach((face, n) => {
    face
      .flatMap((vertex) => points[vertex])
      .forEach((value, at) => bytes.writeFloatLE(value, 96 + n * 50 + at * 4))
    bytes.writeUInt16LE(attribute, 132 + n * 50)
  })
  return bytes
}

const PLY_VERTICES = 'element vertex 8\nproperty float x\nproperty float y\nproperty float z'
const PLY_FACES = 'element face 12\nproperty list uchar uchar vertex_indices'

export const TEXT_PLY = lines(
  ['ply\nformat ascii 1.0', PLY_VERTICES, PLY_FACES, 'end_header'],
  points.map((point) => point.join(' ')),
  faces.map((face) => `3 ${face.join(' ')}`),
)

/** Its faces come before its vertices. */
function binaryPly(order: 'little' | 'big') {
  const coordinates = Buffer.from(Float32Array.from(box.positions).buffer)
  return Buffer.concat([
    Buffer.from(lines(`ply\nformat binary_${order}_endian 1.0`, PLY_FACES, PLY_VERTICES, 'end_header')),
    Buffer.from(faces.flatMap((face) => [3, ...face])),
    order === 'big' ? coordinates.swap32() : coordinates,
  ])
}

export function brush([x, y, z]: number[], [X, Y, Z]: number[], texture = 'wall', placing = '0 0 0 1 1') {
  const planes = [
    `( ${x} 0 0 ) ( ${x} 1 0 ) ( ${x} 0 1 )`,
    `( ${X} 0 0 ) ( ${X} 0 1 ) ( ${X} 1 0 )`,
    `( 0 ${y} 0 ) ( 0 ${y} 1 ) ( 1 ${y} 0 )`,
    `( 0 ${Y} 0 ) ( 1 ${Y} 0 ) ( 0 ${Y} 1 )`,
    `( 0 0 ${z} ) ( 1 0 ${z} ) ( 0 1 ${z} )`,
    `( 0 0 ${Z} ) ( 0 1 ${Z} ) ( 1 0 ${Z} )`,
  ]
  return lines(
    '{',
    planes.map((plane) => `${plane} ${texture} ${placing}`),
    '}',
  )
}

export const entity = (properties: Record<string, string>, ...brushes: string[]) =>
  lines(
    '{',
    Object.entries(properties).map(([key, value]) => `"${key}" "${value}"`),
    brushes.join('') + '}',
  )

const MAP = '// Game: Quake\n' + entity({ classname: 'worldspawn' }, brush([0, -93.75, 0], [46.875, 0, 62.5]))

/** The box is mesh 0, and accessors 0 and 1. */
export function gltf(rest: object = {}) {
  const data = Buffer.concat([
    Buffer.from(Float32Array.from(box.positions).buffer),
    Buffer.from(box.indices.buffer),
  ])
  return {
    asset: { version: '2.0' },
    buffers: [
      { byteLength: data.length, uri: `data:application/octet-stream;base64,${data.toString('base64')}` },
    ],
    bufferViews: [
      { buffer: 0, byteLength: 96 },
      { buffer: 0, byteOffset: 96, byteLength: 144 },
    ],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 8, type: 'VEC3' },
      { bufferView: 1, componentType: 5125, count: 36, type: 'SCALAR' },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    nodes: [{ mesh: 0 }],
    ...rest,
  }
}

export const gltfText = (rest?: object) => JSON.stringify(gltf(rest))

export const collada = (asset = '') =>
  lines(
    '<?xml version="1.0" encoding="utf-8"?>',
    `<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset>${asset}</asset>`,
    '<library_geometries><geometry id="g"><mesh><source id="p">',
    `<float_array id="a" count="24">${points.flat().join(' ')}</float_array>`,
    '<technique_common><accessor source="#a" count="8" stride="3">',
    ['X', 'Y', 'Z'].map((name) => `<param name="${name}" type="float"/>`),
    '</accessor></technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices>',
    `<triangles count="12"><input semantic="VERTEX" source="#v" offset="0"/><p>${faces.flat().join(' ')}</p></triangles>`,
    '</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="s">',
    '<node id="n1" name="Door &amp; frame"><instance_geometry url="#g"/></node>',
    '</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>',
  )

const FBX_LISTS = {
  Vertices: points.flat(),
  PolygonVertexIndex: faces.flatMap(([a, b, c]) => [a, b, ~c]),
}

/** Text FBX 7, in metres unless `settings` say otherwise. */
export function fbx(version: number, settings: Record<string, number> = { UnitScaleFactor: 100 }, pose = '') {
  return lines(
    `FBXHeaderExtension: {\nFBXVersion: ${version}\n}\nGlobalSettings: {\nProperties70: {`,
    Object.entries(settings).map(([name, value]) => `P: "${name}", "double", "Number", "",${value}`),
    '}\n}\nObjects: {\nGeometry: 1, "Geometry::", "Mesh" {',
    Object.entries(FBX_LISTS).map(([name, list]) => `${name}: *${list.length} {\na: ${list}\n}`),
    `}\nModel: 2, "Model::Door", "Mesh" {\nVersion: 232\nProperties70: {\n${pose}\n}\n}\n}`,
    'Connections: {\nC: "OO",2,0\nC: "OO",1,2\n}',
  )
}

const FBX_6 = lines(
  'FBXHeaderExtension: {\nFBXVersion: 6100\n}\nObjects: {\nModel: "Model::Door", "Mesh" {',
  Object.entries(FBX_LISTS).map(([name, list]) => `${name}: ${list}`),
  '}\nGlobalSettings: {\nProperties60: {\nProperty: "UnitScaleFactor", "double", "",100\n}\n}\n}',
  'Connections: {\nConnect: "OO", "Model::Door", "Model::Scene"\n}',
)

export const TEXT_SAMPLES = {
  'box.obj': OBJ,
  'box.stl': TEXT_STL,
  'box.ply': TEXT_PLY,
  'box.map': MAP,
  'box.gltf': gltfText(),
  'box.dae': collada(),
  'box.fbx': fbx(7400),
  'old.fbx': FBX_6,
}

export const BINARY_SAMPLES = {
  'binary.stl': binaryStl('solid, but binary'),
  'little.ply': binaryPly('little'),
  'big.ply': binaryPly('big'),
}
