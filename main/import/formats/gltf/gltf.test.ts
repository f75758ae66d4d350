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

/** The box, with these lists of floats as accessors 2 and on. */
function withAccessors(lists: [type: string, count: number, values: number[]][], rest: object) {
  const { buffers, bufferViews, accessors } = gltf()
  const data = lists.map(([, , values]) => Buffer.from(Float32Array.from(values).buffer))
  return importGltf({
    buffers: [
      ...buffers,
      ...data.map((bytes) => ({ byteLength: bytes.length, uri: `data:;base64,${bytes.toString('base64')}` })),
    ],
    bufferViews: [...bufferViews, ...data.map(({ length }, at) => ({ buffer: at + 1, byteLength: length }))],
    accessors: [
      ...accessors,
      ...lists.map(([type, count], at) => ({ bufferView: at + 2, componentType: 5126, count, type })),
    ],
    ...rest,
  })
}
const eightTimes = (values: number[]) => Array.from({ length: 8 }, () => values).flat()

test("morph targets are applied by the node's weights, or else the mesh's", async () => {
  const primitives = [
    { attributes: { POSITION: 0 }, indices: 1, targets: [{ POSITION: 2 }, { POSITION: 3 }] },
  ]
  const { parts } = await withAccessors(
    [
      ['VEC3', 8, eightTimes([0, 2, 0])],
      ['VEC3', 8, eightTimes([1, 0, 0])],
    ],
    {
      meshes: [{ primitives, weights: [0.5, 0] }],
      nodes: [
        { name: 'A', mesh: 0 },
        { name: 'B', mesh: 0, weights: [1, -2] },
      ],
    },
  )
  expect(parts.map(({ bounds }) => bounds.min)).toEqual([
    [0, 1, 0],
    [-2, 2, 0],
  ])
})

test('a posed skin moves each vertex by the mean of its joints, from every set', async () => {
  const attributes = { POSITION: 0, JOINTS_0: 2, WEIGHTS_0: 3, JOINTS_1: 4, WEIGHTS_1: 5 }
  const sets = [
    [0, 1, 0, 0],
    [0.5, 0.25, 0, 0],
    [2, 0, 0, 0],
    [0.25, 0, 0, 0],
  ]
  const { key, bounds } = await withAccessors(
    sets.map((values) => ['VEC4', 8, eightTimes(values)]),
    {
      meshes: [{ primitives: [{ attributes, indices: 1 }] }],
      nodes: [
        { mesh: 0, skin: 0 },
        { translation: [1, 0, 0], children: [2] },
        { translation: [0, 8, 0] },
        { translation: [1, 0, 4] },
      ],
      skins: [{ joints: [1, 2, 3] }],
    },
  )
  expect([rounded(bounds.min), await validatorCodes(key)]).toEqual([[1, 2, 1], []])
})

test.each([
  { translation: [0, null, 0] },
  { rotation: [0, 0, 1] },
  { scale: [1, '2', 1] },
  { matrix: [null] },
])('a node with %j is refused by name, unless it places nothing', async (pose) => {
  const nodes = [
    { name: 'Hall', children: [1], ...pose },
    { name: 'Floor', mesh: 0 },
  ]
  await expect(importGltf({ nodes })).rejects.toThrow(/a\.gltf: .* of "Hall" .* not a number/)
  expect(
    (
      await importGltf({
        nodes: [
          { name: 'Camera', ...pose },
          { mesh: 0, scale: null },
        ],
      })
    ).triangles,
  ).toBe(12)
})

test.each([2, 5, 60])('a chain of %i large scales is refused with its file and object', async (length) => {
  const chain = Array.from({ length }, (_, at) => ({ scale: [1e8, 1e8, 1e8], children: [at + 1] }))
  await expect(importGltf({ nodes: [...chain, { name: 'Floor', mesh: 0 }] })).rejects.toThrow(
    /a\.gltf: .*"Floor".* scale/,
  )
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

test('a length written as text is named as the fault', async () => {
  const text = gltfText().replace('"byteLength":96', '"byteLength":"96"')
  await expect(importFiles({ 'a.gltf': text })).rejects.toThrow(
    'length of a buffer view is not a whole number',
  )
})
