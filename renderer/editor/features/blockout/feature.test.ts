import { describe, expect, test } from 'vitest'
import type { Triple } from '../../../../core/geometry/vec3.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { box, deskWith } from '../../viewport/testing/desk.ts'
import { feature } from './feature.ts'

const tool = (id: string) => feature.tools?.find((each) => each.id === id)
const room = (id: string, x: number): LevelObject => ({
  id,
  position: [x, 1.375, 0],
  shape: { type: 'room', size: [6, 3.25, 6], ceiling: false },
})
const CUT = { role: { type: 'cut' } }

describe('shapes', () => {
  test('a footprint and then a height make one step, with sizes shown on the way', () => {
    const { objectOf, stepsTaken, readOuts, drag, hover, click } = deskWith(tool('box'), [])
    drag([
      [-2.1, 0, 1.1],
      [0.9, 0, -1],
    ])
    hover([1, 2.4, -1])
    expect([readOuts(), stepsTaken()]).toEqual([['3 m', '2.5 m', '2 m'], 0])
    click([1, 2.4, -1])
    expect([objectOf('box'), stepsTaken()]).toEqual([box('box', [-0.5, 1.25, 0], [3, 2.5, 2]), 1])
  })

  test('Esc while setting the height leaves nothing', () => {
    const { editor, stepsTaken, drag, session } = deskWith(tool('box'), [])
    drag([
      [-2, 0, 1],
      [1, 0, -1],
    ])
    session.cancel?.()
    expect([editor.level.objects, stepsTaken()]).toEqual([[], 0])
  })

  test("a room's floor is level with what it was drawn on", () => {
    const { objectOf, drag, click } = deskWith(tool('room'), [box('plinth', [0, 0.65, 0], [10, 1.3, 10])])
    drag([
      [-2, 1.3, 2],
      [2, 1.3, -2],
    ])
    click([2, 1.3, -2])
    expect(objectOf('room')).toMatchObject({
      position: [0, 1.3 - 0.25 + 3.25 / 2, 0],
      shape: { size: [4, 3.25, 4] },
    })
  })

  test('a box stands out square from a turned wall', () => {
    const { objectOf, drag, click } = deskWith(tool('box'), [
      box('wall', [0, 2, 0], [8, 4, 1], { rotation: [0, 30, 0] }),
    ])
    const [sin, cos] = [0.5, Math.sqrt(0.75)]
    const on = (along: number, y: number, out: number): Triple => [
      along * cos + out * sin,
      y,
      out * cos - along * sin,
    ]
    drag([on(-1, 1, 0.5), on(1, 2, 0.5)])
    click(on(1, 2, 3.5))
    expect(objectOf('box')).toMatchObject({
      rotation: [0, 30, 0],
      shape: { size: [2, 1, 3] },
      position: on(0, 1.5, 2).map((part) => expect.closeTo(part, 3)),
    })
  })

  test.each<[Triple, Triple | undefined]>([
    [[2, 0, -4], undefined],
    [
      [2, 0, 4],
      [0, 180, 0],
    ],
    [
      [4, 0, 2],
      [0, -90, 0],
    ],
    [
      [-4, 0, 2],
      [0, 90, 0],
    ],
  ])('stairs dragged to %j rise that way', (to, rotation) => {
    const { objectOf, drag, click } = deskWith(tool('stairs'), [])
    drag([[0, 0, 0], to])
    click(to)
    expect([objectOf('stairs')?.rotation, objectOf('stairs')?.shape]).toEqual([
      rotation,
      { type: 'stairs', size: [2, 2, 4] },
    ])
  })

  test("a ramp warns, while it is dragged, once it is too steep for this level's player", () => {
    const { readOuts, drag, hover } = deskWith(tool('ramp'), [], { player: { maxSlope: 30 } })
    drag([
      [0, 0, 0],
      [2, 0, -4],
    ])
    hover([2, 2, -4])
    expect(readOuts()).toHaveLength(3)
    hover([2, 2.5, -4])
    expect(readOuts()).toContain('Too steep to walk up: 32°, and the player manages 30°.')
  })

  test('in a top view one drag is enough', () => {
    const { objectOf, stepsTaken, drag, viewport } = deskWith(tool('cylinder'), [])
    viewport.rig.lookStraight('top')
    drag([
      [0, 0, 0],
      [2, 0, 2],
    ])
    expect([objectOf('cylinder')?.position, stepsTaken()]).toEqual([[1, 1.5, 1], 1])
  })
})

describe('cuts', () => {
  test('a click makes a doorway on the floor, through both of two walls and no further', () => {
    const { objectOf, click } = deskWith(tool('cut'), [
      room('west', -3),
      room('east', 3),
      box('stage', [-2.25, 0.5, -1], [4, 1, 3]),
    ])
    click([0.25, 2, -1])
    expect(objectOf('doorway')).toEqual(box('doorway', [0, 1.25, -1], [0.5, 2.5, 1.5], CUT))
  })

  test('a doorway by a corner keeps out of the side wall', () => {
    const { objectOf, click } = deskWith(tool('cut'), [room('east', 3)])
    click([0.25, 2, -2.6])
    expect(objectOf('doorway')?.position).toEqual([0.125, 1.25, -2])
  })

  test('in a room of any outline, a doorway keeps to its own wall', () => {
    const outline = [
      [-3, -2],
      [3, -2],
      [3, 0],
      [0, 0],
      [0, 2],
      [-3, 2],
    ]
    const { objectOf, click } = deskWith(tool('cut'), [
      { id: 'ell', position: [0, 1.375, 0], shape: { type: 'room', size: [6, 3.25, 4], outline } },
    ])
    click([-0.1, 1, 2])
    click([0.1, 1, 0])
    expect(['doorway', 'doorway-2'].map((id) => objectOf(id)?.position)).toEqual([
      [-1, 1.25, 1.875],
      [0.75, 1.25, -0.125],
    ])
  })

  test("a drag makes a window, and never cuts a room's floor", () => {
    const { editor, drag } = deskWith(tool('cut'), [room('west', -3)])
    drag([
      [-5, 1, 3],
      [-4, 2, 3],
    ])
    drag([
      [-2, 2, 3],
      [-1, -1, 3],
    ])
    expect(editor.level.objects.slice(1)).toEqual([
      box('cut', [-4.5, 1.5, 2.875], [1, 1, 0.25], CUT),
      box('cut-2', [-1.5, 1, 2.875], [1, 2, 0.25], CUT),
    ])
  })

  test('a drag on a floor makes a hatch', () => {
    const { objectOf, drag } = deskWith(tool('cut'), [box('slab', [0, 2.85, 0], [8, 0.3, 8])])
    drag([
      [0, 3, 0],
      [2, 3, 1],
    ])
    expect(objectOf('cut')).toEqual(box('cut', [1, 2.85, 0.5], [2, 0.3, 1], CUT))
  })

  test('what cannot be cut says so, and is left alone', () => {
    const { stepsTaken, readOuts, click } = deskWith(tool('cut'), [
      box('gate', [0, 1, 0], [4, 2, 0.2], { role: { type: 'door' } }),
    ])
    click([0, 1, 0.1])
    expect([readOuts(), stepsTaken()]).toEqual([['Only blockout shapes with no role can be cut'], 0])
  })
})
