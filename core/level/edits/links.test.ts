import { describe, expect, test } from 'vitest'
import { fromPose, transformPoint } from '../../geometry/transform.ts'
import { findEditFault } from '../edit-fault.ts'
import { placeAll, placedWires, worldTransformOf } from '../placement.ts'
import { emptyLevel } from '../schema/level.ts'
import { findObject } from '../structure.ts'
import { insert } from './copy.ts'
import { group, reparent, ungroup } from './group.ts'
import { moveObjects, transformObjects } from './move.ts'
import { addObjects, updateObjects } from './objects.ts'
import { clipAlone, pasteBack } from './paste.ts'
import { unpack } from './prefabs.ts'
import { cutOut, removeObjects } from './remove.ts'
import { rename } from './rename.ts'
import { UNHEARD } from './tell.ts'
import { estate, heard } from './testing/estate.ts'

const IN_PLACE = { keepParents: true }
const opened = (level, from) =>
  placedWires(level).flatMap((wire) =>
    wire.from === from && wire.when === 'on' ? wire.do.map(({ object }) => object) : [],
  )

describe('prefabs', () => {
  test('each instance inside an instance has its own wires', () => {
    expect(opened(estate, 'wing-2/annex/2/lever')).toEqual(['wing-2/annex/2/gate'])
    expect(opened(estate, 'wing-2/master')).toEqual(['front door', 'wing-2/annex/gate', undefined])
  })

  test('when a source is ungrouped, one instance takes its place and the rest follow that', () => {
    const { result, said } = heard((tell) => ungroup(estate, ['house'], tell))
    expect(said).toEqual(['" " takes the place of "house" as the prefab of "twin", "__proto__" and 2 more.'])
    expect(opened(result, 'twin/lever-2')).toEqual(['twin/gate-2'])
    expect(findObject(result, 'pad').role.to).toBe('twin/gate-2')
    expect(placeAll(result)).toHaveLength(placeAll(estate).length - 1)
  })

  test('a pasted instance still follows its source, and says so if that has gone', () => {
    const taken = { whole: estate, ids: ['twin'] }
    const { level, roots } = pasteBack(estate, taken, IN_PLACE, UNHEARD)
    expect(findObject(level, roots[0]).instanceOf).toBe('house')
    const { result, said } = heard((tell) =>
      pasteBack(removeObjects(estate, ['house'], UNHEARD), taken, IN_PLACE, tell),
    )
    expect(said).toEqual(['"twin" is unpacked, and no longer follows "house".'])
    expect(opened(result.level, 'lever-3')).toEqual(['gate-3'])
  })

  test('instances pasted into another level stay one prefab', () => {
    const { level } = insert(emptyLevel('Other'), clipAlone(estate, [' ', '__proto__'], UNHEARD))
    expect(findObject(level, '__proto__').instanceOf).toBe(' ')
    expect(opened(level, '__proto__/lever-2')).toEqual(['__proto__/gate-2'])
  })

  test('a source that is cut and pasted does not take back an instance that has since been changed', () => {
    const cut = cutOut(estate, ['house'], UNHEARD)
    const changed = moveObjects(cut.level, ['gate-2'], { x: 1, y: 0, z: 0 })
    const { result, said } = heard((tell) => pasteBack(changed, cut.taken, IN_PLACE, tell))
    expect(said).toEqual(['" " stays apart from "house", since the two are no longer alike.'])
    expect(findObject(result.level, 'gate-2')).toBe(findObject(changed, 'gate-2'))
  })

  test('what an instance gains, loses or can no longer reach is said', () => {
    expect(heard((tell) => reparent(estate, ['gate'], 'wing', tell)).said).toEqual([
      'The instances of "house" lose "gate" too.',
      'The instances of "wing" gain "gate" too.',
    ])
    expect(heard((tell) => unpack(estate, 'wing-2', tell)).said[0]).toMatch(
      /^"annex-2" follows "house", so it now acts on "wing"/,
    )
  })
})

