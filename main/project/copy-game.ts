import { existsSync } from 'node:fs'
import { cp } from 'node:fs/promises'
import { basename, dirname } from 'node:path'
import type { GameFile } from '../../core/level/game/schema.ts'
import { InputError } from '../../core/level/input-error.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { copyProject, type FindCompanions } from './copy-project.ts'
import { shareLinks } from './originals.ts'
import { hashOf, pathBelow, readIfPresent, stemOf } from './project-files.ts'
import { saveGame, saveLevel } from './save-level.ts'

export interface LevelCopy {
  document: LevelDocument
  /** The level's folder, and its new file. */
  from: string
  file: string
  /** Also what was imported but is not used yet. */
  everything: boolean
}

/** Writes levels to new files, with what they use. If any of those files exists, nothing is written. */
export async function copyLevels(copies: LevelCopy[], findCompanions: FindCompanions): Promise<void> {
  const taken = copies.find(({ file }) => existsSync(file))
  if (taken)
    throw new InputError(taken.file, 'a level of this name is already there, so nothing was written.')
  for (const { file, ...request } of copies) {
    const to = dirname(file)
    const { document, moved } = await copyProject({ ...request, to, name: stemOf(file), findCompanions })
    const outcome = await saveLevel(file, document, new Map())
    if (outcome.status !== 'saved') throw new InputError(file, `${outcome.paths.join(', ')} is in its way.`)
    await shareLinks(request.from, to, (path) => moved.get(path) ?? path).catch(() => undefined)
  }
}

/** Over a file that the user agreed to replace when they picked it. */
export async function writeGameAt(file: string, game: GameFile): Promise<void> {
  await saveGame(file, game, new Map([[basename(file), hashOf((await readIfPresent(file)) ?? '')]]))
}

/** Copies a game with the whole of its folder, and gives the copy's file. */
export async function copyGameFolder(file: string, to: string): Promise<string> {
  await cp(dirname(file), to, { recursive: true })
  return pathBelow(to, basename(file))
}
