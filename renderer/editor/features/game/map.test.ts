import { expect, test } from 'vitest'
import type { Link, UnlockNode } from '../../../../core/check/report.ts'
import type { Exit } from '../../../../core/level/game/exits.ts'
import { layOutMap } from './map-layout.ts'
import { itemsBroughtIn, passagesOf } from './overview.ts'

const exit = (goal: string) => ({ from: 0, goal, owner: goal, to: { type: 'level', level: 1 } }) as Exit
const link = (object: string, reached: boolean, ...items: string[]): Link => ({
  from: 'a',
  to: 'b',
  object,
  reached,
  carries: items.map((id) => ({ id, name: id })),
})

test('an arrow names only what must be carried through every goal that can be reached', () => {
  const links = [link('door', true, 'key', 'lamp'), link('hatch', true, 'key'), link('sealed', false)]
  expect(passagesOf(['a', 'b'], ['door', 'hatch', 'sealed'].map(exit), links)).toEqual([
    { from: 0, to: 1, goals: ['door', 'hatch', 'sealed'], carries: ['key'], isReached: true },
  ])
})

test('an arrow is called unreached only once the check has said so', () => {
  expect(passagesOf(['a', 'b'], [exit('door')])[0].isReached).toBe(true)
  expect(passagesOf(['a', 'b'], [exit('door')], [link('door', false)])[0].isReached).toBe(false)
})

test('a level needs from elsewhere neither what it gives nor what is optional', () => {
  const item = (label: string, need: UnlockNode['need']) => ({
    key: label,
    label,
    need,
    type: 'inventory',
    reached: true,
  })
  const nodes = [item('amulet', 'needed'), item('key', 'needed'), item('coin', 'optional')]
  expect(itemsBroughtIn({ nodes, edges: [{ from: 'chest', to: 'key', label: 'gives' }] })).toEqual(['amulet'])
})

test('with a way from every level to every other, no two routes run along one line', () => {
  const places = [0, 1, 2, 3]
  const passages = places.flatMap((from) =>
    [...places, 4].map((to) => ({ from, to, goals: [], carries: ['key'], isReached: true })),
  )
  const { routes, width, height } = layOutMap(
    places.map((place) => ['x'.repeat(10 * place)]),
    passages,
  )
  const lines = routes.flatMap(({ points }) => points.slice(1).map((end, at) => [points[at], end]))
  const shares = ([a, b]: number[][], [c, d]: number[][], along: number) =>
    [b, c, d].every((point) => point[1 - along] === a[1 - along]) &&
    Math.max(Math.min(a[along], b[along]), Math.min(c[along], d[along])) <
      Math.min(Math.max(a[along], b[along]), Math.max(c[along], d[along]))
  expect(routes).toHaveLength(20)
  expect(
    lines.filter((one, at) =>
      lines.slice(at + 1).some((other) => shares(one, other, 0) || shares(one, other, 1)),
    ),
  ).toEqual([])
  expect(lines.flat().filter(([x, y]) => x < 0 || y < 0 || x > width || y > height)).toEqual([])
})
