import { expect, test } from 'vitest'
import { findEditFault } from '../../../../core/level/edit-fault.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { roleSchema, type Role } from '../../../../core/level/schema/roles.ts'
import { box, play, yard } from '../../../../core/play/testing/levels.ts'
import { blankOf } from '../../workbench/forms/binding.ts'
import { childOf, listNode } from '../../../../core/level/schema/tree.ts'
import { connect } from './connect.ts'
import { linksOf } from './links.ts'
import { findPlaced, partOf } from '../../document/wires/parts.ts'
import { describeWire } from '../../document/wires/sentences.ts'

const source = (role: Role) => box('a', [1, 1.2, 0], [0.2, 0.2, 0.2], role)
const target = (role?: Role, more?: Partial<LevelObject>) => box('b', [0, 1, -1.5], [1, 2, 0.2], role, more)
const lever = source({ type: 'switch' })
const door = target({ type: 'door' })

const connection = (level: Level, from = 'a', to = 'b') =>
  connect(level, findPlaced(level, from)!, findPlaced(level, to)!)

function wired(level: Level, from?: string, to?: string) {
  const made = connection(level, from, to)
  if ('refusal' in made) throw new Error(made.refusal)
  return made.apply(level)
}

test.each([false, true])(
  'a lever (on at first: %s) opens a door that hands no longer can, and closes it',
  async (on) => {
    const { use, isOn } = await play(wired(yard([source({ type: 'switch', on }), door])))
    const states = ['b', 'a', 'a'].map((id) => (use(id), isOn('b')))
    expect(states).toEqual([false, true, false])
  },
)

test('a lift that is wired to a lever no longer starts by hand', async () => {
  const { use, isOn } = await play(wired(yard([lever, target({ type: 'lift' })])))
  expect(['b', 'a'].map((id) => (use(id), isOn('b')))).toEqual([false, true])
})

test('a light is off until its lever is turned on', async () => {
  const { use, isOn } = await play(wired(yard([lever, { id: 'b', light: {} }])))
  expect(isOn('b')).toBe(false)
  use('a')
  expect(isOn('b')).toBe(true)
})

test('an item becomes the key of a door, even one that was wired shut', async () => {
  const level = wired(yard([source({ type: 'item', item: 'key' }), target({ type: 'door', byHand: false })]))
  expect(linksOf(level)).toEqual([{ kind: 'need', from: 'a', to: 'b', verb: 'unlocks' }])
  const { use, isOn } = await play(level)
  expect(['b', 'a', 'b'].map((id) => (use(id), isOn('b')))).toEqual([false, false, true])
})

test('a lever pulled again does not bring back an item that was taken', () => {
  const level = wired(yard([lever, target({ type: 'item', item: 'gem' })]))
  expect(level.wires?.map((wire) => describeWire(level, wire))).toEqual([
    'When a is turned on, if b-shown is false → show b, set b-shown to true',
  ])
})

test.each<[Role, Role, string[]]>([
  [
    { type: 'plate' },
    { type: 'lift' },
    [
      'When a is pressed → send b to its last stop',
      'When a is released → send b back',
      'b no longer starts by hand',
    ],
  ],
  [{ type: 'code-lock', code: '1' }, { type: 'door', needs: 'key' }, ['When a is solved → open b']],
  [{ type: 'trigger' }, { type: 'door', open: true }, ['When a is entered → close b']],
  [{ type: 'socket', takes: 'gem', givesBack: false }, { type: 'hazard' }, ['When a is filled → hide b']],
  [{ type: 'lift' }, { type: 'goal' }, ['When a reaches stop 1 → show b', 'b starts absent']],
  [{ type: 'teleporter', to: '' }, { type: 'prop' }, ['a leads to b']],
  [{ type: 'note' }, { type: 'code-lock', code: '1' }, ['a tells the code of b']],
])('%j to %j', (from, to, sentences) => {
  expect(connection(yard([source(from), target(to)]))).toMatchObject({ sentences })
})

test('any two roles give a sound level or a reason, and never the same wire twice', () => {
  const roles = childOf(listNode('objects'), {}, 'role').oneOf!.map((node) => roleSchema.parse(blankOf(node)))
  for (const [from, to] of roles.flatMap((one) => roles.map((other) => [one, other]))) {
    const level = yard([source(from), target(to)])
    const made = connection(level)
    if ('refusal' in made) expect(made.refusal).toMatch(/\b[ab]\b/)
    else {
      expect(findEditFault(level, made.apply(level))).toBeUndefined()
      expect(connection(made.apply(level))).toHaveProperty('refusal')
    }
  }
})

test('scenery is refused, but a door’s handle stands for the door', () => {
  const level = yard([lever, door, box('handle', [0, 0, 0], [1, 1, 1], undefined, { parent: 'b' })])
  expect(connection(level, 'a', 'floor')).toEqual({ refusal: expect.stringContaining('plain scenery') })
  expect(partOf(level, findPlaced(level, 'handle')!)?.id).toBe('b')
})

test('a second door joins the lever’s wires', () => {
  const level = wired(wired(yard([lever, door, { ...door, id: 'c' }])), 'a', 'c')
  expect(level.wires?.map((wire) => describeWire(level, wire, 'a'))).toEqual([
    'When it is turned on → open b, open c',
    'When it is turned off → close b, close c',
  ])
})

test('a wire reads with its conditions and its delay', () => {
  const sentence = describeWire(yard([lever, door]), {
    from: 'a',
    when: 'use',
    with: 'oil',
    delay: 1.5,
    allOf: [{ type: 'is-off', object: 'b' }],
    anyOf: [
      { type: 'has', item: 'pass' },
      { type: 'variable', variable: 'tries', is: 'above', value: 2 },
    ],
    do: [{ type: 'say', text: 'Click.' }],
  })
  expect(sentence).toBe(
    'When oil is used on a, if b is closed and either the player has pass or tries is above 2 → after 1.5 s, say “Click.”',
  )
})
