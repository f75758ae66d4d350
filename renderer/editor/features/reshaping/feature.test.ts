import { Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { volumeOf, type Polyhedron } from '../../../../core/geometry/polyhedron.ts'
import { toTriple, type Triple } from '../../../../core/geometry/vec3.ts'
import { solidOf } from '../../../../core/level/edits/brush-solid.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { box, deskWith } from '../../viewport/testing/desk.ts'
import { clipState } from './clip.ts'
import { mergeSelection } from './commands.ts'
import { feature } from './feature.ts'
import { NOT_CONVEX } from './reshaping-drag.ts'

const CUBE = box('a', [0, 1, 0], [2, 2, 2])

function deskOf(id: string, objects: LevelObject[] = [CUBE], selection = ['a']) {
  const desk = deskWith(
    feature.tools?.find((tool) => tool.id === id),
    objects,
  )
  desk.editor.select(selection)
  desk.lookFrom([4, 6, 7])
  const solid = (of: string) => solidOf(desk.editor.level, of) as Polyhedron
  return {
    ...desk,
    cornersOf: (of = 'a') =>
      solid(of).vertices.map((vertex) => toTriple(vertex).map((part) => Number(part.toFixed(5)) + 0)),
    volumes: () => desk.editor.level.objects.map(({ id }) => Number(volumeOf(solid(id)).toFixed(4))),
    doubleClick(spot: Triple) {
      desk.click(spot)
      desk.click(spot)
      desk.session.doubleClick?.(desk.pointerAt(spot))
    },
  }
}

describe('reshaping', () => {
  test('a vertex lands on the grid, in every selected brush that has it, as one step', () => {
    const { drag, cornersOf, objectOf, stepsTaken } = deskOf(
      'reshape',
      [CUBE, box('b', [2, 1, 0], [2, 2, 2])],
      ['a', 'b'],
    )
    drag([
      [1, 2, 1],
      [1, 2, 1.4],
      [1.1, 2, 2.1],
    ])
    for (const id of ['a', 'b']) expect(cornersOf(id)).toContainEqual([1, 2, 2])
    expect([objectOf('a')?.shape?.type, stepsTaken()]).toEqual(['brush', 1])
  })

  test('with Shift an edge goes down, and makes a wedge', () => {
    const { drag, cornersOf, volumes } = deskOf('reshape')
    drag(
      [
        [0, 2, 1],
        [0, 0, 1],
      ],
      { shift: true },
    )
    expect([cornersOf().length, volumes()]).toEqual([6, [4]])
  })

  test('a face that is pushed too far stays where it last could be, and says why', () => {
    const { hold, readOuts, volumes, session, objectOf } = deskOf('reshape')
    hold([
      [1, 1, 0],
      [0, 1, 0],
      [-3, 1, 0],
    ])
    expect([volumes(), readOuts()]).toEqual([[4], ['X -1 m', NOT_CONVEX]])
    session.cancel?.()
    expect(objectOf('a')).toEqual(CUBE)
  })

  test('a slope that the player cannot walk up says so while it is dragged', () => {
    const { hold, hover, readOuts } = deskOf('reshape')
    hold(
      [
        [0, 2, 1],
        [0, 3, 1],
      ],
      { shift: true },
    )
    expect(readOuts()).toEqual(['Y 1 m'])
    hover([0, 4.5, 1], { shift: true })
    expect(readOuts()).toContain('Too steep to walk up: 51.3°, and the player manages 45°.')
  })

  test('a drag that comes back leaves the box a box', () => {
    const { drag, objectOf, stepsTaken } = deskOf('reshape')
    drag([
      [1, 2, 1],
      [2, 2, 1],
      [1, 2, 1],
    ])
    expect([objectOf('a'), stepsTaken()]).toEqual([CUBE, 0])
  })

  test('a double click on an edge gives a vertex to pull out, and Delete takes it away', () => {
    const { doubleClick, session, cornersOf, volumes } = deskOf('reshape')
    doubleClick([0, 2, 1])
    session.nudge?.(new Vector3(0, 0.5, 0))
    expect(cornersOf()).toContainEqual([0, 2.5, 1])
    session.remove?.()
    expect(volumes()).toEqual([8])
  })

  test('from above, the vertices in line go together', () => {
    const { viewport, drag, volumes } = deskOf('reshape')
    viewport.rig.lookStraight('top')
    drag([
      [1, 2, 1],
      [3, 2, 1],
    ])
    expect(volumes()).toEqual([12])
  })
})

describe('clipping', () => {
  test.each([
    ['larger', [7]],
    ['smaller', [1]],
    ['both', [1, 7]],
  ] as const)('a line across the top keeps %s', (keep, left) => {
    const { editor, drag, session, volumes, stepsTaken } = deskOf('clip')
    clipState.of(editor).setState({ keep })
    drag([
      [0, 2, 0.95],
      [0.95, 2, 0],
    ])
    expect(stepsTaken()).toBe(0)
    session.finish?.()
    expect([volumes().sort(), stepsTaken()]).toEqual([left, 1])
  })

  test('three vertices take off a corner', () => {
    const { click, session, cornersOf } = deskOf('clip')
    for (const corner of [
      [-1, 2, 1],
      [1, 0, 1],
      [1, 2, -1],
    ] as Triple[])
      click(corner)
    session.finish?.()
    expect(cornersOf()).toHaveLength(7)
    expect(cornersOf()).not.toContainEqual([1, 2, 1])
  })
})

test('a face is extruded outwards, split off inwards, and merged again', () => {
  const { editor, drag, volumes } = deskOf('extrude')
  drag([
    [1, 1, 0],
    [2.4, 1, 0],
  ])
  expect([volumes(), editor.selection]).toEqual([[8, 6], ['a-2']])
  drag([
    [0, 2, 0],
    [0, 1.5, 0],
  ])
  expect(volumes().sort()).toEqual([2, 6, 6])
  editor.select(editor.level.objects.map(({ id }) => id))
  mergeSelection(editor)
  expect(volumes()).toEqual([14])
})

test('a face behind is extruded from just outside its edge', () => {
  const { drag, cornersOf } = deskOf('extrude')
  drag([
    [0, 2, -1.15],
    [0, 2, -2.15],
  ])
  expect(cornersOf('a-2')).toContainEqual([1, 0, -2])
})

describe("a room's doorway", () => {
  const room: LevelObject = {
    id: 'a',
    position: [0, 1.375, 0],
    shape: { type: 'room', size: [4, 3.25, 4], ceiling: false },
  }
  const doorway = box('doorway', [1.875, 1.25, 0], [0.25, 2.5, 1], { role: { type: 'cut' } })

  test('goes with its wall', () => {
    const { drag, objectOf } = deskOf('reshape', [room, doorway])
    drag([
      [2, 3, 0],
      [3, 3, 0],
    ])
    expect(objectOf('doorway')?.position).toEqual([2.875, 1.25, 0])
  })

  test('turns with its wall, and stays when another wall gets a corner', () => {
    const { drag, doubleClick, objectOf } = deskOf('reshape', [room, doorway])
    doubleClick([-2, 3, 0])
    drag([
      [-2, 3, 0],
      [-3, 3, 0],
    ])
    expect(objectOf('a')?.shape).toMatchObject({ size: [5, 3.25, 4], outline: { length: 5 } })
    expect(objectOf('doorway')).toEqual(doorway)
    drag([
      [2, 3, 2],
      [3, 3, 2],
    ])
    expect(objectOf('doorway')?.rotation?.[1]).toBeCloseTo((Math.atan(1 / 4) * 180) / Math.PI, 2)
  })
})
