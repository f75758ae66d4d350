import { describe, expect, it } from 'vitest'
import { box } from '../play/testing/levels.ts'
import { close, gated, open, ROOM } from './testing/halls.ts'
import { block, check, floorRound, goalAt, levelOf, spawnAt, thingAt, wallsRound } from './testing/sites.ts'

/** A plate holds open the door of a closet with no floor. The goal is elsewhere. */
function closet(duration) {
  const hall = [-3, 6]
  const wires = [
    { from: 'plate', when: 'on', do: [open('gate')] },
    { from: 'plate', when: 'off', do: [close('gate')] },
  ]
  return levelOf(
    [
      ...wallsRound(ROOM, hall),
      ...floorRound(ROOM, hall, ROOM, [-3, -1]),
      block([-3, -0.7], [0, 4], [-0.1, 0.1]),
      block([0.7, 3], [0, 4], [-0.1, 0.1]),
      box('gate', [0, 1.25, 0], [1.4, 2.5, 0.1], {
        type: 'door',
        byHand: false,
        motion: 'slide-up',
        duration,
      }),
      box('plate', [0, 0.03, 3], [1, 0.06, 1], { type: 'plate' }),
      spawnAt(2, 0, 5),
      goalAt(-2, 0, 5),
    ],
    { wires },
  )
}

describe('a door that closes as the player steps off its plate', () => {
  it('is run under, with no help from roaming', async () => {
    const { findings, outcomeOf } = await check(closet(4), {}, { without: ['roaming'] })
    expect([findings[0].kind, await outcomeOf(findings[0].replay)]).toEqual(['leak', 'fell'])
  })

  it('is not, if it is quick', async () => {
    expect((await check(closet(0.3))).verdict).toBe('pass')
  })

  it('is found by roaming when the model lacks races', async () => {
    expect((await check(closet(4), {}, { without: ['races', 'roaming'] })).verdict).toBe('pass')
    expect((await check(closet(4), {}, { without: ['races'], roam: 100_000 })).kinds).toContain('leak')
  })
})

describe('a timed gate', () => {
  const timed = (delay, gate = {}) =>
    gated(
      gate,
      [thingAt('button', -2.5, 1.2, 11, { type: 'switch' })],
      {
        wires: [
          { from: 'button', when: 'use', do: [open('gate')] },
          { from: 'button', when: 'use', delay, do: [close('gate')] },
        ],
      },
      { length: 12 },
    )

  it('has its margin in the report', async () => {
    // The player is 9 m from it at 4 m/s, and the door is too low for them a little after it starts to close.
    const { verdict, races } = await check(timed(4))
    expect([verdict, races.length, races[0].object]).toEqual(['pass', 1, 'gate'])
    expect(Math.abs(races[0].needed - 2.3)).toBeLessThan(0.35)
    expect(Math.abs(races[0].allowed - 4.3)).toBeLessThan(0.35)
  })

  it('opens wider if it is told again as it begins to shut', async () => {
    const button = thingAt('button', -2.5, 1.2, 3, { type: 'switch' })
    const { wires } = timed(2.2)
    const level = gated({ motion: 'slide-up', duration: 4 }, [button], { wires })
    expect((await check(level, {}, { without: ['roaming'] })).verdict).toBe('pass')
  })

  it('crushes nobody if it reopens', async () => {
    expect((await check(timed(4))).kinds).toEqual(['snag'])
    expect((await check(timed(4, { reopens: true }))).kinds).toEqual([])
  })
})

it('a leak round a corner is found by turning in the air', async () => {
  const hall = [-4, 4]
  const objects = [
    ...wallsRound(ROOM, hall, [-9, 5]).filter((_, side) => side !== 3),
    block(ROOM, [-0.3, 0], [0, 4]),
    block([-3.2, 3.2], [-0.3, 5], [4, 4.2]),
    block(ROOM, [-6, -5], [-4, 0.3], { type: 'hazard' }),
    block(ROOM, [-9, -4], [0.2, 0.3]),
    spawnAt(2, 0, 3),
    goalAt(-2, 0, 3),
  ]
  const level = levelOf(objects)
  expect((await check(level, {}, { without: ['roaming'] })).kinds).toContain('leak')
  expect((await check(level, {}, { without: ['roaming', 'air'] })).kinds).not.toContain('leak')
})
