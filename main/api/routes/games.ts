import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { basename, dirname, join, relative, sep } from 'node:path'
import { z } from 'zod'
import { GAME_SUFFIX, newGame } from '../../../core/level/game/schema.ts'
import { InputError } from '../../../core/level/input-error.ts'
import { LEVEL_SUFFIX, MAX_NAME_LENGTH } from '../../../core/level/schema/level.ts'
import { isInside } from '../../files/containment.ts'
import { copyGameFolder, copyLevels, writeGameAt } from '../../project/copy-game.ts'
import { documentSchema, gameOutlineSchema, Journal } from '../../project/journal.ts'
import { loadLevel } from '../../project/load-level.ts'
import type { OpenedGame } from '../../project/open-game.ts'
import { listProjectFiles, pathBelow, stemOf } from '../../project/project-files.ts'
import { gamesIn, gamesWith } from '../../project/read-game-file.ts'
import { noteOpened } from '../../project/recent.ts'
import { saveLevel } from '../../project/save-level.ts'
import { levelWithExit } from '../../project/starter-level.ts'
import { wasUploaded } from '../drop-folder.ts'
import { route, type RouteContext } from '../route.ts'
import type { Workspace } from '../workspace.ts'

const ofGame = z.object({ gameId: z.string() })
const byPath = z.object({ path: z.string() })
const title = z.string().min(1).max(MAX_NAME_LENGTH)

async function openGameAt(path: string, { workspace, onLevelUsed }: RouteContext): Promise<OpenedGame> {
  const opened = await workspace.openGame(path, new Journal())
  await noteOpened({ path })
  onLevelUsed(path)
  return opened
}

/** As a never-saved game, which leaves the original as it is. */
export async function openCopyOfGame(file: string, workspace: Workspace): Promise<OpenedGame> {
  const journal = new Journal()
  try {
    await journal.claim()
    return await workspace.openGame(await copyGameFolder(file, journal.scratchFolder), journal)
  } catch (error) {
    await journal.release()
    throw error
  }
}

/** A file's name for what the designer called something, which neither the folder nor `taken` has. */
function freeName(folder: string, name: string, suffix: string, taken: Iterable<string> = []): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['untitled']
  const stem = [...words.join('-')].slice(0, 50).join('')
  const known = new Set([...taken].map((path) => path.toLowerCase()))
  for (let number = 1; ; number++) {
    const file = `${stem}${number > 1 ? `-${number}` : ''}${suffix}`
    if (!known.has(file) && !existsSync(join(folder, file))) return file
  }
}

