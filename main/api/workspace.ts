import { HTTPException } from 'hono/http-exception'
import type { LevelDocument } from '../../core/level/patch.ts'
import type { JobRunner } from '../jobs/job-runner.ts'
import type { Access } from '../jobs/job.ts'
import { job as companionsJob } from '../jobs/kinds/companions.ts'
import { job as copyInJob } from '../jobs/kinds/copy-in.ts'
import type { Journal } from '../project/journal.ts'
import { OpenLevel, type LevelServices, type ProjectInfo } from '../project/open-level.ts'
import type { Grants } from './grants.ts'
import type { PageLink } from './page-link.ts'

const KEPT_CLOSED = 3

export interface Opened {
  project: ProjectInfo
  document: LevelDocument
}

/** The levels that a page has open: one, or two while it changes from one to the next. */
export class Workspace implements Access {
  private readonly levels = new Map<string, OpenLevel>()
  private readonly closed: OpenLevel[] = []
  private readonly grants: Grants
  private readonly services: (projectId: string) => LevelServices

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
    const level = this.levels.get(projectId)
    if (!level) throw new HTTPException(410, { message: 'That level is no longer open.' })
    return level
  }

  isOpen = (projectId: string): boolean => this.levels.has(projectId)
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
      this.levels.set(level.info.id, level)
      return { project: level.info, document }
    } catch (error) {
      await level.close({ discard: false })
      await level.release()
      throw error
    }
  }

  async close(projectId: string, options: { discard: boolean }): Promise<void> {
    const level = this.levels.get(projectId)
    this.levels.delete(projectId)
    if (!level) return
    await level.close(options)
    this.closed.unshift(level)
    for (const old of this.closed.splice(KEPT_CLOSED)) await old.release()
  }

  /** Of a level that is open or was just now, so that what was copied from it can still be pasted. */
  knownFolderOf(projectId: string): string | undefined {
    return [...this.levels.values(), ...this.closed].find(({ info }) => info.id === projectId)?.folder
  }

  /** Unsaved work stays in the journal. */
  async closeAll(): Promise<void> {
    await Promise.allSettled([...this.levels.keys()].map((id) => this.close(id, { discard: false })))
    await Promise.allSettled(this.closed.splice(0).map((level) => level.release()))
  }
}
