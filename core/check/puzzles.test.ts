import { describe, expect, it } from 'vitest'
import { seeded } from '../collision/testing/wander.ts'
import type { Wire } from '../level/schema/logic.ts'
import { box } from '../play/testing/levels.ts'
import { compareOn } from './testing/exhaustive.ts'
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

// bench/puzzle.soak.ts runs many more.
describe('random puzzles', () => {
  it.each(Array.from({ length: 12 }, (_, seed) => seed))(
    'get the verdict of an exhaustive search: seed %i',
    async (seed) => {
      // Every other one is treated as too large to try in every order.
      expect((await compareOn(seed, seed % 2 ? { plainUpTo: 0 } : {})).difference).toBeUndefined()
    },
  )
})

describe('a soft-lock', () => {
  it('is told with the shortest way into it', async () => {
    const closet = box('closet', [2.9, 1.25, 3], [0.1, 2.5, 1], {
      type: 'door',
      needs: 'brass-key',
      consumes: true,
    })
    const things = [
      thingAt('coin', -2, 1, 5, { type: 'item', item: 'coin' }),
      thingAt('key', -2, 1, 3, { type: 'item', item: 'brass-key' }),
    ]
    const { findings, outcomeOf, told } = await check(
      gated({ byHand: true, needs: 'brass-key', consumes: true }, [closet, ...things]),
    )
    expect(findings).toMatchObject([
      {
        kind: 'softlock',
        message: 'Opening "closet" uses up the brass key, and "gate" needs it too.',
        objects: ['closet', 'gate'],
      },
    ])
    expect(await outcomeOf(findings[0].replay)).toBe('ended')
    expect(told).toEqual(['take brass key', 'open gate with brass key', 'reach exit'])
  })

  it('is found among many items that do not matter, without trying their orders', async () => {
    const junk = Array.from({ length: 18 }, (_, n) =>
      thingAt(`junk-${n}`, -2 + n * 0.2, 2, 5, { type: 'item', item: `junk-${n}` }),
    )
    const ledge = block(ROOM, [0, 1], [4, 9])
    const level = gated(
      { byHand: true, needs: 'key' },
      [ledge, ...junk, thingAt('key', 0, 2, 8.5, { type: 'item', item: 'key' })],
      {},
      { length: 9 },
    )
    const { findings, explored } = await check({
      ...level,
      objects: level.objects.map((one) => (one.id === 'start' ? spawnAt(2, 1, 6) : one)),
    })
    expect(findings.map(({ message }) => message)).toEqual([
      'Dropping down leaves the key out of reach, and "gate" needs it.',
    ])
    expect(explored.states).toBeLessThan(2000)
  })

  it('can be a wrong answer in a dialogue', async () => {
    const choices = [{ text: 'Please', do: [open('gate')] }, { text: 'Never' }]
    const guard = box('guard', [0, 1, 2], [6, 2, 0.5], { type: 'trigger', once: true })
    const wires: Wire[] = [{ from: 'guard', when: 'enter', do: [{ type: 'dialogue', dialogue: 'plea' }] }]
    const { findings, told } = await check(
      gated({}, [guard], { wires, dialogues: [{ id: 'plea', choices }] }),
    )
    expect(findings.map(({ message }) => message)).toEqual([
      'Answering "Never" leaves "gate" shut for good, and no goal can be reached.',
    ])
    expect(told).toEqual(['enter guard', 'answer "Please"', 'reach exit'])
  })
})

