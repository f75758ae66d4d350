import { checkedSoFar, runCheck, type CheckNews, type CheckSettings } from '../check-job.ts'
import { defineJob, type JobContext } from '../job.ts'

/** The command's check. The job reads the level too, so that the command itself loads no schema. */
export const job = defineJob({
  name: 'check-file',
  prepare: (input: never): CheckSettings & { file: string } => input,
  describe: () => 'The check',
  keptFor: Infinity,
  async run({ file, ...settings }, context: JobContext<CheckNews>) {
    const { loadLevel } = await import('../../project/load-level.ts')
    const { folder, document } = await loadLevel(file)
    if (settings.warmAs !== undefined) {
      const { filesOf } = await import('../../check/files-of.ts')
      context.partial({ type: 'read', files: await filesOf(folder, document) })
    }
    // A level that accepts going without a file gets the verdict that the editor gives it.
    const goesWithout = document.level.accepted?.some(
      ({ kind }) => kind === 'missing-file' || kind === 'unreadable-file',
    )
    return runCheck({ ...settings, folder, file, document, needsEveryMesh: !goesWithout }, context)
  },
  atLimit: checkedSoFar,
})
