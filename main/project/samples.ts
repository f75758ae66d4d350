import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { installedPath } from './installation.ts'
import { loadLevel } from './load-level.ts'
import { byName, kindOf } from './project-files.ts'
import { gamesIn, readGameFile } from './read-game-file.ts'

export interface Sample {
  /** The name of its folder. */
  id: string
  name: string
  objective: string
  /** Of its level, or of its game's first level. */
  path: string
  /** The path of its game file, if it has one. */
  game?: string
}

/** Each folder with a game or a level in it, in order of name. */
export async function listSamples(root = installedPath('resources', 'levels')): Promise<Sample[]> {
  const samples: Sample[] = []
  for (const id of (await readdir(root).catch(() => [])).sort(byName)) {
    const gameFile = (await gamesIn(join(root, id))).at(0)
    if (gameFile !== undefined) {
      const { name = id, levels } = (await readGameFile(gameFile)).game
      samples.push({
        id,
        name,
        objective: `A game of ${levels.length} levels.`,
        path: join(root, id, levels[0]),
        game: gameFile,
      })
      continue
    }
    const file = (await readdir(join(root, id)).catch(() => [])).find((name) => kindOf(name) === 'level')
    if (file === undefined) continue
    const path = join(root, id, file)
    const { level } = (await loadLevel(path)).document
    samples.push({ id, name: level.name ?? id, objective: level.objective ?? '', path })
  }
  return samples
}
