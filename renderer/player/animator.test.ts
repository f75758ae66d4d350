import { expect, test } from 'vitest'
import { bakeLevel } from '../../core/play/bake.ts'
import { initialState } from '../../core/play/initial-state.ts'
import { box, yard } from '../../core/play/testing/levels.ts'
import { SceneDriver } from './game-scene.ts'

const SECONDS = { idle: 2, open: 4, shut: 1, wave: 1 }

async function playing(role, animation) {
  const level = yard([box('it', [0, 1, -3], [1, 2, 0.1], role, { animation })])
  const { logic } = await bakeLevel({ level, scripts: {} }, () => Promise.resolve(undefined))
  const seen = { layers: [], placed: [] }
  const driver = new SceneDriver({
    clipSeconds: (_, clip) => SECONDS[clip],
    animate: (_, layers) =>
      (seen.layers = layers.map(({ clip, time, weight }) => `${clip} ${time} ${weight}`)),
    place: (id) => seen.placed.push(id),
    showGhost: () => undefined,
  })
  driver.reset(logic)
  const state = initialState(logic)
  const own = state.things[logic.things.find(({ id }) => id === 'it').number]
  const at = (tick) => {
    driver.arrange(logic, { ...state })
    const changing = driver.animator.show(tick, state)
    return { ...seen, changing }
  }
  return { at, state, own, animator: driver.animator }
}

test('a played clip overrules the loop while it runs, and then gives way to it', async () => {
  const { at, animator } = await playing({ type: 'prop' }, { loop: 'idle' })
  expect(at(150)).toMatchObject({ layers: ['idle 0.5 1'], changing: true })
  animator.hear({ type: 'animate', object: 'it', clip: 'wave', loop: false }, 180)
  expect(at(210).layers.at(-1)).toBe('wave 0.5 1')
  expect(at(300).layers).toEqual(['wave 1 1', 'idle 1 1'])
  animator.hear({ type: 'animate', object: 'it', loop: false }, 300)
  expect(at(300).layers).toEqual(['idle 1 1'])
})

test("a door's clip keeps step with its collider, in place of its swing", async () => {
  for (const [animation, layers, placed] of [
    [{ on: 'open' }, ['open 1 1', 'open 1 1'], []],
    [{ on: 'lost' }, [], ['it']],
  ]) {
    const { at, state, own } = await playing({ type: 'door', duration: 1 }, animation)
    own.on = true
    state.movers[0].place = 15
    expect(at(15)).toMatchObject({ layers, placed })
  }
})

test('a switch that starts on is shown so at once, and comes to rest after it is thrown', async () => {
  const { at, own } = await playing({ type: 'switch', on: true }, { on: 'open', off: 'shut', speed: 2 })
  expect(at(0)).toMatchObject({ layers: ['open 4 1'], changing: false })
  own.on = false
  expect(at(15)).toMatchObject({ layers: ['shut 0.5 1', 'shut 0.5 1'], changing: true })
  expect(at(60)).toMatchObject({ layers: ['shut 1 1'], changing: false })
})
