import { describe, expect, test } from 'vitest'
import { fromPose } from '../../geometry/transform.ts'
import { withOpenings } from '../openings.ts'
import { findObject } from '../structure.ts'
import { withFollowers } from './follow.ts'
import { group, reparent } from './group.ts'
import { moveObjects, transformObjects } from './move.ts'
import { addObjects, updateObjects } from './objects.ts'
import { removeObjects } from './remove.ts'
import { UNHEARD } from './tell.ts'
import { estate, heard } from './testing/estate.ts'

const edited = (level, edit) => heard((tell) => withFollowers(level, edit(level), tell))
const set = (ids, fields) => (level) => updateObjects(level, ids, (object) => ({ ...object, ...fields }))
const nudge = (ids, x, z) => (level) => moveObjects(level, ids, { x, y: 0, z })
const fieldOf = (level, field, ...ids) => ids.map((id) => findObject(level, id)[field])
const cutsIn = ({ objects }) =>
  objects.filter(({ role }) => role?.type === 'cut').map(({ position }) => position)

describe("a source's scale", () => {
  test('multiplies that of its instances, once', () => {
    const { result } = edited(estate, set(['house', ' '], { scale: [2, 3, 2] }))
    expect(fieldOf(result, 'scale', 'twin', 'annex', ' ')).toEqual([
      [2, 3, -2],
      [2, 3, 2],
      [2, 3, 2],
    ])
  })

  test('leaves them alone when it only makes up for a new parent', () => {
    const { result } = edited(estate, (level) => reparent(level, ['house'], 'stretch', UNHEARD))
    expect(findObject(result, 'twin')).toBe(findObject(estate, 'twin'))
  })
})

describe('a doorway', () => {
  const alone = removeObjects(estate, ['vault', 'arch'], UNHEARD)

  test('goes with its room, and its door with it', () => {
    const { result, said } = edited(alone, nudge(['hall'], 0.5, -1))
    expect(fieldOf(result, 'position', 'doorway', 'front door')).toEqual([
      [-19.5, 1.5, 2.875],
      [-19.5, 1.5, 2.875],
    ])
    expect(said).toEqual(['"doorway" and "front door" moved too, to stay in the wall.'])
  })

  test('turns with it', () => {
    const { result } = edited(alone, (level) =>
      transformObjects(level, ['hall'], fromPose({ rotation: [0, 90, 0] }), UNHEARD),
    )
    expect(findObject(result, 'doorway')).toMatchObject({ position: [3.875, 1.5, 20], rotation: [0, 90, 0] })
  })

  test('moves once when it is moved with its room, and not at all when they are grouped', () => {
    expect(cutsIn(edited(alone, nudge(['hall', 'doorway'], 1, 0)).result)).toEqual([[-19, 1.5, 3.875]])
    expect(edited(alone, (level) => group(level, ['hall'], 'g', [1, 2, 3], UNHEARD)).said).toEqual([])
  })

  test.each([
    ['its own wall is pushed', [-20, 2, 1], { size: [8, 4, 10] }, [-20, 1.5, 5.875]],
    ['the far wall is pushed', [-20, 2, -1], { size: [8, 4, 10] }, [-20, 1.5, 3.875]],
    ['a side wall is pushed', [-19, 2, 0], { size: [10, 4, 8] }, [-20, 1.5, 3.875]],
    ['the ceiling is raised', [-20, 3, 0], { size: [8, 6, 8] }, [-20, 1.5, 3.875]],
    [
      'the walls and floor are thickened',
      [-20, 2, 0],
      { size: [8, 4, 8], thickness: 0.5 },
      [-20, 1.75, 3.75],
    ],
  ])('stays open, on the floor, when %s', (_, position, shape, expected) => {
    const { result, said } = edited(alone, set(['hall'], { position, shape: { type: 'room', ...shape } }))
    expect(cutsIn(result)).toEqual([expected])
    expect(said.join()).not.toMatch(/no longer/)
  })

  test('says so when its wall shrinks away from it', () => {
    const { said } = edited(
      alone,
      set(['hall'], { position: [-23, 2, 0], shape: { type: 'room', size: [2, 4, 8] } }),
    )
    expect(said).toEqual(['"doorway" no longer goes through "hall".'])
  })

  test('does not go with a crate that stands in it', () => {
    const crate = { id: 'crate', position: [-20, 0.75, 3.9], shape: { type: 'box', size: [1, 1, 1] } }
    expect(edited(addObjects(alone, [crate]), nudge(['crate'], 0, 1)).said).toEqual([])
  })

  test('between two rooms stays while one slides, and is copied once when they part', () => {
    expect(edited(estate, nudge(['vault'], 0, 1)).said).toEqual([])
    const parted = edited(estate, nudge(['vault'], -0.05, 0))
    expect(parted.said).toEqual(['"arch" stayed, and "vault" took a copy along.'])
    expect(cutsIn(edited(parted.result, nudge(['vault'], -0.05, 0)).result).slice(1)).toEqual([
      [-24, 1.5, 0],
      [-24.1, 1.5, 0],
    ])
  })

  test('that is part of a window prefab takes the whole instance along', () => {
    const windows = addObjects(alone, [
      { id: 'window', position: [0, 50, 0] },
      { id: 'hole', parent: 'window', shape: { type: 'box', size: [1, 1, 0.3] }, role: { type: 'cut' } },
      { id: 'north', instanceOf: 'window', position: [-20, 2, -3.875] },
    ])
    const { result } = edited(windows, nudge(['hall'], 1, 0))
    expect(fieldOf(result, 'position', 'north', 'window')).toEqual([
      [-19, 2, -3.875],
      [0, 50, 0],
    ])
  })

  test('is copied with its room, unless another room shares it', () => {
    expect(withOpenings(estate, ['hall'])).toEqual(['hall', 'doorway', 'front door'])
  })
})
