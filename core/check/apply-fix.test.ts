import { expect, test } from 'vitest'
import { applyAsGroup } from './apply-fix.ts'

const level = { format: 'foothold-level', version: 1, objects: [{ id: 'plugs' }] }
const plug = (x) => ({ type: 'add', label: 'Plug', object: { id: 'plug', position: [x, 1, 2] } })

test('several added objects share a new group, and stay where they were put', () => {
  expect(applyAsGroup(level, [plug(3), plug(4)], 'plugs').objects).toEqual([
    { id: 'plugs' },
    { id: 'plug', parent: 'plugs-2', position: [3, 1, 2] },
    { id: 'plug-2', parent: 'plugs-2', position: [4, 1, 2] },
    { id: 'plugs-2' },
  ])
})

test('one added object needs no group', () => {
  expect(applyAsGroup(level, [plug(3)], 'plugs').objects).toEqual([{ id: 'plugs' }, plug(3).object])
})