describe('cut and paste', () => {
  const cut = heard((tell) => cutOut(estate, ['front door'], tell))
  const { level: without, taken } = cut.result

  test('a door gets back the wire that opened it, after other edits too', () => {
    expect(cut.said).toEqual(['The wiring from "master" to "front door" is removed too.'])
    const meanwhile = addObjects({ ...without, wires: without.wires.toReversed() }, [{ id: 'front door' }])
    const { level } = pasteBack(meanwhile, taken, { keepParents: false }, UNHEARD)
    expect(opened(level, 'master')).toEqual(['front door-2', 'annex/gate', undefined])
  })

  test('a second paste is a mere copy', () => {
    const twice = [1, 2].reduce((level) => pasteBack(level, taken, IN_PLACE, UNHEARD).level, without)
    expect(twice.wires).toEqual(estate.wires)
    const lever = cutOut(estate, ['box'], UNHEARD)
    const again = [1, 2].reduce(
      (level) => pasteBack(level, lever.taken, IN_PLACE, UNHEARD).level,
      lever.level,
    )
    expect(
      again.wires
        .filter(({ when }) => when === 'use')
        .map(({ from }) => from)
        .sort(),
    ).toEqual(['box', 'box-2'])
  })

  test('a wire whose start has gone is not put back', () => {
    const { said } = heard((tell) =>
      pasteBack(removeObjects(without, ['master'], UNHEARD), taken, IN_PLACE, tell),
    )
    expect(said).toEqual(['A wire from "master" could not be put back, since that is no longer there.'])
  })
})

describe('names with slashes', () => {
  test('renaming "box" leaves "box/lights" and its children alone', () => {
    const renamed = rename(estate, 'object', 'box', 'crate')
    expect(findObject(renamed, 'box/lights/1')).toBe(findObject(estate, 'box/lights/1'))
    expect(renamed.wires.at(-1)).toMatchObject({ from: 'crate', do: [{}, { object: 'box/lights' }] })
  })

  test('a member whose own name has a slash is followed', () => {
    const there = rename(estate, 'object', 'gate', 'a/b')
    expect(findObject(there, 'pad').role.to).toBe('twin/a/b')
    expect(rename(there, 'object', 'a/b', 'gate')).toEqual(estate)
  })

  test('a name that a member of an instance has is refused', () => {
    expect(findEditFault(estate, rename(estate, 'object', 'box', 'twin/gate'))).toMatch(
      /would name two things/,
    )
  })
})

describe('groups', () => {
  const endOfPlank = (level) => transformPoint(worldTransformOf(level, 'plank'), { x: 2, y: 0, z: 0 })

  test('a plank that its group skews stays in it, and the rest go', () => {
    const { result, said } = heard((tell) => ungroup(estate, ['stretch'], tell))
    expect(said).toEqual([expect.stringMatching(/^"stretch" keeps "plank", which its uneven scale skews/)])
    expect([findObject(result, 'plank').parent, findObject(result, 'post').parent]).toEqual([
      'stretch',
      undefined,
    ])
  })

  test('dragged out, it still ends where it did', () => {
    const { result, said } = heard((tell) => reparent(estate, ['plank'], undefined, tell))
    expect(said).toEqual([expect.stringMatching(/^The shape of "plank" changed/)])
    const { x, y, z } = endOfPlank(estate)
    expect(endOfPlank(result)).toEqual({ x: expect.closeTo(x, 4), y, z: expect.closeTo(z, 4) })
  })

  test('a group that a wire acts on stays, and one that was hidden leaves its children so', () => {
    const hidden = updateObjects(estate, ['box/lights'], (object) => ({ ...object, hidden: true }))
    const { result, said } = heard((tell) => ungroup(hidden, ['box/lights'], tell))
    expect(said).toEqual([expect.stringMatching(/^"box\/lights" stays, since the puzzle refers to it/)])
    expect(findObject(result, 'box/lights/1')).toEqual({
      id: 'box/lights/1',
      position: [4, 2, 20],
      light: {},
      hidden: true,
    })
  })

  test('objects grouped inside a prefab stay in it', () => {
    const deeper = group(estate, ['gate'], 'inner', [0, 0, 0], UNHEARD)
    expect(findObject(group(deeper, ['gate', 'lever'], 'both', [0, 0, 0], UNHEARD), 'both').parent).toBe(
      'house',
    )
  })

  test('a turn leaves a mirror on the axis that it was on', () => {
    const turned = transformObjects(estate, ['twin'], fromPose({ rotation: [0, 90, 0] }), UNHEARD)
    expect(findObject(turned, 'twin')).toMatchObject({ rotation: [0, 90, 0], scale: [1, 1, -1] })
  })
})
