import { describe, expect, test } from 'vitest'
import type { Level } from '../../level/schema/level.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import { CRATE_SCENES, crateAt, holdsOpen, plateAt } from '../testing/crate-faults.ts'
import { faultyLevel, misjudged } from '../testing/faults.ts'
import { block, check, goalAt, levelOf, spawnAt, thingAt, wallsRound, type Span } from '../testing/sites.ts'

const ROOM: Span = [-3, 3]
const QUICKLY = { roam: 3000 }

const roomWith = (objects: LevelObject[], more: Partial<Level> = {}) =>
  levelOf([...wallsRound(ROOM, ROOM), block(ROOM, [-0.3, 0], ROOM), spawnAt(-2, 0, 2), ...objects], more)

const gated = () => [
  block(ROOM, [0, 5], [-1.6, -1.5], { type: 'door', byHand: false }, 'gate'),
  plateAt(-2, 0, 0, 'plate', false),
  goalAt(0, 0, -2.5),
]

describe('faults with crates, and their twins', () => {
  const seeds = Array.from({ length: 2 * Object.keys(CRATE_SCENES).length }, (_, seed) => seed)
  test.each(seeds.map((seed) => [faultyLevel(seed, CRATE_SCENES).title, seed] as const))(
    '%s',
    async (_, seed) => {
      expect(await misjudged(seed, CRATE_SCENES, QUICKLY)).toBeUndefined()
    },
    60_000,
  )

  test('has its crate picked up from the room, and not from the corner behind it', async () => {
    const name = 'a key too high for a crate'
    expect(await misjudged(129, { [name]: CRATE_SCENES[name] }, QUICKLY)).toBeUndefined()
  })
})

describe('a level with a crate', () => {
  test('has its walkthrough told by crates, and its assumptions stated', async () => {
    const report = await check(
      roomWith([...gated(), crateAt(1.5, 0, 1)], { wires: holdsOpen('plate', 'gate') }),
      {},
      QUICKLY,
    )
    expect(report.verdict).toBe('pass')
    expect(report.told).toEqual(['pick up crate', 'put crate on plate', 'reach exit'])
    expect(report.assumptions.join()).toMatch(/Crates were set down at \d places/)
    expect(JSON.stringify(report.unlocks)).not.toContain('\\u001f')
  })

  test('uses a low one as a step, for a player who cannot jump', async () => {
    const objects = [
      block(ROOM, [0, 0.6], [-3, -1.5], undefined, 'ledge'),
      block([1, 1.8], [0, 0.3], [0, 0.8], { type: 'crate' }, 'crate'),
      goalAt(0, 0.6, -2.6),
    ]
    const { told } = await check(roomWith(objects), {}, QUICKLY)
    expect(told).toEqual(['pick up crate', 'put crate by ledge as a step', 'reach exit'])
  })

  test('tells apart a crate that a wire names', async () => {
    const wires: Level['wires'] = [{ from: 'idol', when: 'pickup', do: [{ type: 'open', object: 'gate' }] }]
    const report = await check(
      roomWith([...gated(), crateAt(0, 0, 1.5), crateAt(2, 0, 0, 'idol')], { wires }),
      {},
      QUICKLY,
    )
    expect(report.told).toEqual(['pick up idol', 'reach exit'])
  })

  test('is undecided, and not unwinnable, if the crate appears in play', async () => {
    const objects = [...gated(), crateAt(1.5, 0, 1), thingAt('lever', 0, 1, 2.8, { type: 'switch' })]
    const wires: Level['wires'] = [
      ...holdsOpen('plate', 'gate'),
      { when: 'start', do: [{ type: 'hide', object: 'crate' }] },
      { from: 'lever', when: 'on', do: [{ type: 'show', object: 'crate' }] },
    ]
    const { verdict, findings } = await check(roomWith(objects, { wires }), {}, QUICKLY)
    expect(verdict).toBe('undecided')
    expect(findings[0].message).toContain('"crate" is shown or hidden')
  })

  test('is undecided if the floor can go from under the crate', async () => {
    const objects = [
      goalAt(0, 0, -2.5),
      crateAt(-1, 0, 0),
      block([1, 3], [0, 0.2], [-1, 1], undefined, 'stage'),
      thingAt('lever', 0, 1, 2.8, { type: 'switch' }),
    ]
    const wires: Level['wires'] = [{ from: 'lever', when: 'on', do: [{ type: 'hide', object: 'stage' }] }]
    const { verdict, findings } = await check(roomWith(objects, { wires }), {}, QUICKLY)
    expect(verdict).toBe('undecided')
    expect(findings[0].message).toContain('A crate on "stage" would fall')
  })
})
