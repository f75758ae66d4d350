import { readdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { MAX_GAME_BYTES, parseGame, type ParsedGame } from '../../core/level/game/game-file.ts'
import { LEVEL_SUFFIX } from '../../core/level/schema/level.ts'
import type { Baseline } from './load-level.ts'
import { byName, hashOf, isFile, kindOf, readWithin } from './project-files.ts'

/** The game file alone, without its levels. */
export async function readGameFile(file: string): Promise<ParsedGame & { baseline: Baseline }> {
  const content = await readWithin(file, MAX_GAME_BYTES)
  const { game, hasComments } = parseGame(content, file)
  const levels = [...game.levels]
  for (const [at, path] of levels.entries()) {
    const spelling = await spellingOnDisk(dirname(file), path)
    if (spelling !== undefined && !levels.includes(spelling)) levels[at] = spelling
  }
  return { game: { ...game, levels }, hasComments, baseline: new Map([[basename(file), hashOf(content)]]) }
}

/**
 * Windows and macOS find a file whatever its case, and macOS however its accents are encoded, so a game that was made
 * there has to work elsewhere too. As in "leadsTo", the ending may be left out.
 */
async function spellingOnDisk(folder: string, path: string): Promise<string | undefined> {
  if (await isFile(join(folder, path))) return path
  const fold = (name: string): string => name.normalize().toLowerCase()
  const [parts, found]: string[][] = [path.split('/'), []]
  for (const [at, part] of parts.entries()) {
    const wanted = at < parts.length - 1 || kindOf(part) ? fold(part) : fold(part) + LEVEL_SUFFIX
    const names = await readdir(join(folder, ...found)).catch((): string[] => [])
    const alike = names.filter((name) => fold(name) === wanted)
    if (alike.length !== 1) return undefined
    found.push(alike[0])
  }
  return found.join('/')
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
