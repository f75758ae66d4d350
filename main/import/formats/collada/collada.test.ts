import { expect, test } from 'vitest'
import { areaOf, importFiles, openVisual } from '../../testing/imports.ts'
import { collada } from '../../testing/samples.ts'

/** A floor of 6 by 4 that faces up, with two holes of 1 by 1 that are wound opposite ways. */
const POINTS = [0, 0, 0, 4, 6, 4, 6, 0, 1, 1, 2, 1, 2, 2, 1, 2, 4, 1, 4, 2, 5, 2, 5, 1]

function floor(inputs: string, corner: (vertex: number) => string) {
  const ring = (first: number) => [0, 1, 2, 3].map((at) => corner(first + at)).join(' ')
  const polygons = `<polygons count="1">${inputs}<ph>\n<p>${ring(0)}</p><h>${ring(4)}</h><h>${ring(8)}</h></ph></polygons>`
  const positions = POINTS.map((value, at) => (at % 2 ? value : `${value} 0`)).join(' ')
  return collada()
    .replace(/count="24">[^<]*/, `count="36">${positions}`)
    .replace('count="8"', 'count="12"')
    .replace(/<triangles.*<\/triangles>/, polygons)
}

test.each([
  ['one number', '<input semantic="VERTEX" source="#v" offset="0"/>', (vertex: number) => `${vertex}`],
  [
    'two numbers',
    '<input semantic="TEXCOORD" source="#p" offset="0"/><input semantic="VERTEX" source="#v" offset="1"></input>',
    (vertex: number) => `0 ${vertex}`,
  ],
])('a polygon keeps its holes and its facing, with %s to a corner', async (_, inputs, corner) => {
  const { key, collider } = await importFiles({ 'a.dae': floor(inputs, corner) })
  expect(areaOf(collider)).toBeCloseTo(22)
  expect(
    new Set(
      openVisual(key)
        .attribute('NORMAL')
        .filter((_, at) => at % 3 === 1),
    ),
  ).toEqual(new Set([1]))
})

test('a hole with a vertex that does not exist is refused', async () => {
  const text = floor('<input semantic="VERTEX" source="#v" offset="0"/>', (vertex) => `${vertex + 1}`)
  await expect(importFiles({ 'a.dae': text })).rejects.toThrow(/a\.dae: .*does not exist/)
})
