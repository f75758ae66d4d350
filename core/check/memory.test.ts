import { expect, it } from 'vitest'
import { isMostlyDropped } from './ground/carry-over.ts'
import { createCheckMemory } from './memory.ts'
import { gated, lever, open } from './testing/halls.ts'
import { block, check } from './testing/sites.ts'

const wires = [{ from: 'lever', when: 'on', do: [open('gate')] }]
/** The wall beside the gate is 1.5 m high, so a box before it is a way round. */
const bare = gated({}, [lever], { player: { jumpHeight: 0.9 } }, { length: 30, wall: 1.5 })
const hall = (z, more = {}) => ({
  ...bare,
  objects: [...bare.objects, block([-3, -2], [0, 0.8], [z, z + 1], undefined, 'box')],
  ...more,
})

it('a warm check finds what a cold one does, with the work of the edit alone', async () => {
  const warm = { memory: createCheckMemory(), without: ['roaming'] }
  const first = await check(hall(20, { wires }), {}, warm)
  const rewired = await check(
    hall(20, { wires: [...wires, { when: 'start', do: [{ type: 'say', text: 'Hello.' }] }] }),
    {},
    warm,
  )
  const moved = await check(hall(21, { wires }), {}, warm)
  expect(rewired.explored.steps).toBeLessThan(first.explored.steps / 10)
  expect(moved.explored.steps).toBeLessThan(first.explored.steps / 2)

  for (const [z, verdict] of [
    [20, 'fail'],
    [0.1, 'pass'],
    [20, 'fail'],
  ]) {
    const [again, cold] = [await check(hall(z), {}, warm), await check(hall(z), {}, { without: ['roaming'] })]
    expect([again.verdict, cold.verdict, again.kinds]).toEqual([verdict, verdict, cold.kinds])
  }
})

it('keeps the ground of a large level, until edits have dropped most of it', async () => {
  const warm = { memory: createCheckMemory(), without: ['roaming'] }
  await check(hall(20), {}, warm)
  const { graph } = warm.memory.ground
  await check(hall(21), {}, warm)
  expect(graph.droppedEdges).toBeGreaterThan(0)
  expect(graph.droppedEdges).toBeLessThan(graph.edgeCount / 3)
  expect(isMostlyDropped({ edgeCount: 1e6, droppedEdges: 4e5 })).toBe(false)

  graph.droppedEdges = 1e6
  await check(hall(20), {}, warm)
  expect(warm.memory.ground.graph === graph).toBe(false)
})
