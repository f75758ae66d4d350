import { expect, it } from 'vitest'
import type { Level } from '../../level/schema/level.ts'
import type { Role } from '../../level/schema/roles.ts'
import { inputsOf, runGameReplay } from '../replay.ts'
import { createSimulation } from '../simulation.ts'
import { playLevels } from '../testing/games.ts'
import { bake, box, play, yard } from '../testing/levels.ts'
import { simulationOf } from '../version.ts'
import { createCampaign, createLoadedCampaign, type Campaign } from './campaign.ts'

const goal = (id: string, x: number, way: Partial<Role> = {}) =>
  box(id, [x, 1, 0], [1, 2, 1], { ...way, type: 'goal' })
const key = box('key', [0, 1, -1], [0.2, 0.2, 0.2], { type: 'item', item: 'key' })
const onward = goal('onward', 3)
const back = goal('back', -3, { leadsTo: 'a' })
const placeOf = ({ level, simulation }: Campaign) => [level, Math.round(simulation.walker.position.x) + 0]
const thereAndBack = (first: Level) => playLevels({ a: first, b: yard([onward, back]) })

it('carries the inventory on, finds a level as it was left, and wins only in the last', async () => {
  const { campaign, use, walkTo, events } = await thereAndBack(yard([key, onward]))
  use('key')
  const places = [3, -3, 3].map((x) => (walkTo(x, 0), placeOf(campaign)))
  expect(places).toEqual([
    [1, 0],
    [0, 0],
    [1, 0],
  ])
  expect(campaign.simulation.state.inventory).toEqual(['key'])
  expect(campaign.snapshot().left[0]?.things).toMatchObject([{ id: 'key', fields: { absent: true } }])
  walkTo(3, 0)
  expect(events.map(({ type }) => type)).toEqual(['gained', 'level', 'level', 'level', 'won'])
})

it('passes a variable through a level that lacks it or gives it another type, before the start is told', async () => {
  const { campaign, walkTo, events } = await playLevels({
    a: yard([onward], { variables: [{ id: 'coins', value: 7 }] }),
    b: yard([], { wires: [{ when: 'start', do: [{ type: 'win' }] }] }),
    c: yard([onward], { variables: [{ id: 'coins', value: 'none' }] }),
    d: yard([], {
      variables: [{ id: 'coins', value: 0 }],
      wires: [
        { when: 'start', allOf: [{ type: 'variable', variable: 'coins', value: 7 }], do: [{ type: 'win' }] },
      ],
    }),
  })
  walkTo(3, 0)
  expect([campaign.level, campaign.simulation.state.variables]).toEqual([2, ['none']])
  walkTo(3, 0)
  expect([campaign.won, events.filter(({ type }) => type === 'won').length]).toEqual([true, 1])
})

it('stops the timers of a level that is left, frees its plate, and sends a crate in hand back', async () => {
  const plate = box('plate', [2.5, -0.049, 0], [2, 0.1, 2], { type: 'plate' })
  const crate = box('crate', [0, 0.25, -1], [0.5, 0.5, 0.5], { type: 'crate' })
  const { campaign, use, walkTo, hold } = await thereAndBack(
    yard([onward, plate, crate], {
      wires: [{ when: 'start', delay: 5, do: [{ type: 'give', item: 'key' }] }],
    }),
  )
  use('crate')
  expect(campaign.simulation.carried()).toBeDefined()
  walkTo(3, 0)
  const [{ ticks }] = campaign.snapshot().left[0]!.timers
  hold({}, 400)
  walkTo(-3, 0)
  const { state, puzzle } = campaign.simulation
  expect([state.timers[0].ticks, puzzle.isOn(puzzle.find('plate')!)]).toEqual([ticks, false])
  expect(campaign.simulation.carried()).toBeUndefined()
})

it('does not bounce a player who arrives in a goal or falls back into it, until they enter it anew', async () => {
  const pit = box('pit', [-6, 1, 0], [1, 2, 1], { type: 'hazard' })
  const { campaign, walkTo, hold } = await playLevels({
    a: yard([goal('onward', 3, { arriveAt: 'back' })]),
    b: yard([back, pit]),
  })
  for (const x of [3, -6]) {
    walkTo(x, 0)
    hold({}, 20)
    expect(placeOf(campaign)).toEqual([1, -3])
  }
  for (const x of [0, -3]) walkTo(x, 0)
  expect(campaign.level).toBe(0)
})

it('says so, and stays, when a goal leads to no level', async () => {
  const { campaign, walkTo, events } = await thereAndBack(yard([goal('onward', 3, { leadsTo: 'z' })]))
  walkTo(3, 0)
  expect(placeOf(campaign)).toEqual([0, 3])
  expect(events).toEqual([{ type: 'error', message: '"onward" leads to no level of this game.' }])
})

it('plays the same with levels loaded late, or from a snapshot of any tick', async () => {
  const { campaign, use, walkTo, recorder, paths, baked, events } = await thereAndBack(yard([key, onward]))
  use('key')
  for (const x of [3, -3, 3, 3]) walkTo(x, 0)
  const replay = recorder.replay()
  const result = await runGameReplay(paths, baked, replay)
  expect(result).toMatchObject({ outcome: 'won', level: 'b', tick: campaign.tick, hash: campaign.hash() })

  let failures = 1
  const lazy = await createCampaign({
    paths,
    load: (level) =>
      level && failures-- ? Promise.reject(new Error('Offline')) : createSimulation(baked[level]),
  })
  const restored = await createLoadedCampaign(paths, baked)
  const seen = []
  for (const input of inputsOf(replay)) {
    restored.restart()
    restored.restore(JSON.parse(JSON.stringify(lazy.snapshot())))
    restored.step(input)
    seen.push(...lazy.step(input))
    await lazy.arrive().catch(() => lazy.arrive())
    expect(restored.hash()).toBe(lazy.hash())
  }
  expect([lazy.hash(), seen]).toEqual([campaign.hash(), events])
})

it('is won alone by its goals without leadsTo, or by any if it has no others', async () => {
  const wins = async (level: Level, x: number) => {
    const { game, walkTo } = await play(level)
    walkTo(x, 0, 60)
    return game.state.won
  }
  const both = yard([onward, back])
  expect([await wins(both, -3), await wins(both, 3), await wins(yard([back]), -3)]).toEqual([
    false,
    true,
    true,
  ])
  expect(simulationOf((await bake(both)).logic)).toBe(1)
})
