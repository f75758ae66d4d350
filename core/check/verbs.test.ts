import { describe, expect, it } from 'vitest'
import { seeded } from '../collision/testing/wander.ts'
import { box } from '../play/testing/levels.ts'
import { NEEDS } from './report.ts'
import { gated, open, ROOM, won } from './testing/halls.ts'
import {
  block,
  check,
  displaced,
  floorRound,
  goalAt,
  levelOf,
  spawnAt,
  thingAt,
  wallsRound,
} from './testing/sites.ts'

const HALL = [-5, 5]
const hall = (objects, player, seed, wall = 7) =>
  displaced(
    levelOf([...wallsRound(ROOM, HALL, [-4, wall]), spawnAt(2, 0, 4), goalAt(0, 0, -4.4), ...objects], {
      player,
    }),
    seeded(seed),
  ).level
const floor = block(ROOM, [-0.3, 0], HALL)
/** A wall across the hall, with a hole 0.9 m wide between these heights. */
const holed = (sill, top) => [
  block([-3, -0.45], [0, 4], [-0.6, 0.6]),
  block([0.45, 3], [0, 4], [-0.6, 0.6]),
  block([-0.45, 0.45], [top, 4], [-0.6, 0.6]),
  block([-0.45, 0.45], [-0.2, sill], [-0.6, 0.6]),
]
const needsIn = ({ extras }) => [...new Set(extras.coverage.needs)].sort()

describe('a player who crouches', () => {
  const player = { crouchHeight: 1, jumpHeight: 0.9 }

  it.each([0, 0.7])('gets through a vent %d m up, and not through one that is too low', async (sill) => {
    expect(needsIn(await won(hall([floor, ...holed(sill, sill + 1.15)], player, 1)))).toEqual([
      0,
      NEEDS.crouch,
    ])
    expect((await check(hall([floor, ...holed(sill, sill + 0.9)], player, 2))).kinds).toEqual(['unwinnable'])
  })

  it('ducks under a hazard', async () => {
    const beam = (low) => block(ROOM, [low, 4], [-0.8, 0.8], { type: 'hazard' })
    await won(hall([floor, beam(1.2)], player, 3))
    expect((await check(hall([floor, beam(0.8)], player, 3))).kinds).toEqual(['unwinnable'])
  })

  it('takes a key from under a table', async () => {
    const table = [block([-3, 0], [0.9, 1], [2, 6]), block([-3, 0], [1, 4], [2, 6])]
    const level = (crouchHeight) =>
      gated(
        { byHand: true, needs: 'key' },
        [...table, thingAt('key', -1.6, 0.8, 4, { type: 'item', item: 'key' })],
        {
          player: { crouchHeight, jumpHeight: 0 },
        },
      )
    await won(level(1))
    expect((await check(level(0))).kinds).toContain('unwinnable')
  })
})

it('a gap that only a sprint clears needs one', async () => {
  const lava = block(ROOM, [-3, -2], HALL, { type: 'hazard' })
  const level = (sprintSpeed) =>
    hall([...floorRound(ROOM, HALL, ROOM, [-2.1, 2.1]), lava], { sprintSpeed, jumpHeight: 0.9 }, 4)
  expect(needsIn(await won(level(8)))).toEqual([0, NEEDS.sprint])
  expect((await check(level(0))).kinds).toEqual(['unwinnable'])
})

describe('a ladder', () => {
  const ladder = (top) => block([2.6, 3], [0, top], [1, 1.8], { type: 'ladder' })

  it('is a leak if the player can jump from it to the top of the wall', async () => {
    const { findings, outcomeOf } = await check(hall([floor, ladder(4.6)], { jumpHeight: 0.9 }, 5, 5))
    expect([findings[0].kind, await outcomeOf(findings[0].replay)]).toEqual(['leak', 'fell'])
    await won(hall([floor, ladder(3.5)], { jumpHeight: 0.9 }, 5, 5))
  })

  it('is jumped off, over a wall beside it', async () => {
    const level = (top) =>
      hall([floor, block(ROOM, [0, 3], [-0.4, 0]), ladder(top)], { jumpHeight: 0.9 }, 6, 9)
    const { kinds, walkthrough, outcomeOf } = await check(level(6))
    expect([kinds, await outcomeOf(walkthrough)]).toEqual([[], 'won'])
    expect((await check(level(1))).kinds).toEqual(['unwinnable'])
  })
})

it("a jump from a rising lift clears a wall only if it keeps the lift's speed", async () => {
  const lift = box('lift', [2.2, -0.9, 1], [1.6, 2, 1.6], { type: 'lift', stops: [[0, 1.6, 0]], speed: 4 })
  const level = (keepsPlatformSpeed) =>
    levelOf([...wallsRound(ROOM, HALL, [-1, 3.1]), floor, lift, spawnAt(0, 0, 4), goalAt(0, 0, -4.4)], {
      player: { jumpHeight: 0.9, keepsPlatformSpeed },
    })
  expect((await check(level(true), {}, { without: ['roaming'] })).kinds).toContain('leak')
  expect((await check(level(false))).kinds).not.toContain('leak')
})

describe('dials', () => {
  const dial = (n) => box(`dial-${n}`, [n - 1, 1.4, 5.8], [0.4, 0.4, 0.1], { type: 'dial', positions: 8 })
  const at = (n, stop) => ({ type: 'is-at', object: `dial-${n}`, stop })

  it('are solved together as one state', async () => {
    const dials = [0, 1, 2, 3]
    const allOf = dials.map((n) => at(n, 2 * n + 1))
    const wires = dials.map((n) => ({ from: `dial-${n}`, when: 'arrive', allOf, do: [open('gate')] }))
    expect((await won(gated({}, dials.map(dial), { wires }))).explored.states).toBeLessThan(5)
  })

  it('can be turned past a position before it is heard', async () => {
    const wires = [
      { from: 'dial-0', when: 'arrive', stop: 1, do: [{ type: 'hide', object: 'dial-0' }] },
      { from: 'dial-0', when: 'arrive', stop: 2, do: [open('gate')] },
    ]
    const { told, kinds } = await check(gated({}, [dial(0)], { wires }))
    expect([told, kinds]).toEqual([['turn dial-0 2 times', 'reach exit'], ['softlock']])
  })
})
