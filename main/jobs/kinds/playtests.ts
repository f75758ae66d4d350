import type { Triple } from '../../../core/geometry/vec3.ts'
import type { Overview, PlayerSummary } from '../../../core/playtest/overview.ts'
import { defineJob, type JobContext } from '../job.ts'
import { levelToKnow, openLevelSchema, PLAYTEST_JOB } from '../playtest-job.ts'

/** Sums up the project's playtests of one level. It hands over a player at a time, so that the page is never held up. */
export const job = defineJob({
  ...PLAYTEST_JOB,
  name: 'playtests',
  input: openLevelSchema,
  prepare: levelToKnow,
  describe: () => 'Reading the playtests',
  async run(open, { progress, partial, signal }: JobContext<PlayerSummary>) {
    const { knownLevel, loadOutlines, visitsTo } = await import('../../project/playtest-files.ts')
    const { Overview: Sum } = await import('../../../core/playtest/overview.ts')
    const onProgress: typeof progress = (now) => {
      signal.throwIfAborted()
      progress(now)
    }
    const level = await knownLevel(open.folder, open, open.file)
    const { outlines, refused } = await loadOutlines(open.folder, onProgress)
    let overview: Overview | undefined
    let elsewhere = 0
    for (const [at, outline] of outlines.entries()) {
      const visits = visitsTo(level, outline)
      elsewhere += Number(visits.length === 0)
      if (visits.length === 0) continue
      onProgress({ stage: `Tracing ${outline.file}`, fraction: at / outlines.length })
      partial((overview ??= new Sum(visits[0].visit.endsAt)).add(outline, visits))
      // A cancel is heard only between turns.
      await new Promise(setImmediate)
    }
    const origin: Triple = overview?.origin ?? [0, 0, 0]
    return { origin, heat: overview?.heat.toArray() ?? new Float32Array(), elsewhere, refused }
  },
})

export type PlaytestsJob = typeof job
