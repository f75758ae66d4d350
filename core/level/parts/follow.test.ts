import { describe, expect, test } from 'vitest'
import { clip, insert } from '../edits/copy.ts'
import { reparent } from '../edits/group.ts'
import { moveObjects } from '../edits/move.ts'
import { addObjects, tidyTriple, updateObjects, withFields } from '../edits/objects.ts'
import { removeObjects } from '../edits/remove.ts'
import { formatLevel } from '../file/format-level.ts'
import { worldTransformOf } from '../placement.ts'
import { emptyLevel, levelSchema } from '../schema/level.ts'
import { findObject } from '../structure.ts'
import { describeChanges } from './describe.ts'
import { followParts } from './follow.ts'
import { adoptSplits, splitIntoParts, splitOf } from './split.ts'

const SOURCE = 'house.glb'

/** Each part is its origin, and perhaps its size. */
function file(parts, reading = {}) {
  return {
    reading: { metresPerUnit: 1, up: 'y', ...reading },
    parts: Object.entries(parts).map(([name, [x, y, z, width = 1, height = 2, depth = 3]]) => ({
      name,
      origin: [x, y, z],
      bounds: { min: [x, y, z], max: [x + width, y + height, z + depth] },
    })),
  }
}

const PARTS = { floor: [0, 0, 0], door: [1, 0, 3], lever: [4, 1, 0], crate: [5, 0, 5] }

function split(info = file(PARTS), fields = {}) {
  const house = { id: 'house', shape: { type: 'mesh', source: SOURCE }, ...fields }
  return splitIntoParts({ ...emptyLevel('A'), objects: [house] }, 'house', info)
}

const follow = (level, parts, reading?) => followParts(level, splitOf(SOURCE, file(parts, reading)))
const change = (level, id, fields) => updateObjects(level, [id], (object) => withFields(object, fields))
const ids = (level) => level.objects.map(({ id }) => id)

function placeOf(level, id) {
  const { x, y, z } = worldTransformOf(level, id).origin
  return tidyTriple([x, y, z])
}

test('each part of a split mesh stays where it was', () => {
  const level = split(file({ house: [1, 0, 3] }), { position: [10, 0, 0], scale: [2, 2, 2] })
  expect(level.objects[0].shape).toBeUndefined()
  expect(level.objects[1]).toMatchObject({ id: 'house-2', shape: { node: 'house' } })
  expect(placeOf(level, 'house-2')).toEqual([12, 0, 6])
})

test('a file that is as it was changes nothing, after saving too', () => {
  const parts = { a: [1 / 3, 0, 0], b: [0.1 + 0.2, 1e-9, 1e7, 0, 0, 1e8] }
  const level = JSON.parse(formatLevel(split(file(parts))))
  expect(levelSchema.safeParse(removeObjects(level, ['b'])).success).toBe(true)
  expect(follow(level, parts).level).toBe(level)
})

describe('after an export with one part added, one moved, one resized and one removed', () => {
  const again = { floor: [0, 0, 0, 9], door: [2, 0, 3], lever: PARTS.lever, shelf: [7, 1, 7] }
  const wires = [{ from: 'lever', when: 'on', do: [{ type: 'open', object: 'door' }] }]
  const turned = split(file(PARTS), { position: [100, 0, 0], rotation: [0, 90, 0], collision: 'hull' })
  const cast = change(change(turned, 'door', { role: { type: 'door' } }), 'lever', {
    role: { type: 'switch' },
  })
  const before = moveObjects({ ...cast, wires }, ['door'], { x: 0, y: 0.25, z: 0 })
  const { level, changes } = follow(before, again)

  test('the parts are where the file has them, with the offsets of the designer', () => {
    expect(ids(level)).toEqual(['house', 'floor', 'door', 'lever', 'shelf'])
    expect(placeOf(level, 'door')).toEqual([103, 0.25, -2])
    expect(placeOf(level, 'shelf')).toEqual([107, 1, -7])
    expect(findObject(level, 'shelf').collision).toBe('hull')
  })

  test('roles and wires stay', () => {
    expect(findObject(level, 'door').role).toEqual({ type: 'door' })
    expect(level.wires).toBe(wires)
  })

  test('the summary names each', () => {
    expect(describeChanges(changes)).toBe('Added: shelf. Moved: door. Resized: floor. Removed: crate.')
  })

  test('following it once more does nothing', () => {
    expect(follow(level, again).level).toBe(level)
  })
})

