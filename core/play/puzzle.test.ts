import { describe, expect, it } from 'vitest'
import type { Triple } from '../geometry/vec3.ts'
import type { Wire } from '../level/schema/logic.ts'
import { roleSchema, type Role } from '../level/schema/roles.ts'
import { isCycling, passTick, passTicks } from './clock.ts'
import { commandsAnywhere, commandsOn, obey } from './commands.ts'
import { initialState } from './initial-state.ts'
import { IDLE } from './input.ts'
import { copyState } from './puzzle-state.ts'
import { Puzzle } from './puzzle.ts'
import { Stage } from './stage.ts'
import { loadState, storeState } from './stored-state.ts'
import { bake, box, play, yard } from './testing/levels.ts'
import { wayToGo } from './tracks.ts'
import { placementsOf } from './view.ts'

const SMALL: Triple = [0.2, 0.2, 0.2]
/** Within reach of the spawn, and clear of each other. */
const near = (id: string, place: number, role: Role) =>
  box(id, [Math.cos(place), 1.5, Math.sin(place)], SMALL, role)
const gate = box('gate', [0, 1, -9], [2, 2, 0.2], { type: 'door', byHand: false })
const lever = near('lever', 0, { type: 'switch' })
const block = near('block', 1, { type: 'item', item: 'block' })
const follows = (from: string): Wire[] => [
  { from, when: 'on', do: [{ type: 'open', object: 'gate' }] },
  { from, when: 'off', do: [{ type: 'close', object: 'gate' }] },
]

describe('roles', () => {
  it('holds a plate down by the player or by an item, even one flush with the floor', async () => {
    const plate = box('plate', [3, -0.049, 0], [1, 0.1, 1], { type: 'plate', takes: 'block' })
    const { walkTo, use, isOn, game } = await play(yard([plate, block, gate], { wires: follows('plate') }))
    use('block')
    const states = [isOn('gate')]
    for (const act of [() => walkTo(3, 0), () => walkTo(2, 0), () => use('plate')])
      states.push((act(), isOn('gate')))
    const drawn = placementsOf(game.logic, game.state)[game.puzzle.find('block')!.number]
    expect(drawn.shown).toBe(true)
    expect(drawn.motion.origin.x).toBeCloseTo(3 - Math.cos(1))
    for (const act of [() => (walkTo(3, 0), walkTo(2, 0)), () => use('plate')])
      states.push((act(), isOn('gate')))
    expect(states).toEqual([false, true, false, true, true, false])
    expect(game.state.inventory).toEqual(['block'])
  })

  it.each([true, false])('fills a socket, which gives back: %s', async (givesBack) => {
    const { use, isOn, game, seen } = await play(
      yard([near('socket', 0, { type: 'socket', takes: 'block', givesBack }), block]),
    )
    use('socket')
    expect(seen('notice')).toHaveLength(1)
    use('block')
    use('socket', 'block')
    expect([isOn('socket'), game.state.inventory]).toEqual([true, []])
    use('socket')
    expect([isOn('socket'), game.state.inventory]).toEqual(givesBack ? [false, ['block']] : [true, []])
  })

  it('solves a code lock with the code alone, and offers the code to a search once its clue is read', async () => {
    const lock = near('lock', 0, { type: 'code-lock', code: 'Open Up', clue: 'clue' })
    const { order, use, isOn, game } = await play(yard([lock, near('clue', 1, { type: 'note' })]))
    const offered = () => commandsOn(game.puzzle, game.puzzle.find('lock')!).map(({ type }) => type)
    expect(offered()).toEqual(['use'])
    use('clue')
    expect(offered()).toEqual(['use', 'enter-code'])
    order({ type: 'enter-code', object: 'lock', code: 'open' })
    expect(isOn('lock')).toBe(false)
    order({ type: 'enter-code', object: 'lock', code: ' open up ' })
    expect(isOn('lock')).toBe(true)
  })

  it('asks for a key only once of a door that closes, and leaves a switch as it is after its one use', async () => {
    const door = near('door', 2, { type: 'door', needs: 'block', consumes: true, closes: true, duration: 60 })
    const { use, isOn } = await play(yard([door, block, near('button', 0, { type: 'switch', once: true })]))
    use('block')
    const turns = (id: string) => [0, 1, 2].map(() => (use(id), isOn(id)))
    expect([turns('door'), turns('button')]).toEqual([
      [true, false, true],
      [true, true, true],
    ])
  })

  it('fires a trigger once if told to, and tells a story once', async () => {
    const objects = [
      box('once', [3, 1, 0], [1, 2, 1], { type: 'trigger', once: true }),
      box('tale', [3, 1, 0], [1, 2, 1], { type: 'story', text: 'Long ago' }),
    ]
    const wires = (['enter', 'leave'] as const).map((when): Wire => ({
      from: 'once',
      when,
      do: [{ type: 'say', text: when }],
    }))
    const { walkTo, seen } = await play(yard(objects, { wires }))
    for (const x of [3, 0, 3, 0]) walkTo(x, 0)
    expect(seen('say').map(({ text }) => text)).toEqual(['enter', 'Long ago', 'leave'])
  })

  it('carries a switch and a volume that stand on a lift', async () => {
    const objects = [
      box('lift', [3, 0.1, 0], [2, 0.2, 2], {
        type: 'lift',
        stops: [[0, 4, 0]],
        moves: 'when-told',
        speed: 4,
      }),
      box('lever', [0.8, 1.2, 0], SMALL, { type: 'switch' }, { parent: 'lift' }),
      box('exit', [0, 1, 0.9], [0.5, 1, 0.2], { type: 'goal' }, { parent: 'lift' }),
    ]
    const wires: Wire[] = [
      { from: 'lever', when: 'on', do: [{ type: 'move', object: 'lift' }] },
      { from: 'lift', when: 'arrive', stop: 0, do: [{ type: 'say', text: 'down' }] },
    ]
    const { walkTo, use, wait, isOn, game, seen } = await play(yard(objects, { wires }))
    walkTo(3, 0)
    use('lever')
    wait(1.2)
    expect(game.walker.position.y).toBeCloseTo(4.2, 1)
    use('lever')
    walkTo(3, 0.8, 20)
    expect([isOn('lever'), game.state.won, seen('say')]).toEqual([false, true, []])
  })

  it('puts out a lamp but leaves its shape, and turns a hazard off by hiding it', async () => {
    const objects = [
      lever,
      box('lamp', [5, 1, 5], SMALL, undefined, { light: {} }),
      box('fire', [3, 1, 3], [1, 2, 1], { type: 'hazard' }),
    ]
    const wires: Wire[] = [
      { from: 'lever', when: 'on', do: ['lamp', 'fire'].map((object) => ({ type: 'close', object })) },
    ]
    const { use, walkTo, seen, game } = await play(yard(objects, { wires }))
    use('lever')
    walkTo(3, 3)
    expect(seen('moved')).toEqual([])
    expect(placementsOf(game.logic, game.state)[game.puzzle.find('lamp')!.number]).toMatchObject({
      shown: true,
      lit: false,
    })
  })
})

