import { Matrix4 } from 'three'
import { expect, test } from 'vitest'
import { bakeLevel } from '../../core/play/bake.ts'
import { box, yard } from '../../core/play/testing/levels.ts'
import { ItemLooks } from './item-looks.ts'

const logicOf = async (level) =>
  (await bakeLevel({ level, scripts: {} }, () => Promise.resolve(undefined))).logic

test('an item looks like its object and its children, also in a later level, until it is given up', async () => {
  const objects = [
    box('brass', [1, 1, 1], [0.3, 0.1, 0.1], { type: 'item', item: 'key' }),
    box('bow', [0.2, 0, 0], [0.2, 0.1, 0.2], undefined, { parent: 'brass' }),
    box('vase', [3, 1, 1], [0.2, 0.4, 0.2]),
  ]
  const looks = new ItemLooks({ piecesOf: (id) => [{ material: id, matrix: new Matrix4() }] })
  const shown = (item) => looks.of(item)?.map(({ material }) => material)
  const inventory = ['key', 'urn', 'rumour']
  looks.follow(await logicOf(yard(objects, { items: [{ id: 'urn', looksLike: 'vase' }] })), inventory)
  expect(inventory.map(shown)).toEqual([['brass', 'bow'], ['vase'], undefined])
  looks.follow(await logicOf(yard([])), ['key'])
  expect(inventory.map(shown)).toEqual([['brass', 'bow'], undefined, undefined])
})