describe('a part that leaves the file', () => {
  const { door, ...rest } = PARTS
  const uses = {
    'a role': (level) => change(level, 'door', { role: { type: 'door' } }),
    'a child': (level) => addObjects(level, [{ id: 'lamp', parent: 'door', light: {} }]),
    'an instance': (level) => addObjects(level, [{ id: 'other', instanceOf: 'door' }]),
    'a wire': (level) => ({ ...level, wires: [{ when: 'start', do: [{ type: 'hide', object: 'door' }] }] }),
  }

  test.each(Object.keys(uses))('is kept if it has %s, and follows again when it is back', (use) => {
    const { level, changes } = follow(uses[use](split()), rest)
    expect(changes).toMatchObject({ missing: ['door'], removed: [] })
    expect(follow(level, rest).level).toBe(level)
    const back = follow(level, { ...rest, door: [door[0], 5, door[2]] }).level
    expect(ids(back)).toEqual(ids(level))
    expect(placeOf(back, 'door')).toEqual([1, 5, 3])
  })

  test('under another name is the same object', () => {
    const { level, changes } = follow(uses['a role'](split()), { ...rest, gate: door })
    expect(findObject(level, 'door')).toMatchObject({ shape: { node: 'gate' }, role: { type: 'door' } })
    expect(describeChanges(changes)).toBe('Renamed: door to gate.')
  })

  test('does not pass its role to the next of its name', () => {
    const pots = split(file({ Pot: [0, 0, 0], 'Pot 2': [2, 0, 0], 'Pot 3': [4, 0, 0] }))
    const { level, changes } = follow(change(pots, 'Pot 2', { role: { type: 'item' } }), {
      Pot: [2, 0, 0],
      'Pot 2': [4, 0, 0],
    })
    expect(describeChanges(changes)).toBe('Removed: Pot.')
    expect(level.objects.slice(1)).toMatchObject([
      { id: 'Pot 2', position: [2, 0, 0], shape: { node: 'Pot' }, role: { type: 'item' } },
      { id: 'Pot 3', position: [4, 0, 0], shape: { node: 'Pot 2' } },
    ])
  })

  test('is not shown as its namesake when it is kept', () => {
    const pots = split(file({ Pot: [0, 0, 0], 'Pot 2': [2, 0, 0] }))
    const { level, changes } = follow(change(pots, 'Pot', { role: { type: 'item' } }), { Pot: [2, 0, 0] })
    expect(changes.missing).toEqual(['Pot'])
    expect(level.objects.slice(1).map(({ shape }) => shape.node)).toEqual(['Pot (removed)', 'Pot'])
    expect(follow(level, { Pot: [2, 0, 0] }).level).toBe(level)
  })
})

test('two parts that change places keep their names', () => {
  const { level } = follow(split(), { ...PARTS, door: PARTS.crate, crate: PARTS.door })
  expect(findObject(level, 'door')).toMatchObject({ position: PARTS.crate, shape: { node: 'door' } })
})

test('a part that the designer deleted stays deleted', () => {
  const { level } = follow(removeObjects(split(), ['crate']), { ...PARTS, crate: [0, 9, 0] })
  expect(ids(level)).not.toContain('crate')
})

test('a part inside another goes where the file says, and other children ride along', () => {
  const turned = change(split(), 'door', { rotation: [0, 30, 0], scale: [2, 2, 2] })
  const nested = reparent(addObjects(turned, [{ id: 'lamp' }]), ['lever', 'crate', 'lamp'], 'door')
  const { level } = follow(nested, { ...PARTS, door: [1, 0, 5], lever: [4, 1, 2] })
  const rough = (id) => placeOf(level, id).map((value) => Math.round(value * 1000) / 1000 + 0)
  expect(['lever', 'crate', 'lamp'].map(rough)).toEqual([[4, 1, 2], PARTS.crate, [0, 0, 2]])
})

test('a copy of a part stays where it was put, and a copy of the whole follows', () => {
  const one = insert(split(), clip(split(), ['crate'])).level
  const both = change(insert(one, clip(one, ['house'])).level, 'house-2', { position: [50, 0, 0] })
  const { level, changes } = follow(both, { ...PARTS, crate: [6, 0, 5] })
  expect(['crate', 'crate-2', 'crate-3'].map((id) => placeOf(level, id)[0])).toEqual([6, 5, 56])
  expect(changes.moved).toEqual(['crate', 'crate-3'])
})

describe('read in another way', () => {
  const huge = file({ floor: [0, 0, 0, 100, 200, 300], door: [100, 300, 0, 100, 200, 300] })
  const lit = addObjects(split(huge), [{ id: 'lamp', parent: 'house', position: [0, 0, 200], light: {} }])
  const before = moveObjects(lit, ['door'], { x: 50, y: 0, z: 0 })

  test('all in the group takes the new unit', () => {
    const { level, changes } = follow(before, { floor: [0, 0, 0], door: [1, 3, 0] }, { metresPerUnit: 0.01 })
    expect([placeOf(level, 'door'), placeOf(level, 'lamp')]).toEqual([
      [1.5, 3, 0],
      [0, 0, 2],
    ])
    expect(describeChanges(changes)).toBe('Its unit or up axis changed.')
  })

  test('all in the group takes the new up axis', () => {
    const upright = { floor: [0, 0, 0, 100, 300, 200], door: [100, 0, -300, 100, 300, 200] }
    const { level } = follow(before, upright, { up: 'z' })
    expect([placeOf(level, 'door'), placeOf(level, 'lamp')]).toEqual([
      [150, 0, -300],
      [0, 200, 0],
    ])
  })

  test('nothing moves if the file only declares another unit for the same size', () => {
    const { level, changes } = followParts(before, { ...splitOf(SOURCE, huge), metresPerUnit: 0.01, up: 'z' })
    expect(level.objects.slice(1)).toEqual(before.objects.slice(1))
    expect(describeChanges(changes)).toBe('')
  })
})

describe('a group with no record of its split', () => {
  const bare = change(split(), 'house', { split: undefined })

  test('is known by its parts standing where the file had them', () => {
    const nudged = moveObjects(bare, ['door'], { x: 0, y: 1, z: 0 })
    const { level } = follow(adoptSplits(nudged, SOURCE, file(PARTS)), { ...PARTS, door: [2, 0, 3] })
    expect(placeOf(level, 'door')).toEqual([2, 1, 3])
  })

  test('is left alone if it was put together from a kit', () => {
    const built = moveObjects(bare, ['door', 'lever', 'crate'], { x: 3, y: 0, z: 0 })
    expect(adoptSplits(built, SOURCE, file(PARTS))).toBe(built)
  })
})
