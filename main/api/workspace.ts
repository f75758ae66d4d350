import { HTTPException } from 'hono/http-exception'
import { InputError } from '../../core/level/input-error.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import type { JobRunner } from '../jobs/job-runner.ts'
import type { Access } from '../jobs/job.ts'
import { job as companionsJob } from '../jobs/kinds/companions.ts'
import { job as copyInJob } from '../jobs/kinds/copy-in.ts'
import type { GameWork, Journal } from '../project/journal.ts'
import { OpenGame, type OpenedGame } from '../project/open-game.ts'
import { OpenLevel, type LevelServices, type ProjectInfo } from '../project/open-level.ts'
import type { Grants } from './grants.ts'
import type { PageLink } from './page-link.ts'

const KEPT_CLOSED = 3

export interface Opened {
  project: ProjectInfo
  document: LevelDocument
}

/** What a page has open: a level or a game, or two while it changes from one to the next. */
export class Workspace implements Access {
  readonly services: (projectId: string) => LevelServices
  private readonly opened = new Map<string, OpenLevel | OpenGame>()
  private readonly closed: (OpenLevel | OpenGame)[] = []
  private readonly grants: Grants

  constructor(page: PageLink, grants: Grants, runner: JobRunner) {
    this.grants = grants
    this.services = (projectId) => ({
      copyIn: (file, folder, replace) => runner.run(copyInJob, { file, folder, replace }),
      findCompanions: (file, root, options) => runner.run(companionsJob, { file, root, options }),
      onFilesChanged: (paths) => page.emit('files-changed', { projectId, paths }),
      onLevelChanged: (change) => page.emit('level-changed', { projectId, ...change }),
      onWarning: (message) => page.emit('warning', { message }),
    })
  }

  levelOf = (projectId: string): OpenLevel => {
    const level = findLevel(this.opened.values(), projectId)
    if (!level) throw new HTTPException(410, { message: 'That level is no longer open.' })
    return level
  }

  gameOf = (gameId: string): OpenGame => {
    const game = this.opened.get(gameId)
    if (!(game instanceof OpenGame)) throw new HTTPException(410, { message: 'That game is no longer open.' })
    return game
  }

  gameWith(level: OpenLevel): OpenGame | undefined {
    const games = [...this.opened.values()].filter((each) => each instanceof OpenGame)
    return games.find(({ levels }) => [...levels.values()].includes(level))
  }

  isOpen = (id: string): boolean => this.opened.has(id) || findLevel(this.opened.values(), id) !== undefined
  folderOf = (projectId: string): string => this.levelOf(projectId).folder
  readable = (path: string): string => this.grants.require(path, 'read')
  writable = (path: string): string => this.grants.require(path, 'write')
  allowReading = (path: string): void => void this.grants.add(path, 'read')

  async open(
    { path, journal }: { path?: string; journal?: Journal },
    start: (level: OpenLevel) => Promise<LevelDocument>,
  ): Promise<Opened> {
    const level = new OpenLevel(this.services, path, journal)
    try {
      const document = await start(level)
      this.opened.set(level.info.id, level)
      return { project: level.info, document }
    } catch (error) {
      await level.close({ discard: false })
      await level.release()
      throw error
    }
  }

  /** Fails unless one of its levels can be read, since the window shows a game through a level. */
  async openGame(file: string, journal: Journal, work?: GameWork): Promise<OpenedGame> {
    const { game, opened } = await OpenGame.open(this.services, file, journal, work)
    const listed = opened.levels.filter(({ path }) => opened.game.levels.includes(path))
    const faults = listed.flatMap((level) => ('fault' in level ? level.fault : []))
    if (faults.length === listed.length) {
      await game.close({ discard: false })
      throw new InputError(file, `none of its levels can be read.\n${faults[0]}`)
    }
    this.opened.set(game.info.id, game)
    return opened
  }

  /** A level, or a game with all its levels. */
  async close(projectId: string, options: { discard: boolean }): Promise<void> {
    const open = this.opened.get(projectId)
    this.opened.delete(projectId)
    if (!open) return
    await open.close(options)
    this.closed.unshift(open)
    for (const old of this.closed.splice(KEPT_CLOSED)) await old.release()
  }

  /** Of a level that is open or was just now, so that what was copied from it can still be pasted. */
  knownFolderOf(projectId: string): string | undefined {
    return findLevel([...this.opened.values(), ...this.closed], projectId)?.folder
  }

  /** Unsaved work stays in the journal. */
  async closeAll(): Promise<void> {
    await Promise.allSettled([...this.opened.keys()].map((id) => this.close(id, { discard: false })))
    await Promise.allSettled(this.closed.splice(0).map((level) => level.release()))
  }
}

function findLevel(among: Iterable<OpenLevel | OpenGame>, projectId: string): OpenLevel | undefined {
  return [...among]
    .flatMap((open) => (open instanceof OpenGame ? [...open.levels.values()] : open))
    .find(({ info }) => info.id === projectId)
}
