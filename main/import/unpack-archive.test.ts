import { existsSync, rmSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { isInside } from '../files/containment.ts'
import { scratchFolder } from '../files/testing/folders.ts'
import { cachePath } from './cache/cache-folder.ts'
import { importAsset } from './import-asset.ts'
import { listImportable } from './list-importable.ts'
import { importFiles, type Files } from './testing/imports.ts'
import { gltfText, mtl, OBJ, png, TEXT_STL, TEXTURED_OBJ } from './testing/samples.ts'
import { unpackArchive } from './unpack-archive.ts'

const zip = (files: Files) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]))),
  )
const zipFile = (files: Files) => join(scratchFolder({ 'kit.zip': zip(files) }), 'kit.zip')

test('a zip of one mesh is that mesh, with its textures', async () => {
  const files = {
    'src/wall.obj': TEXTURED_OBJ,
    'src/wall.mtl': mtl('a.png'),
    'textures/a.png': png(1),
    '__MACOSX/._wall.obj': 'x',
  }
  expect(await importFiles({ 'a.zip': zip(files) })).toMatchObject({ triangles: 1, warnings: [] })
})

test('a zip of several has a part for each, and a bad one does not stop the rest', async () => {
  const { parts, warnings } = await importFiles({
    'a.zip': zip({ 'b.stl': TEXT_STL, 'a.obj': OBJ, 'c.glb': '' }),
  })
  expect(parts.map(({ name }) => name)).toEqual(['a', 'b'])
  expect(warnings).toEqual([expect.stringMatching(/"c.glb" was left out: it is empty/)])
  await expect(importFiles({ 'a.zip': zip({ 'c.glb': '' }) })).rejects.toThrow(/a\.zip.c\.glb: is empty/)
})

test('whatever a zip calls its files, they stay in the cache and see nothing outside it', async () => {
  const outside = join(scratchFolder({ 'a.png': png(1) }), 'a.png')
  const file = zipFile({ '../../../wall.obj': TEXTURED_OBJ, '/wall.mtl': mtl(outside), 'C:\\b.obj': OBJ })
  const meshes = await unpackArchive(file)
  expect(meshes.map((mesh) => [basename(mesh), isInside(cachePath(), mesh)])).toEqual([
    ['b.obj', true],
    ['wall.obj', true],
  ])
  expect((await importAsset(meshes[1])).missingTextures).toEqual([outside])
  rmSync(meshes[0])
  expect((await unpackArchive(file)).every(existsSync)).toBe(true)
})

test('a zip that would swell, lies about its size, is cut short or has no mesh is refused', async () => {
  const claiming = (size: number) => {
    const bytes = zip({ 'a.obj': OBJ })
    bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24)
    return { 'a.zip': bytes }
  }
  await expect(importFiles(claiming(2 ** 30))).rejects.toThrow(/would unpack to 1,024 MB/)
  await expect(importFiles(claiming(10))).rejects.toThrow(/cannot be unpacked/)
  await expect(importFiles({ 'a.zip': zip({ 'a.obj': OBJ }).subarray(0, 60) })).rejects.toThrow(/truncated/)
  await expect(importFiles({ 'a.zip': zip({ 'a.txt': 'hello' }) })).rejects.toThrow(/holds no mesh/)
})

test('a folder gives its meshes in order, and each piece of a kit in one format', async () => {
  const names = [
    'wall10.obj',
    'wall2.OBJ',
    'wall2.mtl',
    '.git/a.obj',
    'app.js.map',
    'OBJ/a.obj',
    'OBJ/b.obj',
    'glTF/a.gltf',
  ]
  const folder = scratchFolder(Object.fromEntries(names.map((name) => [name, gltfText()])))
  const listed = await listImportable([folder, join(folder, 'wall2.OBJ'), join(folder, 'a.blend')])
  expect(listed.map((file) => relative(folder, file).replace('\\', '/'))).toEqual([
    'glTF/a.gltf',
    'OBJ/b.obj',
    'wall2.OBJ',
    'wall10.obj',
    'a.blend',
  ])
})
