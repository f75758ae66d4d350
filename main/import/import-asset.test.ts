import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratchFolder } from '../files/testing/folders.ts'
import { cachePath, prune } from './cache/cache-folder.ts'
import { companionsOf } from './companions-of.ts'
import { importAsset } from './import-asset.ts'
import { readCollider } from './read-collider.ts'
import { importFiles, volumeOf } from './testing/imports.ts'
import { gltfText, mtl, OBJ, png, TEXTURED_OBJ } from './testing/samples.ts'
import { visualFile } from './visual-file.ts'

const WALL = { 'wall.obj': TEXTURED_OBJ, 'wall.mtl': mtl('brick.png') }

test('a file is converted once, with progress, and nothing is written beside it', async () => {
  const folder = scratchFolder({ 'once.obj': OBJ })
  const stages: [number, string][] = []
  const run = () => importAsset(join(folder, 'once.obj'), {}, { progress: (...stage) => stages.push(stage) })
  const first = await run()
  const shares = stages.splice(0).map(([share]) => share)
  expect([shares.length > 3, shares]).toEqual([true, shares.toSorted()])
  expect(await run()).toStrictEqual(first)
  expect(stages).toEqual([[1, 'Done']])
  expect(readdirSync(folder)).toEqual(['once.obj'])
})

test('the key changes with the source, a companion, a companion that turns up, and the options', async () => {
  const { file, folder, key } = await importFiles(WALL)
  const keys = [key]
  for (const [name, content] of [
    ['wall.obj', TEXTURED_OBJ.replace('v 1 0 0', 'v 2 0 0')],
    ['wall.mtl', `${mtl('brick.png')}d 0.5`],
    ['Brick.png', png(1)],
    ['Brick.png', png(2)],
  ] as const) {
    writeFileSync(join(folder, name), content)
    keys.push((await importAsset(file)).key)
  }
  keys.push((await importAsset(file, { unit: 'cm' })).key)
  expect(new Set(keys).size).toBe(6)
  utimesSync(file, 1, 1)
  expect((await importAsset(file)).key).toBe(keys[4])
})

test('a deleted or damaged cache is made again, to the same bytes', async () => {
  const { file, key } = await importFiles({ 'healed.obj': OBJ })
  const visual = readFileSync(visualFile(key))
  await readCollider(key, { mode: 'hull' })
  const entry = dirname(visualFile(key))
  const spoil = (path: string) => () => writeFileSync(path, Buffer.alloc(statSync(path).size, 7))
  const receipts = readdirSync(cachePath()).filter((name) => name.endsWith('.receipt'))
  for (const harm of [
    ...readdirSync(entry).map((name) => spoil(join(entry, name))),
    ...receipts.map((name) => spoil(cachePath(name))),
    () => rmSync(cachePath(), { recursive: true }),
  ]) {
    harm()
    for (const mode of ['mesh', 'hull'] as const)
      expect(volumeOf(await readCollider(key, { mode }))).toBeCloseTo(9)
    expect((await importAsset(file)).key).toBe(key)
    expect(readFileSync(visualFile(key)).equals(visual)).toBe(true)
  }
})

test('where the cache cannot be written, a temporary folder stands in', async () => {
  const [home, temporary] = [scratchFolder({ cache: 'a file in its place' }), scratchFolder()]
  onTestFinished(() => void vi.unstubAllEnvs())
  vi.stubEnv('FOOTHOLD_HOME', home)
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, temporary)
  const { key, collider } = await importFiles({ 'a.obj': OBJ })
  expect(volumeOf(collider)).toBeCloseTo(9)
  expect(visualFile(key).startsWith(temporary)).toBe(true)
})

test('imports of one file at the same time agree', async () => {
  const file = join(scratchFolder({ 'crowd.obj': OBJ }), 'crowd.obj')
  const all = await Promise.all(Array.from({ length: 8 }, () => importAsset(file)))
  expect(new Set(all.map((info) => JSON.stringify(info))).size).toBe(1)
  expect(readdirSync(dirname(visualFile(all[0].key)))).toHaveLength(3)
})

test('a full cache drops what was used longest ago, and nothing in use', async () => {
  const [old, fresh] = [await importFiles({ 'old.obj': OBJ }), await importFiles({ 'fresh.obj': OBJ })]
  utimesSync(dirname(visualFile(old.key)), 1, 1)
  await prune(Infinity)
  expect(existsSync(visualFile(old.key))).toBe(true)
  await prune(0)
  expect([old, fresh].map(({ key }) => existsSync(visualFile(key)))).toEqual([false, true])
})

test('a key cannot name a path', () => {
  expect(() => visualFile('../../config')).toThrow(/not the key/)
})

test('the companions to watch take in those that are missing, also of a file that does not import', async () => {
  const folder = scratchFolder({
    ...WALL,
    'a.gltf': gltfText({ buffers: [{ uri: 'a%20b.bin', byteLength: 240 }] }),
  })
  expect(await companionsOf(join(folder, 'wall.obj'), folder)).toEqual([
    join(folder, 'wall.mtl'),
    join(folder, 'brick.png'),
  ])
  expect(await companionsOf(join(folder, 'a.gltf'))).toEqual([join(folder, 'a b.bin')])
})
