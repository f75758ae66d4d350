import { expect, test } from 'vitest'
import { box, yard } from '../../../../core/play/testing/levels.ts'
import { declare, idsOf, undeclare, usesIn } from './declarations.ts'

const level = yard([box('key', [0, 1, 0], [1, 1, 1], { type: 'item', item: '__proto__' })], {
  items: [{ id: 'rope' }],
  recipes: [{ combine: '__proto__', with: '__proto__', makes: '' }],
  wires: [{ when: 'start', do: [{ type: 'add', variable: 'tries' }] }],
})

test('an item that is only named is listed, with each user once', () => {
  const uses = usesIn(level)
  expect(idsOf(level, 'item', uses)).toEqual(['rope', '__proto__'])
  expect(uses.item.get('__proto__')).toEqual([{ name: 'key', object: 'key' }, { name: 'a recipe' }])
})

test('a variable that is added to is declared as a number, and any other as a flag', () => {
  const declared = declare(declare(level, 'variable', 'tries'), 'variable', 'seen')
  expect(declared.variables).toEqual([
    { id: 'tries', value: 0 },
    { id: 'seen', value: false },
  ])
})

test('removing the last of a kind leaves no empty list in the file', () => {
  expect(undeclare(level, 'item', 'rope')).not.toHaveProperty('items')
})
