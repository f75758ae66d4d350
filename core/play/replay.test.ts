import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { InputError } from '../level/input-error.ts'
import { quantise } from './input.ts'
import { parseReplay } from './parse-replay.ts'
import { inputsOf, playReplay, Recorder, runReplay } from './replay.ts'
import { createSimulation } from './simulation.ts'
import { bake, yard } from './testing/levels.ts'
import { obstacleCourse, randomReplay } from './testing/obstacle-course.ts'

describe('a recorder', () => {
  it('joins like ticks, gives a command once, and reads back what it was given', () => {
    const command = { type: 'use', object: 'key' } as const
    const inputs = [
      { forward: 1 },
      { forward: 1 },
      { forward: 1, command },
      { forward: 1 },
      { yaw: -0.001 },
      { yaw: NaN },
    ].map(quantise)
    const recorder = new Recorder()
    inputs.forEach((input) => recorder.add(input))
    expect(recorder.replay().inputs.map(([ticks]) => ticks)).toEqual([2, 2, 2])
    expect([...inputsOf(parseReplay(JSON.stringify(recorder.replay()), 'a.json'))]).toEqual(inputs)
  })
})

describe('running a replay', () => {
  it('says when it was helped, and starts where it began', async () => {
    const recorder = new Recorder({ position: [30, 0, 0], yaw: 0 })
    recorder.add(quantise({}), 120)
    expect(await runReplay(await bake(yard()), { ...recorder.replay(), simulation: 0 })).toMatchObject({
      outcome: 'fell',
      assisted: true,
      outdated: true,
    })
  })

  it('gives the same bits when the logic has been through JSON, and when saved and restored every few ticks', async () => {
    const { level, scripts } = obstacleCourse()
    const baked = await bake(level, scripts)
    const replay = randomReplay(2, 60)
    const { hash } = await runReplay(baked, replay)
    const shipped = await createSimulation({ ...baked, logic: JSON.parse(JSON.stringify(baked.logic)) })
    const other = await createSimulation(baked)
    let [game, idle] = [shipped, other]
    for (const input of inputsOf(replay)) {
      game.step(input)
      if (game.tick % 7 > 0) continue
      idle.restore(JSON.parse(JSON.stringify(game.snapshot())))
      ;[game, idle] = [idle, game]
    }
    expect(game.hash()).toBe(hash)
    expect(playReplay(game, randomReplay(3, 60)).hash).not.toBe(hash)
  })
})

describe('reading a replay', () => {
  const example = /```json\n(.*?)```/s.exec(
    readFileSync(new URL('../../docs/walking.md', import.meta.url), 'utf8'),
  )![1]
  const changed = (change: object) => JSON.stringify({ ...JSON.parse(example), ...change })

  it('takes the one in the manual, also as PowerShell saves it', () => {
    expect(parseReplay(Buffer.from(`\uFEFF${example}`, 'utf16le'), 'a.json').inputs).toHaveLength(2)
  })

  it.each([
    ['', 'not JSON'],
    ['null', 'not a replay'],
    ['{"verdict":"pass"}', 'whole report'],
    [changed({ version: 2 }), 'Update Foothold'],
    [changed({ start: { position: [0, 1e300, 0], yaw: 0 } }), '"start"'],
    [
      changed({
        inputs: [
          [1, 0, 0, 0, 0, 0],
          [1, 0, 0, 36000, 0, 0],
        ],
      }),
      'inputs[1]: yaw',
    ],
    [changed({ inputs: [[1, 0.5, 0, 0, 0, 0]] }), 'forward'],
    [changed({ inputs: [[1, 0, 0, 0, 0, 0, { type: 'constructor' }]] }), 'command'],
    [changed({ inputs: [[1, 0, 0, 0, 0, 0, { type: 'use' }]] }), 'command'],
    [changed({ inputs: [[1e12, 0, 0, 0, 0, 0]] }), '12 hours'],
  ])('refuses %s', (text, words) => {
    expect(() => parseReplay(text, 'a.json')).toThrow(InputError)
    expect(() => parseReplay(text, 'a.json')).toThrow(words)
  })
})
