import { readdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { MAX_GAME_BYTES, parseGame, type ParsedGame } from '../../core/level/game/game-file.ts'
import type { Baseline } from './load-level.ts'
import { byName, hashOf, kindOf, readWithin } from './project-files.ts'

/** The game file alone, without its levels. */
export async function readGameFile(file: string): Promise<ParsedGame & { baseline: Baseline }> {
  const content = await readWithin(file, MAX_GAME_BYTES)
  return { ...parseGame(content, file), baseline: new Map([[basename(file), hashOf(content)]]) }
}

/** The games that list a level, from its folder or the one above. `level` is their name for it. */
export async function gamesWith(
  levelFile: string,
): Promise<{ path: string; name?: string; level: string }[]> {
  const found = []
  for (const folder of new Set([dirname(levelFile), dirname(dirname(levelFile))])) {
    for (const path of await gamesIn(folder)) {
      const game = (await readGameFile(path).catch(() => undefined))?.game
      const level = game?.levels.find((each) => join(folder, each) === levelFile)
      if (level !== undefined) found.push({ path, name: game?.name, level })
    }
  }
  return found
}

/** Full paths, in order of name. What is no folder has none. */
export async function gamesIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch(() => [])
  return names
    .filter((name) => kindOf(name) === 'game' && !name.startsWith('.'))
    .sort(byName)
    .map((name) => join(folder, name))
}
