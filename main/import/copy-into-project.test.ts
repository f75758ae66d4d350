import { readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../files/testing/folders.ts'
import { cachePath } from './cache/cache-folder.ts'
import { copyIntoProject } from './copy-into-project.ts'
import { importAsset } from './import-asset.ts'
import { mtl, OBJ, png, TEXTURED_OBJ } from './testing/samples.ts'

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.includes('.'))
    .map((name) => name.replaceAll('\\', '/'))
    .sort()

function kit(red: number, texture = '../art/brick.png') {
  const files = {
    'pack/kit/wall.obj': TEXTURED_OBJ,
    'pack/kit/arch.obj': TEXTURED_OBJ,
    'pack/kit/wall.mtl': mtl(texture),
  }
  return join(scratchFolder({ ...files, 'pack/art/brick.png': png(red) }), 'pack/kit')
}

async function expectSameImport(source: string, root: string, path: string) {
  rmSync(cachePath(), { recursive: true })
  expect(await importAsset(join(root, path), {}, { root })).toEqual(await importAsset(source))
}

test.each(['../art/brick.png', 'D:\\work\\BRICK.tga'])(
  'a mesh with its texture at %s imports the same from the project',
  async (texture) => {
    const [source, root] = [join(kit(1, texture), 'wall.obj'), scratchFolder()]
    expect(await copyIntoProject(source, root)).toBe('assets/wall.obj')
    expect((await importAsset(join(root, 'assets/wall.obj'), {}, { root })).warnings).toEqual([])
    await expectSameImport(source, root, 'assets/wall.obj')
  },
)

test("a kit's texture is copied once, and another kit of the same names gets a folder of its own", async () => {
  const [first, second, root] = [kit(1), kit(2), scratchFolder()]
  const sources = [first, second, first].flatMap((folder) =>
    ['wall.obj', 'arch.obj'].map((name) => join(folder, name)),
  )
  const paths: string[] = []
  for (const source of sources) paths.push(await copyIntoProject(source, root))
  const pieces = ['arch.obj', 'art/brick.png', 'wall.mtl', 'wall.obj']
  expect(filesIn(join(root, 'assets'))).toEqual(
    [...pieces, ...pieces.map((name) => `pack/kit/${name}`)].sort(),
  )
  for (const [at, source] of sources.entries()) await expectSameImport(source, root, paths[at])
})

test('meshes of one name that are copied at the same time all arrive', async () => {
  const root = scratchFolder()
  const sources = [1, 2, 3].map((n) => join(scratchFolder({ 'x/a.obj': `${OBJ}# ${n}` }), 'x/a.obj'))
  const paths = await Promise.all(sources.map((source) => copyIntoProject(source, root)))
  expect(paths.map((path) => readFileSync(join(root, path), 'utf8').at(-1))).toEqual(['1', '2', '3'])
})

test('an asset is replaced in place, but only by a file that imports', async () => {
  const [folder, root] = [kit(1), scratchFolder()]
  const source = join(folder, 'wall.obj')
  const replace = await copyIntoProject(source, root)
  writeFileSync(source, TEXTURED_OBJ.slice(0, 40))
  await expect(copyIntoProject(source, root, { replace })).rejects.toThrow(/wall\.obj/)
  expect(readFileSync(join(root, replace), 'utf8')).toBe(TEXTURED_OBJ)

  writeFileSync(source, TEXTURED_OBJ.replace('v 1 0 0', 'v 4 0 0'))
  writeFileSync(join(folder, '../art/brick.png'), png(9))
  expect(await copyIntoProject(source, root, { replace })).toBe(replace)
  expect(filesIn(root)).toHaveLength(3)
  await expectSameImport(source, root, replace)
})

test('a file in the project stays where it is', async () => {
  const root = scratchFolder({ 'art/a.obj': OBJ })
  expect(await copyIntoProject(join(root, 'art/a.obj'), root)).toBe('art/a.obj')
  expect(filesIn(root)).toEqual(['art/a.obj'])
})

test('nothing is written outside the project', async () => {
  const [source, root, elsewhere] = [join(kit(1), 'wall.obj'), scratchFolder(), scratchFolder()]
  await expect(copyIntoProject(source, root, { replace: '../wall.obj' })).rejects.toThrow(
    /outside the project/,
  )
  symlinkSync(elsewhere, join(root, 'assets'))
  await expect(copyIntoProject(source, root)).rejects.toThrow(/outside the project/)
  expect(filesIn(elsewhere)).toEqual([])
})
