import { z } from 'zod'
import type { LevelDocument } from '../../../core/level/patch.ts'
import type { Replay } from '../../../core/play/replay.ts'
import { defineJob } from '../job.ts'

/** For the command line. The page runs replays itself, to show them. */
export const job = defineJob({
  name: 'replay',
  input: z.never(),
  prepare: (input): { folder: string; document: LevelDocument; replay: Replay } => input,
  describe: () => 'The replay',
  async run({ folder, document, replay }, { progress }) {
    const { bakeProject } = await import('../../project/bake-project.ts')
    const { runReplay } = await import('../../../core/play/replay.ts')
    const { baked, faults } = await bakeProject(folder, document, progress)
    for (const fault of faults.values()) throw fault
    progress({ stage: 'Replaying' })
    return runReplay(baked, replay)
  },
})
