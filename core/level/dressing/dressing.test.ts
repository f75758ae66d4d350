import { expect, test } from 'vitest'
import { boundsOf, sizeOf } from '../../geometry/bounds.ts'
import { compose, determinant, transformPoint, transformVector } from '../../geometry/transform.ts'
import { mergeMeshes, transformMesh } from '../../geometry/triangle-mesh.ts'
import { toTriple, vec3 } from '../../geometry/vec3.ts'
import { placeAll } from '../placement.ts'
import { emptyLevel } from '../schema/level.ts'
import { dressingOf } from './dressing.ts'
import { typeset } from './typeset.ts'

function dress(role, size, more = {}, atStart = false) {
  const [placed] = placeAll({
    ...emptyLevel(''),
    objects: [{ id: 'it', shape: { type: 'box', size }, role, ...more }],
  })
  const dressing = dressingOf(placed, atStart)
  return dressing && { ...dressing, toWorld: compose(placed.transform, dressing.frame) }
}
const near = (numbers) => numbers.map((number) => expect.closeTo(number))

test.each(['crate', 'ladder'])('a %s fills its box and no more, however that is scaled', (type) => {
  const { parts, toWorld } = dress({ type }, [0.2, 1, 0.4], { scale: [1, 3, 2] })!
  const { positions } = transformMesh(toWorld, mergeMeshes(parts.map(({ mesh }) => mesh)))
  expect(sizeOf(boundsOf(positions))).toEqual(near([0.2, 3, 0.8]))
})

test('a textured crate and a plain box keep their own look', () => {
  expect(dress({ type: 'crate' }, [1, 1, 1], { material: { texture: 'wood.png' } })).toBeUndefined()
  expect(dress(undefined, [1, 1, 1])).toBeUndefined()
})

test.each([
  [[1, 0.5, 0.1], {}],
  [[0.1, 0.5, 1], {}],
  [[1, 0.1, 0.5], { rotation: [90, 0, 0] }],
  [[1, 0.5, 0.1], { scale: [-2, 1, 1] }],
  [[0.5, 1, 0.1], { rotation: [0, 30, 90] }],
])('the text of a sign of %j at %j is upright, unstretched and unmirrored', (size, pose) => {
  const { letterings, toWorld } = dress({ type: 'sign', text: 'Exit' }, size, pose)!
  expect(letterings).toHaveLength(2)
  for (const { at, width, height } of letterings) {
    expect(toTriple(transformVector(compose(toWorld, at), vec3(0, 1, 0)))).toEqual(near([0, 1, 0]))
    expect(determinant(compose(toWorld, at))).toBeCloseTo(1)
    expect(width).toBeGreaterThan(height)
  }
})

test('a dial shows a number where it has no symbol, and its start on top while editing', () => {
  const role = { type: 'dial', positions: 3, start: 2, symbols: ['☀'] }
  const topOf = ({ letterings }) =>
    letterings.find(({ at }) => Math.abs(transformPoint(at, vec3()).x) < 1e-9).text
  expect(topOf(dress(role, [1, 1, 0.1])!)).toBe('☀')
  expect(topOf(dress(role, [1, 1, 0.1], {}, true)!)).toBe('2')
})

test('text is set as large as fits, and breaks between words and where it says', () => {
  const set = (text, width, height) => typeset({ text, width, height }, ({ length }) => length)
  const linesOf = (text, width, height) => set(text, width, height).lines.map((line) => line.text)
  expect(linesOf('one two', 7, 1.2)).toEqual(['one two'])
  expect(linesOf('one two', 3, 2.4)).toEqual(['one', 'two'])
  expect(set('one two', 3, 2.4).em).toBeCloseTo(1)
  expect(linesOf('a\r\n\r\n<b>', 100, 1)).toEqual(['a', '', '<b>'])
  expect(linesOf('出口出口', 2, 2.4)).toEqual(['出口', '出口'])
})
