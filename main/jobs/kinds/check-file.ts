import { resolve } from 'node:path'
import type { Checked } from '../../../core/check/check-baked.ts'
import type { WithPlans } from '../../check/reports/checked-level.ts'
import { checkedSoFar, runCheck, runGameCheck, type CheckNews, type CheckSettings } from '../check-job.ts'
import { defineJob, type JobContext } from '../job.ts'

/** The command's check. The job reads the level too, so that the command itself loads no schema. */
export const job = defineJob({
  name: 'check-file',
  prepare: (input: never): CheckSettings & { file: string; withPlans?: boolean } => input,
  describe: () => 'The check',
  keptFor: Infinity,
  async run({ file, withPlans, ...settings }, context: JobContext<CheckNews>): Promise<Checked & WithPlans> {
    const { loadLevelOrGame } = await import('../../project/load-game.ts')
    const loaded = await loadLevelOrGame(file)
    const { levels } = loaded
    if (settings.warmAs !== undefined) {
      const { filesOf } = await import('../../check/files-of.ts')
      const files = await Promise.all(levels.map(({ folder, document }) => filesOf(folder, document)))
      context.partial({
        type: 'read',
        files: [...levels.map((level) => resolve(level.file)), ...files.flat()],
      })
    }
    // A level that accepts going without a file gets the verdict that the editor gives it.
    const needsEveryMesh = !levels.some(({ document }) =>
      document.level.accepted?.some(({ kind }) => kind === 'missing-file' || kind === 'unreadable-file'),
    )
    const [{ folder, document }] = levels
    const checked = await (loaded.game
      ? runGameCheck({ ...settings, game: loaded.game, levels: loaded.levels, needsEveryMesh }, context)
      : runCheck({ ...settings, folder, file, document, needsEveryMesh }, context))
    if (!withPlans) return checked
    context.progress({ stage: 'Drawing plans' })
    const { plansOf } = await import('../../check/plans-of.ts')
    const plans = []
    for (const level of levels) plans.push(await plansOf(level.folder, level.document))
    return { ...checked, plans }
  },
  atLimit: checkedSoFar,
})