/** A game's levels are saved, reloaded and journalled by the routes of any level. `level.close` closes a game too. */
export const gameRoutes = {
  'game.open': route(byPath, async (input, context) => {
    const path = context.workspace.readable(input.path)
    if (!wasUploaded(path)) return openGameAt(path, context)
    if ((await listProjectFiles(dirname(path))).level.length === 0 && basename(dirname(path)) === 'dropped')
      throw new InputError(
        basename(path),
        'a browser gives only the file that was dropped. Drop the game’s folder, or use Open.',
      )
    return openCopyOfGame(path, context.workspace)
  }),

  /** The game that was unpacked into a never-saved level's project. */
  'game.inProject': route(
    z.object({ projectId: z.string(), gameFile: z.string() }),
    ({ projectId, gameFile }, { workspace }) =>
      openCopyOfGame(pathBelow(workspace.folderOf(projectId), gameFile), workspace),
  ),

  /** With one new level beside it. */
  'game.new': route(byPath, async (input, context) => {
    const path = context.workspace.writable(input.path)
    const level = freeName(dirname(path), 'Level 1', LEVEL_SUFFIX)
    await saveLevel(join(dirname(path), level), { level: levelWithExit('Level 1'), scripts: {} }, new Map())
    await writeGameAt(path, newGame(stemOf(path).slice(0, MAX_NAME_LENGTH), randomUUID(), [level]))
    return openGameAt(path, context)
  }),

  /** Beside a level that has been saved. */
  'game.ofLevel': route(
    z.object({ projectId: z.string(), name: title }),
    async ({ projectId, name }, context) => {
      const { path: level, folder } = context.workspace.levelOf(projectId)
      if (level === undefined) throw new Error('Save the level first.')
      const path = join(folder, freeName(folder, name, GAME_SUFFIX))
      await writeGameAt(path, newGame(name, randomUUID(), [basename(level)]))
      return openGameAt(path, context)
    },
  ),

  /** The games that an open level is part of. */
  'game.withLevel': route(z.object({ projectId: z.string() }), async ({ projectId }, { workspace }) => {
    const { path } = workspace.levelOf(projectId)
    const games = path === undefined ? [] : await gamesWith(path)
    for (const game of games) workspace.allowReading(game.path)
    return games
  }),

  /** The first game in a dropped folder, if it has one. */
  'game.inFolder': route(byPath, async ({ path }, { workspace }) =>
    (await gamesIn(workspace.readable(path))).at(0),
  ),

  'game.openLevel': route(ofGame.extend({ level: z.string() }), ({ gameId, level }, { workspace }) =>
    workspace.gameOf(gameId).openLevel(level),
  ),

  /** `listed` are the game's levels as the page has them, which may lack a file. */
  'game.newLevel': route(
    ofGame.extend({ name: title, listed: z.array(z.string()) }),
    ({ gameId, name, listed }, { workspace }) => {
      const game = workspace.gameOf(gameId)
      const path = freeName(game.folder, name, LEVEL_SUFFIX, [...listed, ...game.levels.keys()])
      return game.openLevel(path, { level: levelWithExit(name), scripts: {} })
    },
  ),

  /** Gives a picked level's path in the game. One from another folder is copied in, with what it uses. */
  'game.bringLevel': route(ofGame.extend({ path: z.string() }), async ({ gameId, path }, { workspace }) => {
    const [{ folder, levels }, file] = [workspace.gameOf(gameId), workspace.readable(path)]
    if (isInside(folder, file)) return relative(folder, file).replaceAll(sep, '/')
    const { document, folder: from } = await loadLevel(file)
    const name = freeName(folder, stemOf(file), LEVEL_SUFFIX, levels.keys())
    const copy = { document, from, file: join(folder, name), everything: false }
    await copyLevels([copy], workspace.services(gameId).findCompanions)
    return name
  }),

  'game.save': route(
    ofGame.extend({
      game: gameOutlineSchema,
      overwrite: z.boolean().optional(),
      dropComments: z.boolean().optional(),
    }),
    ({ gameId, game, ...consent }, { workspace }) => workspace.gameOf(gameId).save(game, consent),
  ),

  /** Writes a copy, with `levels` if it is in another folder, and opens that. */
  'game.saveAs': route(
    ofGame.extend({
      game: gameOutlineSchema,
      levels: z.array(z.tuple([z.string(), documentSchema])),
      path: z.string(),
    }),
    async ({ gameId, game, levels, ...input }, context) => {
      const { workspace } = context
      const [{ folder, info }, path] = [workspace.gameOf(gameId), workspace.writable(input.path)]
      const copies = levels.map(([level, document]) => ({
        document,
        from: dirname(pathBelow(folder, level)),
        file: pathBelow(dirname(path), level),
        everything: info.path === undefined,
      }))
      if (dirname(path) !== folder) await copyLevels(copies, workspace.services(gameId).findCompanions)
      await writeGameAt(path, game)
      return openGameAt(path, context)
    },
  ),

  'game.reload': route(ofGame, ({ gameId }, { workspace }) => workspace.gameOf(gameId).load()),

  /** With no game, its own file has no unsaved work. */
  'game.journal': route(
    ofGame.extend({ game: gameOutlineSchema.optional() }),
    ({ gameId, game }, { workspace }) =>
      workspace.isOpen(gameId) ? workspace.gameOf(gameId).record(game) : undefined,
  ),
}