describe('wires', () => {
  it('tests all-of and any-of before the delay', async () => {
    const wire: Wire = {
      from: 'lever',
      when: 'use',
      delay: 1,
      allOf: [{ type: 'has', item: 'block' }],
      anyOf: [
        { type: 'variable', variable: 'pulls', is: 'above', value: 2 },
        { type: 'is-on', object: 'gate' },
      ],
      do: [{ type: 'open', object: 'gate' }],
    }
    const count: Wire = { from: 'lever', when: 'use', do: [{ type: 'add', variable: 'pulls' }] }
    const { use, wait, isOn, game, order } = await play(
      yard([lever, block, gate], { wires: [count, wire], variables: [{ id: 'pulls', value: 0 }] }),
    )
    for (const id of ['lever', 'block', 'lever']) use(id)
    expect(game.state.timers).toEqual([])
    use('lever')
    order({ type: 'set-item', item: 'block', count: 0 })
    wait(57 / 60)
    expect(isOn('gate')).toBe(false)
    wait(1 / 60)
    expect(isOn('gate')).toBe(true)
  })

  it('tells the use of an item from a bare use', async () => {
    const wires: Wire[] = [{ from: 'lever', when: 'use', with: 'block', do: [{ type: 'say', text: 'Bang' }] }]
    const { use, seen, isOn } = await play(yard([lever, block], { wires }))
    use('lever', 'block')
    use('block')
    use('lever', 'block')
    expect([seen('say').length, isOn('lever')]).toEqual([1, false])
    use('lever')
    expect([seen('say').length, isOn('lever')]).toEqual([1, true])
  })

  it('ends a feedback loop with an error that names it', async () => {
    const back: Wire[] = (['on', 'off'] as const).map((when) => ({
      from: 'gate',
      when,
      do: [{ type: 'toggle', object: 'lever' }],
    }))
    const { use, seen } = await play(yard([lever, gate], { wires: [...follows('lever'), ...back] }))
    use('lever')
    expect(seen('error')).toMatchObject([{ message: expect.stringContaining('"gate", "lever"') }])
  })

  it('ends delays that multiply', async () => {
    const echo: Wire[] = (['on', 'off', 'on', 'off'] as const).map((when) => ({
      from: 'lever',
      when,
      delay: 0.02,
      do: [{ type: 'toggle', object: 'lever' }],
    }))
    const { use, wait, seen, game } = await play(yard([lever], { wires: echo }))
    use('lever')
    wait(1)
    expect(seen('error')[0].message).toContain('waiting at once')
    expect(game.state.timers.length).toBeLessThanOrEqual(1000)
  })

  it('gives each instance its own lever and door', async () => {
    const objects = [
      { id: 'cell', position: [9, 0, 9] as Triple },
      { ...lever, parent: 'cell' },
      { ...gate, parent: 'cell' },
      { id: 'copy', instanceOf: 'cell' },
    ]
    const { use, isOn } = await play(yard(objects, { wires: follows('lever') }))
    use('copy/lever')
    expect([isOn('copy/gate'), isOn('gate')]).toEqual([true, false])
  })

  it('stops time for a dialogue, and takes only the choices that it offers', async () => {
    const choices = [
      { text: 'Pay', allOf: [{ type: 'has' as const, item: 'block' }] },
      { text: 'Beg', do: [{ type: 'dialogue' as const, dialogue: 'no' }] },
    ]
    const { hold, order, game } = await play(
      yard([], {
        dialogues: [{ id: 'toll', choices }, { id: 'no' }],
        wires: [{ when: 'start', do: [{ type: 'dialogue', dialogue: 'toll' }] }],
      }),
    )
    hold({ forward: 1 }, 30)
    expect(game.walker.position.z).toBe(0)
    expect(commandsAnywhere(game.puzzle)).toEqual([{ type: 'choose', choice: 1 }])
    expect([0, 1, 0].map((choice) => (order({ type: 'choose', choice }), game.state.dialogue))).toEqual([
      0, 1, -1,
    ])
  })
})

