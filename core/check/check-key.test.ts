import { describe, expect, it } from 'vitest'
import type { Level } from '../level/schema/level.ts'
import type { LevelObject } from '../level/schema/object.ts'
import { box, yard } from '../play/testing/levels.ts'
import { checkKey } from './check-key.ts'

const note = box('note', [0, 1, 0], [1, 1, 1], { type: 'note', text: 'Hello' })
const keyOf = (object: Partial<LevelObject>, level: Partial<Level> = {}, script = '') =>
  checkKey({ level: yard([{ ...note, ...object }], level), scripts: { 'a.ts': script } })

describe('the key of a check', () => {
  it.each([
    ['a colour', keyOf({ material: { color: '#ff0000' } })],
    ['hiding in the editor', keyOf({ hidden: true, locked: true })],
    ["a note's words", keyOf({ role: { type: 'note', text: 'Goodbye' } })],
    ["the level's name and light", keyOf({}, { name: 'Other', lighting: { daylight: 0 } })],
    ['accepting a finding', keyOf({}, { accepted: [{ kind: 'leak', position: [0, 0, 0], reason: '' }] })],
  ])('stays the same for %s', (_, key) => expect(key).toBe(keyOf({})))

  it.each([
    ['a move', keyOf({ position: [0, 1, 0.001] })],
    ['a new id', keyOf({ id: 'letter' })],
    ['a role', keyOf({ role: undefined })],
    ['a light, which wires can turn off', keyOf({ light: {} })],
    ['the player', keyOf({}, { player: { radius: 0.2 } })],
    ['a unit', keyOf({}, { assets: [{ source: 'a.obj', unit: 'cm' }] })],
    ['a wire', keyOf({}, { wires: [{ when: 'start', do: [{ type: 'win' }] }] })],
    ['a script', keyOf({}, {}, 'on.start(() => game.win())')],
  ])('changes for %s', (_, key) => expect(key).not.toBe(keyOf({})))
})
