import { describe, expect, it } from 'vitest'
import { Recorder } from '../../play/replay.ts'
import { bake } from '../../play/testing/levels.ts'
import { error, type Finding, type Report } from '../report.ts'
import { objectionsTo } from './judge.ts'
import { build, emptyPlan, type Plan } from './random-puzzles.ts'

const rooms: Plan = { ...emptyPlan(2, 3), passages: [{ rooms: [0, 1] }, { rooms: [0, 2] }] }

async function objections(plan: Plan, findings: Finding[] = []) {
  const { level, chart } = build(plan)
  const report = { verdict: 'fail', findings, walkthrough: null } as Report
  return (await objectionsTo(report, await bake(level), chart, 15_000)).map(({ text }) => text)
}

describe('random play', () => {
  it('has nothing against a clean report of a sound level', async () => {
    expect(await objections(rooms)).toEqual([])
  })

  it('objects to a leak or a dead end that is left out', async () => {
    expect(await objections({ ...rooms, holes: [1] })).toEqual([expect.stringContaining('play falls out')])
    expect(await objections({ ...rooms, heights: [0, -1, 0] })).toEqual([
      expect.stringContaining('no win after'),
    ])
  })

  it('objects to a false alarm', async () => {
    const alarm = (kind: Finding['kind']) => [error({ kind, message: '', replay: new Recorder().replay() })]
    expect(await objections(rooms, alarm('unwinnable'))).toEqual([expect.stringContaining('play wins')])
    expect(await objections(rooms, alarm('softlock'))).toEqual([expect.stringContaining('can still be won')])
    expect(await objections(rooms, alarm('leak'))).toEqual([expect.stringContaining('does not fall')])
  })
})
