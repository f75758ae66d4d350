import { expect, it } from 'vitest'
import { madeOn, runReplay } from './replay.ts'
import { box, play, yard } from './testing/levels.ts'

const thing = (role) => box('a', [5, 1, 0], [1, 2, 1], role)
const LIFT = thing({ type: 'lift' })
const IS_AT = [{ type: 'is-at', object: 'a', stop: 0 }]

it.each([
  ['a plain door', 1, yard([thing({ type: 'door', reopens: false })])],
  [
    'a script of release 0.1.0',
    1,
    yard([LIFT]),
    "const stopOf = 1; on.start(() => game.sendLift('a', stopOf))",
  ],
  ['a door that reopens', 2, yard([thing({ type: 'door', reopens: true })])],
  ['the new settings turned off', 1, yard([], { player: { crouchHeight: 0, sprintSpeed: 0 } })],
  ['crouching', 2, yard([], { player: { crouchHeight: 1 } })],
  ['sprinting', 2, yard([], { player: { sprintSpeed: 6 } })],
  ['platform speed', 2, yard([], { player: { keepsPlatformSpeed: true } })],
  ['a ladder', 2, yard([thing({ type: 'ladder' })])],
  ['a crate', 2, yard([thing({ type: 'crate' })])],
  ['a dial', 2, yard([thing({ type: 'dial' })])],
  ['is-at in a wire', 2, yard([LIFT], { wires: [{ when: 'start', anyOf: IS_AT }] })],
  ['is-at in a choice', 2, yard([LIFT], { dialogues: [{ id: 'd', choices: [{ text: '', allOf: IS_AT }] }] })],
  ['game.stopOf', 2, yard([LIFT]), "on.start(() => { game.stopOf('a') })"],
])('a level with %s is on simulation %i', async (_, version, level, script?) => {
  const { baked, recorder } = await play(level, script && { 'a.ts': script })
  const replay = madeOn(baked.logic, recorder.replay())
  expect(replay.simulation).toBe(version)
  const outdated = async (simulation) => (await runReplay(baked, { ...replay, simulation })).outdated
  expect(await Promise.all([1, 2, 3].map(outdated))).toEqual([version > 1, false, true])
})
