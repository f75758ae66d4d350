import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../files/testing/folders.ts'
import { importAsset } from '../import-asset.ts'
import { importFiles, openVisual } from '../testing/imports.ts'
import { gltfText, mtl, OBJ, png, TEXTURED_OBJ } from '../testing/samples.ts'

const wall = (texture: string) => ({
  'pack/models/wall.obj': TEXTURED_OBJ,
  'pack/models/wall.mtl': mtl(texture),
})

test.each([
  ['percent-encoded', 'tex%2Fold%20brick.png', 'models/tex/old brick.png'],
  ['with a real percent sign', '100%20.png', 'models/100%20.png'],
  ['with backslashes', '..\\art\\brick.png', 'art/brick.png'],
  ['by a path from another machine', 'C:\\Users\\Kim\\art\\brick.png', 'models/art/brick.png'],
  ['by a file address', 'file:///C:/art/brick.png', 'models/brick.png'],
  ['by a web address', 'https://example.invalid/brick.png', 'models/brick.png'],
  ['in another letter case', 'TEX/Brick.PNG', 'models/tex/brick.png'],
  ['with accents composed otherwise', 'b\u00e9ton.png', 'models/be\u0301ton.png'],
  ['in a sibling folder', 'brick.png', 'Textures/stone/brick.png'],
  ['in another format', 'brick.psd', 'models/brick.png'],
])('a texture is found %s', async (_, name, place) => {
  const { key, warnings } = await importFiles({ ...wall(name), [`pack/${place}`]: png(7) })
  const { json, view } = openVisual(key)
  expect(warnings).toEqual([])
  expect(view(json.images[0].bufferView)).toEqual(new Uint8Array(png(7)))
})

test('a missing texture is a warning and a grid, is not taken from another model, and can be located', async () => {
  const files = { ...wall('__proto__'), 'pack/other/a.obj': OBJ, 'pack/other/__proto__.png': png(1) }
  const { key, file, folder, missingTextures, warnings } = await importFiles(files)
  expect([missingTextures, warnings.length]).toEqual([['__proto__'], 1])
  expect(openVisual(key).json.materials[0].extras).toEqual({ grid: true })

  const textures = Object.fromEntries([['__proto__', 'pack/other/__proto__.png']])
  const located = await importAsset(file, { textures }, { root: folder })
  expect(located.missingTextures).toEqual([])
  expect(openVisual(located.key).json.materials[0].extras).toBeUndefined()
})

test('nothing outside the project is found, by name or through a link', async () => {
  const folder = scratchFolder({ ...wall('../../brick.png'), 'brick.png': png(1) })
  const [file, root] = [join(folder, 'pack/models/wall.obj'), join(folder, 'pack')]
  expect((await importAsset(file)).missingTextures).toEqual([])
  symlinkSync(join(folder, 'brick.png'), join(root, 'models/brick.png'))
  expect((await importAsset(file, {}, { root })).missingTextures).toHaveLength(1)
  const textures = { '../../brick.png': '../brick.png' }
  expect((await importAsset(file, { textures }, { root })).missingTextures).toHaveLength(1)
})

test('a reference cannot pull in a file of another kind', async () => {
  const notes = { 'notes.txt': 'private '.repeat(40) }
  const buffers = [{ uri: 'notes.txt', byteLength: 240 }]
  await expect(importFiles({ 'a.gltf': gltfText({ buffers }), ...notes })).rejects.toThrow(/needs the buffer/)
  expect((await importFiles({ ...wall('../../notes.txt'), ...notes })).missingTextures).toHaveLength(1)
})

test('of two textures of one name, that in the folder which the mesh names is taken', async () => {
  const { key } = await importFiles({
    ...wall('D:/art/wood/diffuse.png'),
    'pack/textures/metal/diffuse.png': png(1),
    'pack/textures/wood/diffuse.png': png(2),
  })
  const { json, view } = openVisual(key)
  expect(view(json.images[0].bufferView)).toEqual(new Uint8Array(png(2)))
})
