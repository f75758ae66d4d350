import { expect, test } from 'vitest'
import { emptyLevel } from '../../../../core/level/schema/level.ts'
import {
  assetName,
  namesakeOf,
  withImportOptions,
  withOptionsAdded,
  withoutAsset,
  withSourceReplaced,
} from './asset-edits.ts'

test('an asset is named by its file, without folder or endings', () => {
  expect(['assets/wall.gltf.glb', 'C:\\kit\\door v1.2.FBX'].map(assetName)).toEqual(['wall', 'door v1.2'])
})

test('import options are stored only while they say something', () => {
  const level = withImportOptions(emptyLevel('A'), ['a.obj', 'b.obj'], { unit: 'cm' })
  expect(withImportOptions(level, ['a.obj'], {}).assets).toEqual([{ source: 'b.obj', unit: 'cm' }])
  expect(withImportOptions(level, ['a.obj', 'b.obj'], {})).toStrictEqual(emptyLevel('A'))
})

const SET = { ...emptyLevel('A'), assets: [{ source: 'a.obj', unit: 'cm', textures: { oak: 'pine.png' } }] }

test('importing a file again keeps its options, but for those that are chosen', () => {
  expect(withOptionsAdded(SET, ['a.obj', 'b.obj'], {})).toBe(SET)
  expect(withOptionsAdded(SET, ['a.obj', 'b.obj'], { up: 'z' }).assets).toEqual([
    { ...SET.assets[0], up: 'z' },
    { source: 'b.obj', up: 'z' },
  ])
})

test("a replacement takes the old file's options only if it has none", () => {
  expect(withSourceReplaced(SET, 'a.obj', 'b.obj').assets).toEqual([{ ...SET.assets[0], source: 'b.obj' }])
  const both = withImportOptions(SET, ['b.obj'], { unit: 'mm' })
  expect(withSourceReplaced(both, 'a.obj', 'b.obj').assets).toEqual([{ source: 'b.obj', unit: 'mm' }])
})

test('a removed asset leaves no trace, and a group that held more than its parts stays', () => {
  const split = { source: 'a.obj', metresPerUnit: 1, up: 'y', parts: [] }
  const part = (parent) => ({
    id: `${parent}-part`,
    parent,
    shape: { type: 'mesh', source: 'a.obj', node: 'x' },
  })
  const lamp = { id: 'lamp', parent: 'two', light: {} }
  const objects = [{ id: 'one', split }, part('one'), { id: 'two', split }, part('two'), lamp]
  expect(withoutAsset({ ...SET, objects }, 'a.obj', () => {})).toEqual({
    ...emptyLevel('A'),
    objects: [{ id: 'two' }, lamp],
  })
})

test('of several meshes of its name, a file may replace only the one from the same folder', () => {
  const sources = ['assets/wall.obj', 'assets/castle/wall.obj', 'assets/door.obj']
  const paths = ['C:\\art\\castle\\wall.obj', '/art/cave/wall.obj', '/art/door.obj', '/art/roof.obj']
  expect(paths.map((path) => namesakeOf(path, sources))).toEqual([
    sources[1],
    undefined,
    sources[2],
    undefined,
  ])
})
