import { z } from 'zod'
import type { BakedLevel } from '../../../core/play/baked.ts'
import type { Replay } from '../../../core/play/replay.ts'
import { defineJob } from '../job.ts'

/** For the command line. The page runs replays itself, to show them. */
export const job = defineJob({
  name: 'replay',
  input: z.never(),
  prepare: (input): { file: string; replay: Replay } => input,
  describe: () => 'The replay',
  async run({ file, replay }, { progress }) {
    const { bakeProject } = await import('../../project/bake-project.ts')
    const { loadLevelOrGame } = await import('../../project/load-game.ts')
    const { runGameReplay, runReplay } = await import('../../../core/play/replay.ts')
    const { game, levels } = await loadLevelOrGame(file)
    const baked: BakedLevel[] = []
    for (const { folder, document } of levels) {
      const project = await bakeProject(folder, document, progress)
      for (const fault of project.faults.values()) throw fault
      baked.push(project.baked)
    }
    progress({ stage: 'Replaying' })
    return game ? runGameReplay(game.levels, baked, replay) : runReplay(baked[0], replay)
  },
})
