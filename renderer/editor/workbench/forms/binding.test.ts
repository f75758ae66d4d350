import { expect, test } from 'vitest'
import { actionSchema } from '../../../../core/level/schema/logic.ts'
import { objectSchema } from '../../../../core/level/schema/object.ts'
import { listNode } from '../../../../core/level/schema/tree.ts'
import { blankOf, childBinding, MIXED, setValue, valueOf } from './binding.ts'

function bind(objects) {
  return {
    node: listNode('objects'),
    values: objects,
    label: '',
    required: true,
    write: (update) => objects.splice(0, Infinity, ...objects.map(update)),
  }
}

test('one axis is set on many objects, and their other axes are kept', () => {
  const objects = [{ id: 'a', position: [1, 2, 3] }, { id: 'b' }]
  const height = childBinding(childBinding(bind(objects), 'position'), 1)
  expect(valueOf(height)).toBe(MIXED)
  setValue(height, 5)
  expect(objects).toEqual([
    { id: 'a', position: [1, 5, 3] },
    { id: 'b', position: [0, 5, 0] },
  ])
})

test('a field set to its default is left out, and an unknown one stays', () => {
  const objects = [{ id: 'a', locked: true, mood: 'calm' }]
  setValue(childBinding(bind(objects), 'locked'), false)
  expect(objects).toStrictEqual([{ id: 'a', mood: 'calm' }])
})

test('every role, shape and action can be chosen as it comes', () => {
  for (const field of ['role', 'shape']) {
    for (const variant of listNode('objects').properties[field].oneOf) {
      expect(objectSchema.safeParse({ id: 'a', [field]: blankOf(variant) }).error).toBeUndefined()
    }
  }
  for (const variant of listNode('wires').properties.do.items.oneOf)
    expect(actionSchema.safeParse(blankOf(variant)).error).toBeUndefined()
})
