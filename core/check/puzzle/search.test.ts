import { describe, expect, it } from 'vitest'
import { searchRooms } from './testing/rooms.ts'

const at = (room, role) => ({ rooms: [room], role })
const exit = (room) => ({ exit: at(room, { type: 'prop' }) })
const door = (one, other, fields) => ({ rooms: [one, other], role: { type: 'door', ...fields } })
const key = (room) => at(room, { type: 'item', item: 'key' })
const many = (count, make) => Array.from({ length: count }, (_, n) => make(n))
const named = (name, count, make) => Object.fromEntries(many(count, (n) => [`${name}-${n}`, make(n)]))
const LOCK = { needs: 'key', consumes: true }
const open = { type: 'open', object: 'gate' }
const gate = { gate: door(0, 1, { byHand: false }), ...exit(1) }

const coins = (count, drops) => ({
  things: {
    ...named('coin', count, (n) => at(0, { type: 'item', item: `coin-${n}` })),
    ...(drops ? { gate: door(1, 2, { byHand: false }), ...exit(2) } : gate),
  },
  drops,
  variables: [{ id: 'coins', value: 0 }],
  script: many(
    count,
    (n) => `on.pickUp('coin-${n}', () => { if (++variables.coins >= ${count}) game.open('gate') })`,
  ).join('\n'),
})

const lamps = (count) => ({
  things: { ...named('switch', count, () => at(0, { type: 'switch' })), ...exit(0) },
  wires: many(count, (n) => ({ from: `switch-${n}`, when: 'on', do: [{ type: 'say', text: 'Click.' }] })),
})

const levers = (count) => {
  const allOf = many(count, (n) => ({ type: n % 2 ? 'is-on' : 'is-off', object: `lever-${n}` }))
  return {
    things: { ...named('lever', count, () => at(0, { type: 'switch' })), ...gate },
    wires: many(count, (n) => ({ from: `lever-${n}`, when: 'use', allOf, do: [open] })),
  }
}

describe('on a made-up ground', () => {
  it.each([
    ['a key before its door', 'sound', { things: { key: key(0), a: door(0, 1, LOCK), ...exit(1) } }],
    ['a key behind its door', 'unwinnable', { things: { key: key(1), a: door(0, 1, LOCK), ...exit(1) } }],
    [
      'one key for two doors',
      'losable',
      { things: { key: key(0), a: door(0, 1, LOCK), b: door(0, 2, LOCK), ...exit(1) } },
    ],
    [
      'a key above a drop',
      'losable',
      { things: { key: key(0), a: door(1, 2, LOCK), ...exit(2) }, drops: [[0, 1]] },
    ],
    [
      'a key below a drop',
      'sound',
      { things: { key: key(1), a: door(1, 2, LOCK), ...exit(2) }, drops: [[0, 1]] },
    ],
    ['coins', 'sound', coins(5)],
    ['coins above a drop', 'losable', coins(5, [[0, 1]])],
    ['levers', 'sound', levers(5)],
  ])('%s is %s, plainly and with the reductions', async (_, outcome, rooms) => {
    expect([(await searchRooms(rooms, false)).outcome, (await searchRooms(rooms, true)).outcome]).toEqual([
      outcome,
      outcome,
    ])
  })

  it.each([
    ['switches that work nothing that matters are no part of the state', lamps, 1],
    ['levers that can be put back stand as one state', levers, 2],
    ['coins are taken in nearly one order', coins, 1000],
  ])('%s', async (_, rooms, most) => {
    expect((await searchRooms(rooms(6), false)).situations).toBeGreaterThanOrEqual(64)
    const { outcome, situations } = await searchRooms(rooms(12), true)
    expect(outcome).toBe('sound')
    expect(situations).toBeLessThanOrEqual(most)
  })
})
