import { documentsInGame } from '../../level/game/in-game.ts'
import { newGame } from '../../level/game/schema.ts'
import type { LevelDocument } from '../../level/patch.ts'
import type { Level } from '../../level/schema/level.ts'
import { bakeLevel } from '../../play/bake.ts'
import { runGameReplay } from '../../play/replay.ts'
import { checkBakedGame, type GameOptions } from '../game/check-game.ts'
import type { RecordedVisit } from '../options.ts'
import type { Finding } from '../report.ts'

export const pathOf = (level: number) => `level-${level}.level.json`

/** A game of these levels, as `checkGame` takes it. */
export function gameOf(all: (Level | LevelDocument)[], folder = '.') {
  const game = newGame('Saga', 'saga', [...all.keys()].map(pathOf))
  const documents = documentsInGame(
    game,
    all.map((one) => ('scripts' in one && 'level' in one ? one : { level: one, scripts: {} })),
  )
  return { game, levels: documents.map((document, at) => ({ path: pathOf(at), folder, document })) }
}

export async function checkLevels(
  all: (Level | LevelDocument)[],
  options: GameOptions = {},
  playtests: RecordedVisit[][] = [],
) {
  const { game, levels } = gameOf(all)
  const baked = await Promise.all(levels.map(({ document }) => bakeLevel(document, async () => undefined)))
  const { report } = await checkBakedGame(
    levels.map(({ path }, at) => ({ path, baked: baked[at], playtests: playtests.at(at) })),
    options,
  )
  return {
    ...report,
    kinds: report.findings.map(({ kind }) => kind as string),
    told: report.steps.map(({ text }) => text),
    outcomeOf: async (replay: Finding['replay']) =>
      replay && (await runGameReplay(game.levels, baked, JSON.parse(JSON.stringify(replay)))).outcome,
  }
}
