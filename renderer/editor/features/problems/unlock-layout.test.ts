import { expect, test } from 'vitest'
import { layOut } from './unlock-layout.ts'

const graph = (...pairs) => ({
  nodes: [...new Set(pairs.join(''))].map((key) => ({ key })),
  edges: pairs.map(([from, to]) => ({ from, to })),
})

test('what is unlocked stands after all that unlocks it, and no two share a spot', () => {
  const spots = layOut(graph('ab', 'ac', 'bd', 'cd', 'ad'))
  expect([...'abcd'].map((key) => spots.get(key).column)).toEqual([0, 1, 1, 2])
  expect(spots.get('b').row).not.toBe(spots.get('c').row)
})

test('a key behind its own door is still laid out', () => {
  expect([...layOut(graph('ab', 'ba')).values()].map(({ column }) => column).sort()).toEqual([0, 1])
})
