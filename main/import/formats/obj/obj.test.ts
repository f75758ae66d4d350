import { expect, test } from 'vitest'
import { areaOf, importFiles, openVisual, rounded, validatorCodes } from '../../testing/imports.ts'
import { mtl, OBJ, png, TEXTURED_OBJ } from '../../testing/samples.ts'

const CORNERS = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n'
const namesIn = async (text: string) =>
  (await importFiles({ 'yard.obj': text })).parts.map(({ name }) => name)

test('negative indices, continued lines, comments and faces before their vertices are read', async () => {
  const { collider } = await importFiles({
    'a.obj': 'f 1 2 3 # first\nv 0 0 0\nv 2 \\\r\n0 0\nv 0 2 0 1\nf -3 -1\\\n-2\n',
  })
  expect([...collider.indices]).toEqual([0, 1, 2, 0, 2, 1])
  expect(areaOf(collider)).toBe(4)
})

test('a concave polygon keeps its shape and its front', async () => {
  const corners = [
    [2, 0],
    [2, 1],
    [1, 1],
    [1, 2],
    [0, 2],
    [0, 0],
  ]
  const text = corners.map(([x, z]) => `v ${x} 0 ${-z}\n`).join('') + 'f 1 2 3 4 5 6'
  const { collider, key } = await importFiles({ 'a.obj': text })
  expect(areaOf(collider)).toBe(3)
  expect(rounded(openVisual(key).attribute('NORMAL'))).toEqual(corners.flatMap(() => [0, 1, 0]))
})

test('made normals keep the edges of a box sharp', async () => {
  const normals = openVisual((await importFiles({ 'a.obj': OBJ })).key).attribute('NORMAL')
  expect(normals).toHaveLength(24 * 3)
  expect(new Set(rounded(normals))).toEqual(new Set([-1, 0, 1]))
})

test('objects are the parts, or else groups, or else the file', async () => {
  expect(await namesIn(`${CORNERS}o Door\ng wood\nf 1 2 3\ng iron\nf 1 2 3\no __proto__\nf 1 2 3`)).toEqual([
    'Door',
    '__proto__',
  ])
  expect(await namesIn(`${CORNERS}g Floor\nf 1 2 3\ng Wall\nf 1 2 3\ng Floor\nf 1 2 3`)).toEqual([
    'Floor',
    'Wall',
  ])
  expect(await namesIn(OBJ)).toEqual(['yard'])
})

test('vertex colours come through, in linear light', async () => {
  const { key } = await importFiles({ 'a.obj': 'v 0 0 0 1 0 0\nv 1 0 0 0 0.5 0\nv 0 1 0\nf 1 2 3' })
  expect(rounded(openVisual(key).attribute('COLOR_0'))).toEqual([1, 0, 0, 1, 0, 0.214, 0, 1, 1, 1, 1, 1])
})

test('a texture comes with its options, its coordinates turned over, and tangents for a normal map', async () => {
  const { key, warnings } = await importFiles({
    'wall.obj': TEXTURED_OBJ,
    'wall.mtl': `${mtl('-s 2 3 1 -clamp off old brick.png')}norm bumps.png`,
    'old brick.png': png(1),
    'bumps.png': png(2),
  })
  const { json, attribute } = openVisual(key)
  const { baseColorTexture } = json.materials[0].pbrMetallicRoughness
  expect(baseColorTexture.extensions.KHR_texture_transform.scale).toEqual([2, 3])
  expect(attribute('TEXCOORD_0')).toEqual([0, 1, 1, 1, 0, 0])
  expect(rounded(attribute('TANGENT').slice(0, 4))).toEqual([1, 0, 0, 1])
  expect([warnings, await validatorCodes(key)]).toEqual([[], []])
})

test('a missing material file is a warning and a grid', async () => {
  const { key, warnings } = await importFiles({ 'wall.obj': TEXTURED_OBJ })
  expect(warnings).toEqual([expect.stringContaining('"wall.mtl" is missing')])
  expect(openVisual(key).json.materials[0].extras).toEqual({ grid: true })
})

test.each([
  '-s 2 3 1 -clamp on old brick.png',
  'old brick.png -s 2 3 1 -clamp on',
  '-clamp on old brick.png  -bm 1\t-s 2 3',
])('the options of a texture are read from "%s"', async (statement) => {
  const { key } = await importFiles({
    'wall.obj': TEXTURED_OBJ,
    'wall.mtl': mtl(statement),
    'old brick.png': png(1),
  })
  const { json } = openVisual(key)
  const { extensions } = json.materials[0].pbrMetallicRoughness.baseColorTexture
  expect([extensions.KHR_texture_transform.scale, json.samplers[0].wrapS]).toEqual([[2, 3], 33071])
})
