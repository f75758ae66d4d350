import { expect, test } from 'vitest'
import { placeAll } from '../../../../core/level/placement.ts'
import { emptyLevel } from '../../../../core/level/schema/level.ts'
import { assetName, splitIntoParts, withImportOptions } from './asset-edits.ts'

test('an asset is named by its file, without folder or endings', () => {
  expect(['assets/wall.gltf.glb', 'C:\\kit\\door v1.2.FBX'].map(assetName)).toEqual(['wall', 'door v1.2'])
})

test('import options are stored only while they say something', () => {
  const level = withImportOptions(emptyLevel('A'), ['a.obj', 'b.obj'], { unit: 'cm' })
  expect(withImportOptions(level, ['a.obj'], {}).assets).toEqual([{ source: 'b.obj', unit: 'cm' }])
  expect(withImportOptions(level, ['a.obj', 'b.obj'], {})).toStrictEqual(emptyLevel('A'))
})

test('each part of a split mesh stays where it was', () => {
  const house = {
    id: 'door',
    position: [10, 0, 0],
    scale: [2, 2, 2],
    shape: { type: 'mesh', source: 'house.glb' },
  }
  const level = splitIntoParts({ ...emptyLevel('A'), objects: [house] }, 'door', {
    parts: [{ name: 'door', origin: [1, 0, 3] }],
  })
  const [group, part] = placeAll(level)
  expect(group.object.shape).toBeUndefined()
  expect(part).toMatchObject({
    id: 'door-2',
    object: { shape: { node: 'door' } },
    transform: { origin: { x: 12, y: 0, z: 6 } },
  })
})
