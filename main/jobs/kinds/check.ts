import { z } from 'zod'
import type { Checked } from '../../../core/check/check-baked.ts'
import type { Finding } from '../../../core/check/report.ts'
import type { LevelDocument } from '../../../core/level/patch.ts'
import { documentSchema } from '../../project/journal.ts'
import { defineJob, type JobContext } from '../job.ts'

interface Task {
  folder: string
  document: LevelDocument
  budget?: number
  threads?: number
  /** Makes a mesh that is missing or broken an error of input, and not a finding. */
  needsEveryMesh?: boolean
}

/** Each finding of the search is handed over as it is confirmed. */
export const job = defineJob({
  name: 'check',
  input: z.object({ projectId: z.string(), document: documentSchema, budget: z.int().positive().optional() }),
  prepare: ({ projectId, ...rest }, access): Task => ({ folder: access.folderOf(projectId), ...rest }),
  describe: () => 'The check',
  async run({ folder, document, needsEveryMesh, ...limits }, context: JobContext<Finding>): Promise<Checked> {
    const { bakeProject } = await import('../../project/bake-project.ts')
    const { checkProject } = await import('../../check/check-project.ts')
    const onProgress: typeof context.progress = (progress) => {
      context.signal.throwIfAborted()
      context.progress(progress)
    }
    const project = await bakeProject(folder, document, onProgress)
    if (needsEveryMesh) for (const fault of project.faults.values()) throw fault
    const { report, extras } = await checkProject(folder, document, {
      ...limits,
      project,
      onProgress,
      onFinding: context.partial,
    })
    return { report, extras }
  },
})

export type CheckJob = typeof job
