import { z } from 'zod'
import { PLAYTESTS_FOLDER } from '../../../core/playtest/playtest.ts'
import { checkedSoFar, runCheck } from '../check-job.ts'
import { documentSchema } from '../../project/journal.ts'
import { defineJob } from '../job.ts'

/** The editor's check. It stays warm from one edit to the next, and hands over each finding as it is confirmed. */
export const job = defineJob({
  name: 'check',
  input: z.object({
    projectId: z.string(),
    document: documentSchema,
    budget: z.int().positive().optional(),
    margin: z.number().gt(0).lt(100).optional(),
  }),
  async prepare({ projectId, ...rest }, access): Promise<Parameters<typeof runCheck>[0]> {
    const { folder, path: file, watch } = access.levelOf(projectId)
    for (const path of [...(rest.document.level.solutions ?? []), PLAYTESTS_FOLDER]) await watch.watch(path)
    return { folder, file, warmAs: projectId, ...rest }
  },
  describe: () => 'The check',
  queue: 'check',
  keptFor: 30 * 60,
  run: runCheck,
  atLimit: checkedSoFar,
})

export type CheckJob = typeof job
