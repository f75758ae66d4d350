import { expect, test } from 'vitest'
import { box, deskWith, FLOOR } from '../../viewport/testing/desk.ts'
import { feature } from './feature.ts'

const tool = feature.tools!.find(({ id }) => id === 'ladder')
const LEDGE = box('ledge', [0, 1.55, -2], [6, 3.1, 4])

test('a click on a wall puts a ladder flat against it, from the floor to just above its top', () => {
  const desk = deskWith(tool, [FLOOR, LEDGE])
  desk.click([1, 1.2, 0])
  expect(desk.objectOf('ladder')).toMatchObject({
    position: [1, 1.7, 0.1],
    shape: { size: [0.7, 3.4, 0.2] },
    role: { type: 'ladder' },
  })
  desk.click([3, 2, -2])
  expect(desk.editor.level.objects.at(-1)).toMatchObject({ position: [3.1, 1.7, -2], rotation: [0, 90, 0] })
})

test('a ladder ends at the ceiling', () => {
  const desk = deskWith(tool, [FLOOR, LEDGE, box('roof', [0, 2.6, 0], [6, 0.2, 1])])
  desk.click([1, 0.5, 0])
  expect(desk.objectOf('ladder')?.shape).toMatchObject({ size: [0.7, 2.5, 0.2] })
})

test('a drag draws a part of the wall in one step, and the floor takes no ladder', () => {
  const desk = deskWith(tool, [FLOOR, LEDGE])
  desk.click([0, 0, 4])
  expect(desk.readOuts()).toEqual(['Point at a wall'])
  expect(desk.editor.level.objects).toHaveLength(2)
  desk.drag([
    [1, 0.2, 0],
    [1, 2, 0],
  ])
  expect(desk.objectOf('ladder')).toMatchObject({ position: [1, 1, 0.1], shape: { size: [0.7, 2, 0.2] } })
  expect(desk.stepsTaken()).toBe(1)
})

test('a click on a moulding puts the ladder against the wall that bears it', () => {
  const moulding = box('moulding', [0, 1.2, 0], [6, 0.15, 0.15], { rotation: [45, 0, 0] })
  const desk = deskWith(tool, [FLOOR, LEDGE, moulding])
  desk.click([1, 1.25, 0.055])
  expect(desk.objectOf('ladder')).toMatchObject({ position: [1, 1.7, 0.1], rotation: [0, 0, 0] })
})
