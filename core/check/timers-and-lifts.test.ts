import { describe, expect, it } from 'vitest'
import { seeded } from '../collision/testing/wander.ts'
import type { Wire } from '../level/schema/logic.ts'
import { box } from '../play/testing/levels.ts'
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
  type Span,
} from './testing/sites.ts'
import { close, gated, lever, lifted, open, ROOM, won } from './testing/halls.ts'

describe('a timer', () => {
  const timed = (seconds: number, length: number, once = false) => {
    const wires: Wire[] = [
      { from: 'button', when: once ? 'on' : 'use', do: [open('gate')] },
      { from: 'button', when: once ? 'on' : 'use', delay: seconds, do: [close('gate')] },
    ]
    return gated(
      {},
      [thingAt('button', -2.5, 1.2, length - 1, { type: 'switch', once })],
      { wires },
      { length },
    )
  }

  it('can be beaten to a door that is near', async () => {
    expect((await won(timed(4, 8))).told).toEqual(['turn on button', 'run past gate', 'reach exit'])
  })

  it('makes a level unwinnable if the door is too far', async () => {
    expect((await check(timed(2, 30))).findings).toMatchObject([
      {
        kind: 'unwinnable',
        message: expect.stringMatching(/"gate" shuts after 2\.\d s; the fastest run takes 6\.\d s/),
      },
    ])
  })

  it('is a soft-lock if it can be started only once', async () => {
    expect((await check(timed(4, 8, true))).findings.map(({ message }) => message)).toEqual([
      'Turning on "button" and then waiting leaves "gate" shut for good, and no goal can be reached.',
      'The player can be crushed by "gate", and the game then has to put them back.',
    ])
  })

  it('is waited for', async () => {
    const { told } = await won(
      gated({}, [lever], { wires: [{ from: 'lever', when: 'on', delay: 20, do: [open('gate')] }] }),
    )
    expect(told).toEqual(['turn on lever', 'wait', 'reach exit'])
  })

  it('that repeats for ever does not keep the search from ending', async () => {
    const script =
      "on.start(() => game.startTimer('tick', 3)); on.timer('tick', () => { game.toggle('gate'); game.startTimer('tick', 3) })"
    await won(gated({}, []), { 'clock.ts': script })
  })
})

describe('a lift', () => {
  const button = thingAt('call', -2.8, 1.2, 4, { type: 'switch' })
  const call: Wire[] = [{ from: 'call', when: 'use', do: [{ type: 'move', object: 'lift', stop: 0 }] }]

  it('is ridden', async () => {
    expect((await won(lifted({}, [button], { wires: call }))).told).toEqual(['start lift', 'reach exit'])
  })

  it('that can be sent away for good is a soft-lock', async () => {
    const level = lifted({ stops: [[0, 4.5, 0]] })
    expect((await check(level)).findings.map(({ message }) => message)).toEqual([
      'Starting "lift" leaves the player where no goal can be reached.',
      'Dropping down leaves the player where no goal can be reached.',
      'The player can be crushed by "lift", and the game then has to put them back.',
    ])
  })

  it('that always moves is waited for', async () => {
    expect((await won(lifted({ moves: 'always', pause: 1.5 }))).told).toEqual(['ride lift', 'reach exit'])
  })

  it('can be a ferry over a hazard', async () => {
    const hall: Span = [-9, 9]
    const ferry = box('ferry', [0, -0.1, 4], [2, 0.2, 2], {
      type: 'lift',
      stops: [[0, 0, -8]],
      moves: 'always',
    })
    const lava = block(ROOM, [-3, -2], hall, { type: 'hazard' }, 'lava')
    const objects = [
      ...wallsRound(ROOM, hall),
      ...floorRound(ROOM, hall, ROOM, [-5, 5]),
      ferry,
      lava,
      spawnAt(2, 0, 8),
      goalAt(0, 0, -8),
    ]
    await won(displaced(levelOf(objects, { player: { jumpHeight: 0.9 } }), seeded(1)).level)
  })
})

describe('lifts that always move', () => {
  /** Ferries in a row over lava. With a `landing` of 0, each must be met by the next. */
  function ferries(count: number, landing: number) {
    const pitch = 10 + landing
    const hall: Span = [-count * pitch + landing - 3, 3]
    const crossings = Array.from({ length: count }, (_, n) => {
      const bank = -n * pitch
      const [start, travel] = landing === 0 && n % 2 ? [bank - 9, 8] : [bank - 1, -8]
      const role = { type: 'lift', stops: [[0, 0, travel]], moves: 'always', pause: 1.5 } as const
      const ashore = landing > 0 && n < count - 1 ? [block(ROOM, [-0.3, 0], [bank - pitch, bank - 10])] : []
      return [box(`ferry-${n}`, [0, -0.1, start], [2, 0.2, 2], role), ...ashore]
    })
    return levelOf([
      ...wallsRound(ROOM, hall),
      block(ROOM, [-0.3, 0], [0, 3]),
      block(ROOM, [-0.3, 0], [hall[0], hall[0] + 3]),
      block(ROOM, [-3, -2], hall, { type: 'hazard' }, 'lava'),
      ...crossings.flat(),
      spawnAt(2, 0, 2),
      goalAt(0, 0, hall[0] + 1),
    ])
  }

  it('add to the search one by one, and do not double it', async () => {
    const { explored, told } = await won(ferries(4, 6))
    expect(explored.states).toBe(5)
    expect(told).toEqual([...Array.from({ length: 4 }, (_, n) => `ride ferry-${n}`), 'reach exit'])
  })

  it('are changed between where they meet', async () => {
    await won(ferries(3, 0))
  })
})
