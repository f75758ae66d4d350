import { expect, test } from 'vitest'
import { placeAll, placedWires } from '../placement.ts'
import { withFollowers } from './follow.ts'
import { addObjects, withFields } from './objects.ts'
import { unpack } from './prefabs.ts'
import { estate, heard } from './testing/estate.ts'

const released = withFields(estate, { separateNested: undefined })
const edit = (level, change) => heard((tell) => withFollowers(level, change(level, tell), tell))
const wiringOf = (level, instance) =>
  placedWires(level)
    .filter(({ from, when }) => from?.startsWith(`${instance}/`) && when === 'on')
    .map(({ from, do: actions }) => [from, ...actions.flatMap(({ object }) => object ?? [])])

test('a level of release 0.1.0 wires and holds only the first copy of a prefab inside a prefab', () => {
  expect(wiringOf(released, 'wing-2')).toEqual([
    ['wing-2/annex/lever', 'wing-2/annex/gate'],
    ['wing-2/master', 'front door', 'annex/gate'],
  ])
  const parentIn = (level) => placeAll(level).find(({ id }) => id === 'wing-2/annex/2/gate').object.parent
  expect([parentIn(released), parentIn(estate)]).toEqual(['wing-2/annex', 'wing-2/annex/2'])
})

test('an edit leaves such a level as it plays, and warns when it is to a prefab', () => {
  const added = edit(released, (level) => addObjects(level, [{ id: 'stone' }]))
  expect([placedWires(added.result), added.said]).toEqual([placedWires(released), []])
  const unpacked = edit(released, (level, tell) => unpack(level, 'wing-2', tell))
  expect(unpacked.result.separateNested).toBeUndefined()
  expect(unpacked.said.at(-1)).toMatch(/tick Separate copies/)
})

test('any other level gets separate copies at the first edit that needs them, and not before', () => {
  const flat = { ...released, objects: released.objects.filter(({ id }) => id !== 'wing-2') }
  const instance = (instanceOf) => (level) => addObjects(level, [{ id: 'new', instanceOf }])
  expect(edit(flat, instance('house')).result.separateNested).toBeUndefined()
  expect(wiringOf(edit(flat, instance('wing')).result, 'new')).toEqual([
    ['new/annex/lever', 'new/annex/gate'],
    ['new/annex/2/lever', 'new/annex/2/gate'],
    ['new/master', 'front door', 'new/annex/gate'],
  ])
})