describe('the search', () => {
  it('leaves a block on a plate that the player cannot hold down alone', async () => {
    const plate = box('plate', [-2, 0.025, 5], [1, 0.05, 1], { type: 'plate', takes: 'block' })
    const wires: Wire[] = [
      { from: 'plate', when: 'on', do: [open('gate')] },
      { from: 'plate', when: 'off', do: [close('gate')] },
    ]
    const { told } = await won(
      gated({}, [plate, thingAt('block', 2, 0.5, 2, { type: 'item', item: 'block' })], { wires }),
    )
    expect(told).toEqual(['take block', 'put block on plate', 'reach exit'])
    expect((await check(gated({}, [plate], { wires }))).kinds).toEqual(['unwinnable'])
  })

  it('walks out of a trigger and in again, as often as a counter needs', async () => {
    const laps = { type: 'variable', variable: 'laps', value: 3 } as const
    const wires: Wire[] = [
      {
        from: 'lap',
        when: 'enter',
        allOf: [{ ...laps, is: 'below' }],
        do: [{ type: 'add', variable: 'laps' }],
      },
      { from: 'lever', when: 'use', allOf: [laps], do: [open('gate')] },
    ]
    const lap = box('lap', [2, 1, 5], [1.5, 2, 1.5], { type: 'trigger' })
    const { told } = await won(gated({}, [lap, lever], { variables: [{ id: 'laps', value: 0 }], wires }))
    expect(told).not.toContain('play as recorded')
  })

  it('goes through a teleporter', async () => {
    const portal = box('portal', [-2, 1, 2], [1, 2, 1], { type: 'teleporter', to: 'yonder' })
    expect((await won(gated({}, [portal, { id: 'yonder', position: [2, 0, -2] }]))).told).toEqual([
      'enter portal',
      'reach exit',
    ])
  })

  it('jumps for a key on a high shelf', async () => {
    const level = (jumpHeight: number) =>
      gated({ byHand: true, needs: 'key' }, [thingAt('key', 0, 4.3, 4, { type: 'item', item: 'key' })], {
        player: { jumpHeight },
      })
    await won(level(0.9))
    expect((await check(level(0))).kinds).toEqual(['unwinnable', 'unreachable'])
  })

  it('finds a leak that only a trapdoor opens', async () => {
    const hatch = box('hatch', [0, -0.1, 0], [2, 0.2, 2], { type: 'prop' })
    const hall: Span = [-5, 5]
    const objects = [
      ...wallsRound(ROOM, hall),
      ...floorRound(ROOM, hall, [-1, 1], [-1, 1]),
      hatch,
      lever,
      spawnAt(2, 0, 4),
      goalAt(0, 0, -4),
    ]
    const { findings, outcomeOf } = await check(
      levelOf(objects, { wires: [{ from: 'lever', when: 'on', do: [{ type: 'hide', object: 'hatch' }] }] }),
    )
    expect(findings).toMatchObject([
      { kind: 'leak', steps: [{ text: 'turn on lever' }, { text: 'walk off the edge' }] },
    ])
    expect(await outcomeOf(findings[0].replay)).toBe('fell')
  })

  it('warns of a lock that can be jumped round', async () => {
    const level = (jumpHeight: number) =>
      gated(
        { byHand: true, needs: 'key' },
        [thingAt('key', 0, 1, 4, { type: 'item', item: 'key' })],
        { player: { jumpHeight } },
        { wall: 0.8 },
      )
    expect((await won(level(0.9))).findings).toMatchObject([
      { kind: 'bypass', objects: ['gate'], replay: expect.anything() },
    ])
    expect((await won(level(0))).findings).toEqual([])
  })

  it('does not, if the door only stands proud of its wall', async () => {
    const level = gated({ byHand: true, needs: 'key' }, [
      thingAt('key', 0, 1, 4, { type: 'item', item: 'key' }),
    ])
    const moved = {
      gate: { position: [0, 1.25, 0.5], shape: { type: 'box', size: [1.4, 2.5, 0.8] } },
      start: { position: [1.5, 0, 0.5] },
    }
    const objects = level.objects.map((one) => ({ ...one, ...moved[one.id] }))
    expect((await won({ ...level, objects })).kinds).not.toContain('bypass')
  })

  it('counts with a script, and ends although the count never does', async () => {
    const script =
      "on.use('lever', () => { variables.pulls += 1; if (variables.pulls >= 3) game.open('gate') })"
    const { told } = await won(gated({}, [lever], { variables: [{ id: 'pulls', value: 0 }] }), {
      'count.ts': script,
    })
    expect(told).toHaveLength(4)
  })

  it.each([
    ['throws', "on.use('lever', () => { throw new Error('Oops') })", true],
    ['never ends', "on.use('lever', () => { for (;;) {} })", true],
    ['does not compile', 'on.use(', false],
  ])('reports a script that %s', async (_, script, replays) => {
    const { findings, verdict } = await check(gated({ open: true }, [lever]), { 'bad.ts': script })
    expect(verdict).toBe('fail')
    expect(findings).toMatchObject([{ kind: 'script-error', source: { file: 'bad.ts' } }])
    expect(findings[0].replay !== null).toBe(replays)
  })

  it.each([0, 0.9])('wins a level that uses everything, with a jump of %d m', async (jumpHeight) => {
    const objects = [
      thingAt('diary', -2.8, 1, 5.5, { type: 'note', text: '1642' }),
      thingAt('keypad', 2.8, 1.4, 3, { type: 'code-lock', code: '1642', clue: 'diary' }),
      thingAt('call', -2.8, 1.2, 4, { type: 'switch' }),
      { ...thingAt('wick', 2.5, 1, 5.5, { type: 'item', item: 'wick' }), absent: true },
      thingAt('wax', -2.5, 4, -1, { type: 'item', item: 'wax' }),
      box('sconce', [2.8, 4.2, -1], [0.3, 0.3, 0.3], { type: 'socket', takes: 'candle' }),
      box('whisper', [0, 4, -1], [6, 2, 0.5], { type: 'story', text: 'Up here.' }),
      box('landing', [0, 3.5, -1.3], [6, 1, 1], { type: 'safe' }),
      box('mat', [-1.5, 3.02, -1.5], [0.8, 0.04, 0.8], { type: 'plate' }),
      box('bars', [0, 5, -2.5], [6, 4, 0.1], { type: 'door', byHand: false, motion: 'slide-down' }),
    ]
    const wires: Wire[] = [
      { from: 'call', when: 'use', do: [{ type: 'move', object: 'lift', stop: 0 }] },
      {
        from: 'keypad',
        when: 'on',
        delay: 1,
        do: [
          { type: 'show', object: 'wick' },
          { type: 'say', text: 'Click.' },
        ],
      },
      { when: 'start', do: [{ type: 'move', object: 'lift', stop: 1 }] },
    ]
    const script =
      "on.enter('mat', () => { if (game.isOn('sconce')) game.startTimer('creak', 2) }); on.timer('creak', () => game.open('bars'))"
    const level = lifted({}, objects, {
      wires,
      recipes: [{ combine: 'wick', with: 'wax', makes: 'candle' }],
      player: { jumpHeight },
    })
    const { told, unlocks } = await won(displaced(level, seeded(7)).level, { 'moment.ts': script })
    expect(told).toEqual(
      expect.arrayContaining([
        'read diary',
        'enter 1642 at keypad',
        'start lift',
        'combine wick with wax',
        'put candle in sconce',
        'step on mat',
      ]),
    )
    expect(unlocks.edges).toContainEqual({ from: 'object:bars', to: 'object:exit', label: 'leads to' })
    expect(unlocks.edges).toContainEqual({ from: 'item:wax', to: 'item:candle', label: 'makes' })
  })
})
