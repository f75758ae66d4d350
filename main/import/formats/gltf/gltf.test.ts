import { expect, test } from 'vitest'
import { readCollider } from '../../read-collider.ts'
import { areaOf, importFiles, openVisual, rounded, validatorCodes, volumeOf } from '../../testing/imports.ts'
import { gltf, gltfText } from '../../testing/samples.ts'

const importGltf = (rest: object) => importFiles({ 'a.gltf': gltfText(rest) })

test('only the default scene comes in, and a mesh used twice is stored once', async () => {
  const nodes = [{ mesh: 0 }, { mesh: 0, name: 'A' }, { mesh: 0, name: 'B', translation: [5, 0, 0] }]
  const { key, triangles } = await importGltf({
    nodes,
    scene: 1,
    scenes: [{ nodes: [0] }, { nodes: [1, 2] }],
  })
  const { json } = openVisual(key)
  expect([triangles, json.meshes.length]).toEqual([24, 1])
  expect(json.scenes[0].nodes.map((root: number) => json.nodes[root].extras)).toEqual([
    { part: 'A' },
    { part: 'B' },
  ])
})

test.each([
  ['mirrored', [{ mesh: 0, scale: [-1, 1, 1] }], 9],
  [
    'mirrored and sheared',
    [
      { children: [1], scale: [-2, 1, 1] },
      { mesh: 0, rotation: [0, 0, 0.6, 0.8] },
    ],
    18,
  ],
])('a %s node is right side out, and valid', async (_, nodes, volume) => {
  const { key, collider } = await importGltf({ nodes })
  expect(volumeOf(collider)).toBeCloseTo(volume)
  expect(await validatorCodes(key)).toEqual([])
})

test.each([
  ['strip', 5, [0, 1, 2, 1, 3, 2]],
  ['fan', 6, [0, 1, 2, 0, 2, 3]],
])('a %s becomes triangles', async (_, mode, indices) => {
  const { collider } = await importGltf({
    accessors: [{ ...gltf().accessors[0], count: 4 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode }] }],
  })
  expect([[...collider.indices], areaOf(collider)]).toEqual([indices, 3])
})

test('a sparse accessor is applied', async () => {
  // The first index is 0, and the last vertex is the far corner.
  const sparse = {
    count: 1,
    indices: { bufferView: 1, componentType: 5125 },
    values: { bufferView: 0, byteOffset: 84 },
  }
  const { collider } = await importGltf({
    accessors: [{ ...gltf().accessors[0], sparse }, gltf().accessors[1]],
  })
  expect([...collider.positions.subarray(0, 3)]).toEqual([1.5, 2, 3])
})

test('a skinned mesh stands where its joints are, whatever its node says', async () => {
  const nodes = [{ mesh: 0, skin: 0, scale: [100, 100, 100] }, { translation: [0, 1, 0] }]
  const { bounds } = await importGltf({ nodes, skins: [{ joints: [1] }] })
  expect(rounded(bounds.max)).toEqual([1.5, 3, 3])
})

test('a body collides by its OMI shapes alone, and a trigger not at all', async () => {
  const body = (value: object) => ({ OMI_physics_body: value })
  const shapes = [
    { type: 'box', box: { size: [1, 2, 2] } },
    { type: 'cylinder', cylinder: { radius: 1, height: 1 } },
  ]
  const { key, parts } = await importGltf({
    extensions: { OMI_physics_shape: { shapes } },
    nodes: [
      { name: 'Crate', children: [1, 2], extensions: body({ motion: { type: 'static' } }) },
      { name: 'CrateMesh', mesh: 0 },
      { name: 'Shape', extensions: body({ collider: { shape: 0 } }) },
      { name: 'Mist', mesh: 0, extensions: body({ trigger: { shape: 0 } }) },
      { name: 'Post', extensions: body({ collider: { shape: 1 } }) },
    ],
  })
  expect(parts.map(({ name, collider }) => `${name} ${collider}`)).toEqual([
    'Crate own',
    'Mist none',
    'Post own',
  ])
  expect(volumeOf(await readCollider(key, { node: 'Crate', mode: 'mesh' }))).toBeCloseTo(4)
  expect(volumeOf(await readCollider(key, { node: 'Post', mode: 'mesh' }))).toBeCloseTo(3.06, 1)
})
