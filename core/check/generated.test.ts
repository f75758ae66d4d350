import { describe, expect, it } from 'vitest'
import { judgePlan } from './testing/judge.ts'
import { BARRIERS, soundTimedPlan, timedPlan } from './testing/timed-puzzles.ts'

// bench/timed.soak.ts runs hundreds, with far longer play.
const TICKS = 30_000

describe('a timed puzzle', () => {
  it.each(BARRIERS.map((barrier, seed) => [barrier, seed] as const))(
    'that is sound passes: %s',
    async (_, seed) => {
      const { report, objections } = await judgePlan(soundTimedPlan(seed), seed, {}, 0)
      expect([report.verdict, ...objections]).toEqual(['pass'])
    },
  )

  it.each([0, 1, 2, 3, 4, 5])('made at random has a report that play bears out: seed %i', async (seed) => {
    expect((await judgePlan(timedPlan(seed), seed, {}, TICKS)).objections).toEqual([])
  })
})
