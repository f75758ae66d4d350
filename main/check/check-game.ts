import { isDeepStrictEqual } from 'node:util'
import { markAccepted } from '../../core/check/accept.ts'
import type { Checked } from '../../core/check/check-baked.ts'
import { checkBakedGame, type GameLevel } from '../../core/check/game/check-game.ts'
import type { ExpandAll } from '../../core/check/ground/explorer.ts'
import { brokenExits } from '../../core/check/rules/broken-exits.ts'
import { unknownGameFields } from '../../core/check/rules/unknown-fields.ts'
import { exitsOf } from '../../core/level/game/exits.ts'
import type { GameFile } from '../../core/level/game/schema.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import type { BakedLevel } from '../../core/play/baked.ts'
import { bakeProject, type BakedProject } from '../project/bake-project.ts'
import { inputsFor, withMargins, type ProjectOptions } from './check-project.ts'
import { defaultThreads, ThreadPool } from './thread-pool.ts'
import type { Warmth } from './warmth.ts'

export interface GameToCheck {
  game: GameFile
  /** In the game's order. Each `document` has the game's declarations, as `documentsInGame` gives them. */
  levels: { path: string; folder: string; file?: string; document: LevelDocument }[]
}

export interface GameCheckOptions extends Omit<
  ProjectOptions,
  'file' | 'project' | 'warmth' | 'hiresAtOnce'
> {
  /** The same levels, if they have been baked already. */
  projects?: BakedProject[]
  /** By level, what earlier checks left. A level that has not changed is not searched again. */
  warmths?: Warmth[]
}

/** The whole check of a game, as `checkProject` is of a level. Each finding names its level. */
export async function checkGame(
  { game, levels }: GameToCheck,
  options: GameCheckOptions = {},
): Promise<Checked & { baked: BakedLevel[] }> {
  const { projects, warmths, onProgress, onFinding, budget, roam, without, plainUpTo } = options
  const documents = levels.map(({ document }) => document)
  const exits = exitsOf(
    game,
    documents.map(({ level }) => level),
  )
  const inputs: GameLevel[] = []
  for (const [at, { path, folder, file, document }] of levels.entries()) {
    const warmth = warmths?.[at]
    const project = projects?.[at] ?? (await bakeProject(folder, document, onProgress, warmth?.baking))
    const { earlier: ruled, ...searched } = await inputsFor(
      { folder, file, document, project, game: documents },
      options,
    )
    const ofGame = at === 0 ? markAccepted(document.level, unknownGameFields(game)) : []
    const earlier = [...ruled, ...brokenExits(exits, at, document.level), ...ofGame]
    for (const finding of earlier) onFinding?.({ ...finding, level: path })
    const settings = { ...searched, at, budget, roam, without, plainUpTo }
    if (warmth && !isDeepStrictEqual(warmth.inGame?.settings, settings)) warmth.inGame = { settings }
    inputs.push({ path, earlier, ...searched, memory: warmth?.memory, kept: warmth?.inGame })
  }

  const baked = inputs.map((level) => level.baked)
  const checked = await checkGameOnThreads(inputs, options)
  const result = await withMargins(
    { baked, accepted: inputs.map((level) => level.accepted) },
    checked,
    options,
    (others, who) =>
      checkGameOnThreads(
        inputs.map(({ path, accepted }, at) => ({ path, accepted, baked: others[at] })),
        { ...options, onFinding: undefined, onProgress: who },
      ),
  )
  return { ...result, baked }
}

/** Only the level that is being explored has threads, since each of them holds a copy of it. */
export async function checkGameOnThreads(levels: GameLevel[], options: GameCheckOptions): Promise<Checked> {
  const { threads = defaultThreads(), onProgress, onFinding, budget, roam, without, plainUpTo } = options
  let hired: { baked: BakedLevel; pool: ThreadPool } | undefined
  const expanderOf =
    (baked: BakedLevel): ExpandAll =>
    async (batches, here) => {
      if (hired?.baked !== baked) {
        await hired?.pool.stop()
        hired = { baked, pool: new ThreadPool(baked, threads) }
      }
      return hired.pool.expand(batches, here)
    }
  try {
    return await checkBakedGame(
      levels.map((level) => ({ ...level, expandAll: expanderOf(level.baked) })),
      { onProgress, onFinding, budget, roam, without, plainUpTo },
    )
  } finally {
    await hired?.pool.stop()
  }
}
