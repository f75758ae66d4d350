import { expect, test } from 'vitest'
import { emptyLevel, type Level } from '../../../../core/level/schema/level.ts'
import { copiedText, filesOf, pasteInto, readCopied, withFilesMoved, type Origin } from './clipboard-text.ts'

const origin: Origin = { projectId: 'one', bounds: { min: [0, 0, 0], max: [1, 1, 1] } }
const source: Level = {
  ...emptyLevel('Source'),
  assets: [
    { source: 'assets/key.fbx', unit: 'cm', textures: { 'a.png': 'images/b.png' } },
    { source: 'assets/other.fbx', unit: 'in' },
  ],
  items: [{ id: 'brass', name: 'Brass key' }, { id: 'unused' }],
  objects: [
    { id: 'shelf', position: [5, 0, 0] },
    {
      id: 'key',
      parent: 'shelf',
      position: [1, 1, 0],
      shape: { type: 'mesh', source: 'assets/key.fbx' },
      role: { type: 'item', item: 'brass' },
    },
  ],
}
const copied = () => readCopied(copiedText(source, ['key'], origin))?.level ?? emptyLevel('')

test('objects arrive in another level where they stood, with only the declarations that they use', () => {
  const { level, roots } = pasteInto({ ...emptyLevel('Target'), objects: [{ id: 'key' }] }, copied())
  expect(roots).toEqual(['key-2'])
  expect(level.objects[1]).toMatchObject({ position: [6, 1, 0] })
  expect([level.items, level.assets]).toEqual([[source.items?.[0]], [source.assets?.[0]]])
})

test('a paste changes neither an item nor the import options that the level already has', () => {
  const target: Level = {
    ...emptyLevel('Target'),
    items: [{ id: 'brass', name: 'Mine' }],
    objects: [{ id: 'old', shape: { type: 'mesh', source: 'assets/key.fbx' } }],
  }
  const { level } = pasteInto(target, copied())
  expect([level.items, level.assets]).toEqual([target.items, undefined])
})

test('files that are copied in under new names are followed, located textures too', () => {
  const paths = filesOf(copied())
  const moved = withFilesMoved(copied(), new Map(paths.map((path) => [path, `pasted/${path}`])))
  expect(filesOf(moved)).toEqual(['pasted/assets/key.fbx', 'pasted/images/b.png'])
})

test('other text is no objects, and a damaged or newer level is refused with the cause', () => {
  const text = copiedText(source, ['key'], origin)
  expect(readCopied('a shopping list')).toBeUndefined()
  expect(() => readCopied(text.slice(0, 120))).toThrow(/The clipboard/)
  expect(() => readCopied(text.replaceAll('assets/key', '../key'))).toThrow(/inside the level's folder/)
  expect(() => readCopied(text.replace('"version":1', '"version":9'))).toThrow(/version 9/)
})
