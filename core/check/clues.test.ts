import { expect, it } from 'vitest'
import { statusOf } from '../play/status.ts'
import { box, play, yard } from '../play/testing/levels.ts'
import { doubtfulClues } from './rules/doubtful-clues.ts'
import { block, check, goalAt, levelOf, spawnAt, thingAt, wallsRound } from './testing/sites.ts'

/** The gate is at z = -2, and the player starts on its +Z side. */
function vault(clue, z) {
  const objects = [
    block([-1, 1], [-1, 0], [-6, 2]),
    ...wallsRound([-1, 1], [-6, 2]),
    block([-1, 1], [0, 4], [-2.1, -1.9], { type: 'door', byHand: false }, 'gate'),
    spawnAt(0, 0, 1),
    goalAt(0, 0, -5),
    thingAt('lock', 0.7, 1.2, 0, { type: 'code-lock', code: '1879', clue: 'clue' }),
    box('clue', [0, 1.5, z], [1, 0.5, 0.04], clue),
  ]
  const wires = [{ from: 'lock', when: 'on', do: [{ type: 'open', object: 'gate' }] }]
  return levelOf(objects, { wires, player: { jumpHeight: 0 } })
}
const doubtsOf = (clue, ...missing) =>
  [...doubtfulClues({ level: vault(clue, 1.95), scripts: {} }, { missing: new Set(missing) } as never)].map(
    ({ message }) => message,
  )

it('a sign tells a code only to a player who can get to see it', async () => {
  const sign = { type: 'sign', text: 'Built in 1879' }
  expect((await check(vault(sign, 1.95))).kinds).toEqual([])
  expect((await check(vault(sign, -2.5))).kinds).toContain('unwinnable')
})

it('a sign is read from further than the player can reach', async () => {
  const level = vault({ type: 'sign', text: '1879' }, 1.95)
  const objects = level.objects.map((one) => (one.id === 'clue' ? { ...one, position: [0, 4.6, 1.95] } : one))
  expect((await check({ ...level, objects })).kinds).toEqual([])
})

it('a sign with other digits or with none of its text showing is a doubtful clue', () => {
  expect(doubtsOf({ type: 'sign', text: '1879' })).toEqual([])
  expect(doubtsOf({ type: 'sign', text: '1897' })).toEqual([expect.stringContaining('gives 1897')])
  expect(doubtsOf({ type: 'sign' })).toEqual([expect.stringContaining('shows nothing')])
})

it('the digits beside a picture are not held against the code, but its loss is', () => {
  const note = { type: 'note', text: 'Plan 2041', picture: 'plan.png' }
  expect(doubtsOf(note)).toEqual([])
  expect(doubtsOf(note, 'plan.png')).toEqual([expect.stringContaining('missing')])
})

it('the player is not prompted at a sign, so nothing tells a clue from a decoy', async () => {
  const lock = box('lock', [5, 1, 0], [1, 1, 1], { type: 'code-lock', code: '1', clue: 'clue' })
  const targetAt = async (type) =>
    statusOf((await play(yard([lock, box('clue', [0, 1.6, -1], [1, 1, 0.1], { type })]))).game).target?.object
  expect(await targetAt('note')).toBe('clue')
  expect(await targetAt('sign')).toBeUndefined()
})

it('no win rests on using a sign, which the player cannot do', async () => {
  const level = vault({ type: 'sign', text: '1879' }, 1.95)
  const { kinds } = await check({ ...level, wires: [{ ...level.wires![0], from: 'clue', when: 'use' }] })
  expect(kinds).toContain('unwinnable')
})
