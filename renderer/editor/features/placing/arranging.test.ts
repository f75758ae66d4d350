import { expect, test } from 'vitest'
import { box, deskWith, FLOOR } from '../../viewport/testing/desk.ts'
import { snappedPlacement } from '../../viewport/tools/resting.ts'
import { alignToGrid, dropToFloor, duplicate, nudge, repeat, turn } from './arranging.ts'

test('nudges go the way the screen shows, and a run of them is one step', () => {
  const { editor, objectOf, stepsTaken, viewport, lookFrom } = deskWith(undefined, [box('crate', [0, 0, 0])])
  editor.select(['crate'])
  lookFrom([10, 5, 1])
  nudge(viewport, 'right')
  nudge(viewport, 'away')
  nudge(viewport, 'up', 0.1)
  expect([objectOf('crate')?.position, stepsTaken()]).toEqual([[-0.5, 0.05, -0.5], 1])
})

test('what is locked stays put', () => {
  const { editor, stepsTaken, viewport } = deskWith(undefined, [
    box('crate', [0, 3, 0], [1, 1, 1], { locked: true }),
  ])
  editor.select(['crate'])
  nudge(viewport, 'up')
  turn(viewport, 90)
  dropToFloor(viewport)
  expect(stepsTaken()).toBe(0)
})

test('a pile drops as a pile, and what has sunk comes up', () => {
  const { editor, objectOf, stepsTaken, viewport } = deskWith(undefined, [
    FLOOR,
    box('top', [0, 6, 0]),
    box('bottom', [0.2, 3, 0]),
    box('sunk', [4, 0.2, 0]),
  ])
  editor.select(['top', 'bottom', 'sunk'])
  dropToFloor(viewport)
  expect(editor.selection.map((id) => objectOf(id)?.position?.[1])).toEqual([1.5, 0.5, 0.5])
  expect(stepsTaken()).toBe(1)
})

test("aligning puts a shape's corner on the grid", () => {
  const { editor, objectOf, viewport } = deskWith(undefined, [box('crate', [0.9, 1, 0.1], [1.5, 1, 1])])
  editor.select(['crate'])
  alignToGrid(viewport)
  expect(objectOf('crate')?.position).toEqual([0.75, 1, 0])
})

test('repeat goes on as the last copy went, round a spiral too', () => {
  const { editor, objectOf, viewport } = deskWith(undefined, [box('step', [0, 0, 0])])
  editor.select(['step'])
  duplicate(editor)
  nudge(viewport, 'right', 4)
  nudge(viewport, 'up')
  turn(viewport, 90)
  repeat(viewport)
  repeat(viewport)
  expect(['step-3', 'step-4'].map((id) => objectOf(id)?.position)).toEqual([
    [2, 1, -2],
    [0, 1.5, -2],
  ])
})

test('with nothing to go by, repeat lays a row', () => {
  const { editor, objectOf, viewport } = deskWith(undefined, [box('wall', [0, 1, 0], [4, 2, 1])])
  editor.select(['wall'])
  repeat(viewport)
  repeat(viewport)
  expect(objectOf('wall-3')?.position).toEqual([8, 1, 0])
})

test('a new piece lands on the grid: a tile by its origin, a small thing by its underside', () => {
  const { viewport, pointerAt } = deskWith(undefined, [box('table', [4, 0.4, 0], [3, 0.8, 3])])
  expect(
    snappedPlacement(viewport, pointerAt([-2.1, 0, 3.9]), { min: [-2, -0.1, -2], max: [2, 0.05, 2] }),
  ).toEqual([-2, 0, 4])
  expect(
    snappedPlacement(viewport, pointerAt([4.1, 0.8, 0.4]), { min: [-0.1, -0.1, -0.1], max: [0.1, 0.1, 0.1] }),
  ).toEqual([4, 0.9, 0.5])
})

test('a room takes its doorway along, in the same step, and says so until that is undone', () => {
  const room = { id: 'room', position: [0, 2, 0], shape: { type: 'room', size: [8, 4, 8] } }
  const doorway = box('doorway', [0, 1.5, 3.875], [1.5, 2.5, 0.25], { role: { type: 'cut' } })
  const { viewport } = deskWith(undefined, [room, doorway])
  const { editor } = viewport
  const said = () => editor.notices.store.getState().notices.map(({ message }) => message)
  editor.select(['room'])
  nudge(viewport, 'up')
  expect([editor.level.objects[1].position, said()]).toEqual([
    [0, 2, 3.875],
    ['"doorway" moved too, to stay in the wall.'],
  ])
  editor.undo()
  expect([editor.level.objects, said()]).toEqual([[room, doorway], []])
  duplicate(editor)
  nudge(viewport, 'up')
  expect(editor.level.objects.map(({ id }) => id)).toEqual(['room', 'doorway', 'room-2', 'doorway-2'])
})
