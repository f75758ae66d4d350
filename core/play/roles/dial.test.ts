import { describe, expect, it } from 'vitest'
import { transformVector } from '../../geometry/transform.ts'
import { vec3 } from '../../geometry/vec3.ts'
import { statusOf } from '../status.ts'
import { box, play, yard } from '../testing/levels.ts'
import { placementsOf } from '../view.ts'

const dial = (id: string, x: number, fields = {}, size = [0.4, 0.4, 0.1]) =>
  box(id, [x, 1.6, -1], size, { type: 'dial', ...fields })
const gate = box('gate', [5, 1, 0], [1, 2, 0.2], { type: 'door', byHand: false })
const isAt = (object: string, stop: number) => ({ type: 'is-at', object, stop })

describe('a dial', () => {
  it('turns to each position and round again, and tells of each', async () => {
    const script = "on.arrive('a', (stop) => game.say(`${stop} ${game.stopOf('a')}`))"
    const { use, wait, seen } = await play(yard([dial('a', 0, { positions: 3, start: 1 })]), {
      'a.ts': script,
    })
    for (let turn = 0; turn < 4; turn++) {
      use('a')
      wait(0.3)
    }
    expect(seen('say').map(({ text }) => text)).toEqual(['2 2', '0 0', '1 1', '2 2'])
  })

  it('loses no use that comes while it turns', async () => {
    const { use, wait, game } = await play(yard([dial('a', 0, { positions: 6, symbols: [...'ABCDEF'] })]))
    for (let turn = 0; turn < 4; turn++) use('a')
    wait(1)
    expect(statusOf(game).target).toEqual({ object: 'a', prompt: 'Turn from E' })
  })

  it('opens a gate only with every dial at rest at its position', async () => {
    const allOf = [isAt('a', 1), isAt('b', 2)]
    const wires = ['a', 'b'].map((from) => ({
      from,
      when: 'arrive',
      allOf,
      do: [{ type: 'open', object: 'gate' }],
    }))
    const { use, wait, hold, isOn } = await play(yard([dial('a', 0), dial('b', 0.5), gate], { wires }))
    use('b')
    wait(0.3)
    use('a')
    hold({}, 5)
    use('b')
    hold({}, 7)
    expect(isOn('gate')).toBe(false)
    wait(0.3)
    expect(isOn('gate')).toBe(true)
  })

  it.each([
    [[0.4, 0.4, 0.1], vec3(0, 1, 0), vec3(1, 0, 0)],
    [[0.4, 0.1, 0.4], vec3(0, 0, -1), vec3(1, 0, 0)],
  ])('of size %j is seen to turn clockwise about its thinnest side', async (size, from, to) => {
    const { use, wait, game } = await play(yard([dial('a', 0, {}, size)]))
    use('a')
    wait(0.3)
    const { motion } = placementsOf(game.logic, game.state)[game.puzzle.find('a').number]
    expect(transformVector(motion, from)).toEqual({
      x: expect.closeTo(to.x),
      y: expect.closeTo(to.y),
      z: expect.closeTo(to.z),
    })
  })
})

it('is-at holds for a lift only while it rests at that stop', async () => {
  const objects = [
    box('lift', [5, 0, 0], [2, 0.2, 2], { type: 'lift' }),
    box('ask', [0, 1.6, -1], [0.2, 0.2, 0.2], { type: 'switch' }),
  ]
  const wires = [
    { when: 'start', do: [{ type: 'move', object: 'lift' }] },
    ...[0, 1].map((stop) => ({
      from: 'ask',
      when: 'use',
      allOf: [isAt('lift', stop)],
      do: [{ type: 'say', text: `${stop}` }],
    })),
  ]
  const { use, wait, seen } = await play(yard(objects, { wires }))
  use('ask')
  wait(3)
  use('ask')
  expect(seen('say').map(({ text }) => text)).toEqual(['1'])
})
