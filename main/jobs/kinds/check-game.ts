import { z } from 'zod'
import type { Checked } from '../../../core/check/check-baked.ts'
import { PLAYTESTS_FOLDER } from '../../../core/playtest/playtest.ts'
import type { GameToCheck } from '../../check/check-game.ts'
import { isInside, toProjectPath } from '../../files/containment.ts'
import { checkedSoFar, runGameCheck, type CheckNews } from '../check-job.ts'
import { defineJob, type JobContext } from '../job.ts'
import { gameInput, levelsOf } from '../game-input.ts'

/** `files` are what each level's check read, beside its scripts, as paths in its project. */
type Result = Checked & { files?: string[][]; readAt?: number }

/** The editor's check of a game. It watches what it reads, since the page loads only the levels that it shows. */
export const job = defineJob({
  name: 'check-game',
  input: gameInput.extend({ margin: z.number().gt(0).lt(100).optional() }),
  async prepare({ margin, ...input }, access) {
    const { game, gameId } = input
    const levels = levelsOf(input, access)
    for (const { path, document } of levels)
      for (const file of [...(document.level.solutions ?? []), PLAYTESTS_FOLDER])
        await access.gameOf(gameId).levelAt(path).watch.watch(file)
    return { game, levels, margin, warmAs: gameId }
  },
  describe: () => 'The check',
  queue: 'check',
  keptFor: 30 * 60,
  async run(task, context: JobContext<CheckNews>): Promise<Result> {
    const readAt = Date.now()
    const checked = await runGameCheck(task, context)
    const files: string[][] = []
    for (const level of task.levels) files.push(await filesToWatch(level))
    return { ...checked, files, readAt }
  },
  async finish({ files = [], readAt }, { gameId, game }, access) {
    for (const [at, paths] of files.entries()) {
      const { watch } = access.gameOf(gameId).levelAt(game.levels[at])
      for (const path of paths) if (!watch.watched.has(path)) await watch.watch(path, [], readAt)
    }
  },
  atLimit: checkedSoFar,
})

async function filesToWatch({ folder, document }: GameToCheck['levels'][number]): Promise<string[]> {
  const { filesOf } = await import('../../check/files-of.ts')
  const files = (await filesOf(folder, document)).filter((file) => isInside(folder, file))
  return files
    .map((file) => toProjectPath(folder, file))
    .filter((path) => !Object.hasOwn(document.scripts, path))
}

export type CheckGameJob = typeof job