describe('a puzzle with no body', () => {
  const objects = [
    lever,
    gate,
    near('note', 1, { type: 'note' }),
    box('ferry', [9, 0, 9], [1, 0.2, 1], {
      type: 'lift',
      moves: 'always',
      stops: [
        [1, 0, 0],
        [1, 0, 1],
      ],
      pause: 0.3,
    }),
    box('lift', [-9, 0, 9], [1, 0.2, 1], {
      type: 'lift',
      stops: [
        [0, 2, 0],
        [0, 5, 0],
      ],
    }),
  ]
  const wires: Wire[] = [
    { from: 'lever', when: 'on', delay: 1.3, do: [{ type: 'move', object: 'lift', stop: 2 }] },
    { from: 'lift', when: 'arrive', delay: 2, do: [{ type: 'open', object: 'gate' }] },
  ]

  it('passes many ticks at once exactly as one at a time', async () => {
    const puzzle = new Puzzle(new Stage(await bake(yard(objects, { wires }))))
    const tracks = [...puzzle.logic.tracks.keys()]
    obey(puzzle, { type: 'use', object: 'lever' })
    const pulled = copyState(puzzle.state)
    let ticks = 0
    while (!puzzle.isOn(puzzle.find('gate')!)) {
      const dues = tracks.map((track) => {
        const mover = puzzle.state.movers[track]
        const way = Math.abs(wayToGo(puzzle.logic.tracks[track], mover))
        return way || (isCycling(puzzle, track) ? Math.max(1, mover.wait) : Infinity)
      })
      const leap = Math.min(...dues, ...puzzle.state.timers.map((timer) => timer.ticks))
      passTicks(puzzle, leap, tracks)
      ticks += leap
    }
    const leapt = puzzle.state
    expect(ticks).toBe(78 + 200 + 120)
    puzzle.state = pulled
    for (let tick = 0; tick < ticks; tick++) passTick(puzzle)
    expect(puzzle.state).toEqual(leapt)
  })

  it('stores every field of every role, and loads it again', async () => {
    const roles = roleSchema.options.map(({ shape }) => ({
      type: shape.type.value,
      code: '1',
      item: 'a',
      takes: 'a',
      to: 'a',
    }))
    const { logic } = await bake(yard(roles.map((role, at) => near(role.type, at, role)).slice(1)))
    for (const { number } of logic.things) {
      for (const field of Object.keys(initialState(logic).things[number])) {
        const state = initialState(logic)
        state.things[number][field] = !state.things[number][field]
        expect(loadState(logic, storeState(state))).toEqual(state)
      }
    }
  })
})

describe('what the player sees', () => {
  it('leans a switch while it is on, whichever way it started', async () => {
    const { game, use } = await play(yard([near('lever', 0, { type: 'switch', on: true })]))
    const leans = () =>
      placementsOf(game.logic, game.state)[game.puzzle.find('lever').number].motion.y.y < 0.9
    expect(leans()).toBe(true)
    use('lever')
    expect(leans()).toBe(false)
  })

  it('answers the right code too', async () => {
    const puzzle = new Puzzle(
      new Stage(await bake(yard([near('lock', 0, { type: 'code-lock', code: '12' })]))),
    )
    for (const code of ['21', '12']) obey(puzzle, { type: 'enter-code', object: 'lock', code })
    const notices = puzzle.events.flatMap((event) => (event.type === 'notice' ? event.text : []))
    expect(notices).toEqual(['That is not the code.', 'That is the code.'])
  })

  it.each([
    [true, 'slide-up'],
    [true, 'hinge-left'],
    [undefined, 'slide-up'],
  ])('with reopens %s, a %s door that closes on the player opens again or not', async (reopens, motion) => {
    const door = box('door', [0, 1.1, 0], [2, 2.2, 0.2], { type: 'door', open: true, reopens, motion })
    const wires = [{ when: 'start', delay: 0.5, do: [{ type: 'close', object: 'door' }] }]
    const { game, isOn } = await play(yard([door], { wires }))
    for (let tick = 0; tick < 200; tick++) game.step(IDLE)
    expect(isOn('door')).toBe(reopens === true)
  })
})
