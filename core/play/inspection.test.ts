import { expect, it } from 'vitest'
import { inspect } from './inspection.ts'
import { box, play, yard } from './testing/levels.ts'

it('foretells when a wall will be met, past a step, and then reports the contacts', async () => {
  const { game, hold } = await play(
    yard([box('wall', [0, 2, -5], [8, 4, 0.4]), box('sill', [0, 0.05, -2], [8, 0.1, 0.4])]),
  )
  hold({ forward: 1 })
  expect(inspect(game).impact).toMatchObject({
    object: 'wall',
    seconds: expect.closeTo(4.5 / 4 - 1 / 60, 2),
    normal: [0, 0, 1],
  })
  hold({ forward: 1 }, 80)
  const { contacts, slope, impact } = inspect(game)
  expect(new Set(contacts.map(({ kind, face, object }) => `${kind} ${face} ${object}`))).toEqual(
    new Set(['floor floor floor', 'wall wall wall']),
  )
  expect([slope, impact]).toEqual([0, undefined])
})

it('foretells the tick and the place of a landing', async () => {
  const { game, hold } = await play(yard())
  hold({ forward: 1, jump: true })
  const { point, seconds } = inspect(game).impact!
  let ticks = 0
  for (; !game.walker.grounded; ticks++) hold({ forward: 1 })
  expect(Math.abs(ticks - seconds * 60)).toBeLessThan(1.5)
  expect(Math.abs(point[2] - game.walker.position.z)).toBeLessThan(0.1)
})

it('reads the slope of a ramp, and does not take it for an impact', async () => {
  const { game, hold } = await play(
    yard([{ id: 'ramp', position: [0, 5, -11], shape: { type: 'ramp', size: [4, 10, 20] } }]),
  )
  hold({ forward: 1 }, 60)
  expect(inspect(game)).toMatchObject({ slope: expect.closeTo(26.57, 1), impact: undefined })
})
