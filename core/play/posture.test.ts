import { expect, it } from 'vitest'
import { parseReplay } from './parse-replay.ts'
import { runReplay } from './replay.ts'
import { box, play, yard } from './testing/levels.ts'

const player = { crouchHeight: 1, sprintSpeed: 7 }

it.each([
  [player, {}, 4],
  [player, { sprint: true }, 7],
  [player, { crouch: true }, 2],
  [player, { crouch: true, sprint: true }, 2],
  [player, { crouch: true, sprint: true, jump: true }, 7],
  [{}, { sprint: true }, 4],
  [{}, { crouch: true }, 4],
])('a player %j who holds %j goes at %i m/s', async (player, held, speed) => {
  const { hold, game } = await play(yard([], { player }))
  hold({ forward: 1, ...held }, 10)
  expect(game.walker.velocity.z).toBeCloseTo(-speed)
})

it('a crouching player passes under a hazard, with a lower eye, and the replay does the same', async () => {
  const beam = box('beam', [0, 1.4, -2], [4, 0.2, 0.2], { type: 'hazard' })
  const line = box('line', [0, 1, -3], [4, 2, 0.1], { type: 'trigger' })
  const script =
    "on.enter('line', () => game.say(`${game.isCrouching()} ${game.player().eye[1].toFixed(3)}`))"
  const { hold, seen, game, baked, recorder } = await play(yard([beam, line], { player }), { 'a.ts': script })
  hold({ forward: 1, crouch: true }, 120)
  expect([seen('moved'), seen('say')]).toMatchObject([[], [{ text: 'true 0.855' }]])
  hold({ forward: -1, sprint: true }, 20)
  expect(seen('moved')).toMatchObject([{ cause: 'hazard' }])
  const replay = parseReplay(JSON.stringify(recorder.replay()), 'a.json')
  expect(replay.inputs.map((run) => run[5])).toEqual([2, 4])
  expect((await runReplay(baked, replay)).hash).toBe(game.hash())
})
