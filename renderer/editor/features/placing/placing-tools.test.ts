import { Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { worldTransformOf } from '../../../../core/level/placement.ts'
import { box, deskWith, FLOOR } from '../../viewport/testing/desk.ts'
import { snapsToSurfaces, snapsToVertices, usesLocalAxes } from '../../viewport/tools/snap-settings.ts'
import { placingTools } from './placing-tools.ts'
import { ruler } from './ruler.ts'

const [move, rotate, scale] = placingTools
const crate = box('crate', [0, 0.5, 0])

describe('selecting', () => {
  test('a click selects, Shift adds and takes away, and a click on nothing lets go', () => {
    const { editor, click } = deskWith(move, [crate, box('other', [-4, 0.5, 0])])
    click([0, 1, 0])
    click([-4, 1, 0], { shift: true })
    expect(editor.selection).toEqual(['crate', 'other'])
    click([-4, 1, 0], { ctrl: true })
    expect(editor.selection).toEqual(['crate'])
    click([5, 0, 5])
    expect(editor.selection).toEqual([])
  })

  test('clicks at one spot go through all that is there, but for what is locked', () => {
    const { editor, click, lookFrom } = deskWith(rotate, [
      box('a', [0, 0, 2]),
      box('b', [0, 0, 0], [1, 1, 1], { locked: true }),
      box('c', [0, 0, -2]),
    ])
    lookFrom([0, 0, 10])
    const picked = [1, 2, 3].map(() => (click([0.3, 0.3, 2.5]), editor.selection[0]))
    expect(picked).toEqual(['a', 'c', 'a'])
  })

  test('a volume gives way to what is in it, but not to the floor under it', () => {
    const { editor, click } = deskWith(move, [
      FLOOR,
      crate,
      box('zone', [0, 1, 0], [6, 2, 6], { role: { type: 'trigger' } }),
    ])
    click([0, 1, 0])
    expect(editor.selection).toEqual(['crate'])
    click([-2, 0, -2])
    expect(editor.selection).toEqual(['zone'])
  })

  test('a click takes the outermost group, a double click goes in, and then clicks stay in', () => {
    const { editor, click, session, pointerAt } = deskWith(move, [
      FLOOR,
      { id: 'pile', position: [0, 0, 6] },
      box('a', [-3, 0.5, -6], [1, 1, 1], { parent: 'pile' }),
      box('b', [3, 0.5, -6], [1, 1, 1], { parent: 'pile' }),
    ])
    click([-3, 1, 0])
    expect(editor.selection).toEqual(['pile'])
    click([-3, 1, 0])
    session.doubleClick?.(pointerAt([-3, 1, 0]))
    expect(editor.selection).toEqual(['a'])
    click([3, 1, 0])
    expect(editor.selection).toEqual(['b'])
  })

  test('a box takes what is wholly in it, in sight and unlocked', () => {
    const { editor, drag, lookFrom } = deskWith(move, [
      FLOOR,
      crate,
      box('shy', [1, 0.5, 0], [1, 1, 1], { hidden: true }),
      box('fixed', [-1, 0.5, 0], [1, 1, 1], { locked: true }),
      box('edge', [3, 0.5, 0]),
    ])
    lookFrom([0, 14, 1])
    drag([
      [-3, 0, -3],
      [3, 0, 3],
    ])
    expect(editor.selection).toEqual(['crate'])
  })
})

describe('moving', () => {
  test('an arrow moves by grid steps, as one undo step, and Ctrl frees it', () => {
    const { editor, objectOf, stepsTaken, drag, armTip } = deskWith(move, [crate])
    editor.select(['crate'])
    drag([0, 0.7, 2.1].map((by) => armTip([0, 0.5, 0], [1, 0, 0], by)))
    expect([objectOf('crate')?.position, stepsTaken()]).toEqual([[2, 0.5, 0], 1])
    drag(
      [0, 1.13].map((by) => armTip([2, 0.5, 0], [0, 1, 0], by)),
      { ctrl: true },
    )
    expect(objectOf('crate')?.position).toEqual([2, 1.63, 0])
  })

  test.each(['Esc', 'undo'])('%s during a drag puts everything back, and ends the drag', (way) => {
    const { editor, stepsTaken, readOuts, hold, hover, session, armTip } = deskWith(move, [crate])
    const before = editor.level
    editor.select(['crate'])
    hold([0, 2].map((by) => armTip([0, 0.5, 0], [1, 0, 0], by)))
    expect(readOuts()).toEqual(['X 2 m'])
    if (way === 'Esc') expect(session.cancel?.()).toBe(true)
    else editor.undo()
    hover([5, 0, 5])
    expect(editor.level).toBe(before)
    expect([stepsTaken(), readOuts()]).toEqual([0, []])
  })

  test('local axes follow a turned object, inside a turned group', () => {
    const { editor, drag, armTip } = deskWith(move, [
      { id: 'group', rotation: [0, 45, 0] },
      { ...crate, parent: 'group', rotation: [0, 45, 0] },
    ])
    usesLocalAxes.set(true)
    editor.select(['crate'])
    drag([0, 2].map((by) => armTip([0, 0.5, 0], [0, 0, -1], by)))
    expect(new Vector3(0, 0.5, -2).distanceTo(worldTransformOf(editor.level, 'crate').origin)).toBeLessThan(
      1e-4,
    )
  })

  test('the body slides level in perspective, and across the screen in a front view', () => {
    const { editor, objectOf, drag, viewport } = deskWith(move, [crate])
    editor.select(['crate'])
    drag([
      [0.25, 0.9, 0.5],
      [-2.75, 0.9, 2.5],
    ])
    expect(objectOf('crate')?.position).toEqual([-3, 0.5, 2])
    viewport.rig.lookStraight('front')
    drag([
      [-3.3, 0.2, 0],
      [-1.3, 3.2, 0],
    ])
    expect(objectOf('crate')?.position).toEqual([-1, 3.5, 2])
  })

  test('with surface snapping it comes to rest on a table, or against a wall', () => {
    const { editor, objectOf, drag } = deskWith(move, [
      crate,
      box('table', [4, 0.4, 0], [3, 0.8, 3]),
      box('wall', [0, 2, -4], [8, 4, 0.3]),
    ])
    snapsToSurfaces.set(true)
    editor.select(['crate'])
    drag([
      [0, 0.5, 0],
      [4, 0.8, 0],
    ])
    expect(objectOf('crate')?.position).toEqual([4, 1.3, 0])
    drag([
      [4, 1.3, 0],
      [-1, 2.3, -3.85],
    ])
    expect(objectOf('crate')?.position).toEqual([-1, 2.3, -3.35])
  })

  test('with vertex snapping, pieces that are off the grid meet exactly', () => {
    const { editor, objectOf, drag } = deskWith(move, [
      box('tile', [-3, 0.1, 0], [2, 0.2, 2]),
      box('laid', [2.137, 0.41, 0.731], [2, 0.2, 2]),
    ])
    snapsToVertices.set(true)
    editor.select(['tile'])
    drag([
      [-2.1, 0.2, -0.9],
      [1.2, 0.51, -0.2],
    ])
    expect(objectOf('tile')?.position).toEqual([0.137, 0.41, 0.731])
  })
})

describe('turning and sizing', () => {
  test('a ring turns several objects about their middle, by angle steps', () => {
    const { editor, objectOf, drag, armTip } = deskWith(rotate, [
      box('a', [-2, 0.5, 0]),
      box('b', [2, 0.5, 0]),
    ])
    editor.select(['a', 'b'])
    drag([armTip([0, 0.5, 0], [1, 0, 1]), [3, 0.5, 0], [3, 0.5, -3.2]])
    expect(objectOf('b')).toMatchObject({ position: [0, 0.5, -2], rotation: [0, 90, 0] })
  })

  test('a ring that is edge-on still turns', () => {
    const { editor, objectOf, drag, viewport } = deskWith(rotate, [crate])
    editor.select(['crate'])
    viewport.rig.lookStraight('front')
    const { x, y } = viewport.toScreen(new Vector3(0, 0.5, 0)) ?? { x: 0, y: 0 }
    drag([
      { x: x + 30, y },
      { x: x + 30 + 69, y },
    ])
    expect(objectOf('crate')?.rotation).toEqual([0, 45, 0])
  })

  test('a blockout shape is given a new size, and anything else a scale', () => {
    const { editor, objectOf, drag, armTip } = deskWith(scale, [
      { ...crate, rotation: [0, 90, 0] },
      { id: 'group' },
      box('member', [0, 0, 0], [1, 1, 1], { parent: 'group' }),
    ])
    const stretch = (pivot: [number, number, number], axis: [number, number, number]) => {
      const tip = armTip(pivot, axis)
      drag([tip, tip.map((part, n) => 2 * part - pivot[n]) as typeof tip])
    }
    editor.select(['crate'])
    stretch([0, 0.5, 0], [0, 0, -1])
    expect(objectOf('crate')).toEqual({ ...box('crate', [0, 0.5, 0], [2, 1, 1]), rotation: [0, 90, 0] })
    editor.select(['group'])
    stretch([0, 0, 0], [0, 1, 0])
    expect(objectOf('group')?.scale).toEqual([1, 2, 1])
  })

  test('a face moves alone, leaves children in place, and cannot be pushed through its opposite', () => {
    const { editor, objectOf, drag } = deskWith(scale, [
      box('hall', [0, 1, 0], [8, 2, 4]),
      { id: 'lamp', parent: 'hall', position: [1, 0, 0] },
    ])
    editor.select(['hall'])
    drag([
      [-4, 1, 0],
      [-6.1, 1, 0],
    ])
    expect(objectOf('hall')).toEqual(box('hall', [-1, 1, 0], [10, 2, 4]))
    expect(worldTransformOf(editor.level, 'lamp').origin).toEqual({ x: 1, y: 1, z: 0 })
    drag([
      [-6, 1, 0],
      [7, 1, 0],
    ])
    expect(objectOf('hall')).toEqual(box('hall', [3.75, 1, 0], [0.5, 2, 4]))
  })
})

test('the ruler measures from the grid to a corner, and Esc clears it', () => {
  const { readOuts, drag, session } = deskWith(ruler, [box('tower', [1, 1.5, -1], [2, 3, 2])])
  drag([
    [-4.1, 0, 0.1],
    [0.05, 2.95, 0],
  ])
  expect(readOuts()).toEqual(['4 m across', '3 m up', '5 m · 37°'])
  expect([session.cancel?.(), readOuts(), session.cancel?.()]).toEqual([true, [], false])
})
