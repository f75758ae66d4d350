import { expect, it } from 'vitest'
import { quantise, type Controls } from '../../core/play/input.ts'
import { compileScript } from '../../core/play/scripts/compile.ts'
import { bakeLevels } from '../../core/play/testing/games.ts'
import { bake, box, yard } from '../../core/play/testing/levels.ts'
import { BLANK_HUD, hudAfter } from './hud-state.ts'
import { Session } from './session.ts'

const key = box('key', [0, 1.65, -1], [0.2, 0.2, 0.2], { type: 'item', item: 'key' })
const gate = box('gate', [1.5, 1, 0], [0.2, 2, 1], { type: 'door' })
const variables = [{ id: 'sum', value: 0 }]
const steps = (session: Session, controls: Controls, ticks = 1) =>
  session.answer({ type: 'step', inputs: Array(ticks).fill(quantise(controls)) })
const use = (session: Session, object: string) => steps(session, { command: { type: 'use', object } })

it('swaps a script in mid-jump without a change in the state', async () => {
  const session = new Session()
  const script = (by: number) =>
    `on.start(() => { variables.sum += 100 }); on.use('gate', () => { variables.sum += ${by} })`
  await session.answer({
    type: 'load',
    baked: await bake(yard([gate], { variables }), { 'a.ts': script(1) }),
  })
  const { snapshot } = await steps(session, { jump: true }, 5)
  expect(
    (await session.answer({ type: 'swap-scripts', scripts: [compileScript('a.ts', script(7))] })).snapshot,
  ).toEqual(snapshot)
  expect((await use(session, 'gate')).status.variables).toEqual([107])
})

it('swaps the level under the player, keeping by id what has been done', async () => {
  const session = new Session()
  const { status } = await session.answer({ type: 'load', baked: await bake(yard([key, gate])) })
  expect(status.target).toEqual({ object: 'key', prompt: 'Take key' })
  await use(session, 'key')
  await use(session, 'gate')
  const before = await steps(session, { right: -1 }, 60)
  const baked = await bake(
    yard([box('new', [9, 1, 9], [1, 1, 1], { type: 'door' }), gate, key], { variables }),
  )
  const { frames, snapshot } = await session.answer({ type: 'swap-level', baked })
  expect(frames[0]).toMatchObject({ tick: 62, feet: before.frames.at(-1)!.feet, ground: 'static' })
  expect(snapshot.puzzle).toMatchObject({
    flags: [0, 0, 1, 2],
    movers: [{ place: 0 }, { place: 48 }],
    inventory: ['key'],
    variables: [0],
  })
})

it('shows a line until it has been read, and leaves the HUD alone while nothing happens', async () => {
  const session = new Session()
  const baked = await bake(yard([], { wires: [{ when: 'start', do: [{ type: 'say', text: 'Hello' }] }] }))
  const first = hudAfter(BLANK_HUD, await session.answer({ type: 'load', baked }), baked.logic)
  expect(first.subtitles).toMatchObject([{ text: 'Hello' }])
  expect(hudAfter(first, await steps(session, {}, 100), baked.logic)).toBe(first)
  expect(hudAfter(first, await steps(session, {}, 100), baked.logic).subtitles).toEqual([])
})

it('takes down a refusal when the next answer comes, and leaves what was gained', async () => {
  const session = new Session()
  const baked = await bake(yard([]))
  const { frames, status } = await session.answer({ type: 'load', baked })
  const events = [
    { type: 'gained', item: 'key' },
    { type: 'notice', text: 'That is not the code.' },
    { type: 'notice', text: 'That is the code.' },
  ]
  const { notices } = hudAfter(BLANK_HUD, { frames: [{ ...frames[0], events }], status }, baked.logic)
  expect(notices.map(({ text }) => text)).toEqual(['You have: key', 'That is the code.'])
})

it('stops at the goal of one level, and goes on in the next from plain data', async () => {
  const exit = box('exit', [0, 1, -3], [1, 2, 1], { type: 'goal' })
  const { paths, baked } = await bakeLevels({ a: yard([key, exit]), b: yard() })
  const session = new Session()
  await session.answer({ type: 'load', baked: baked[0], campaign: { paths } })
  await use(session, 'key')
  const { frames, status, awaited, progress } = await steps(session, { forward: 1 }, 100)
  expect([frames.length < 50, status.won, awaited]).toEqual([true, false, 1])
  const next = await new Session().answer({
    type: 'load',
    baked: baked[1],
    campaign: { paths },
    saved: progress,
  })
  expect(next.frames).toMatchObject([{ tick: frames.at(-1)!.tick, events: [{ type: 'level', level: 'b' }] }])
  expect(next.status.inventory).toEqual(['key'])
})
