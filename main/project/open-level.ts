import { cp } from 'node:fs/promises'
import { basename, dirname } from 'node:path'
import { applyPatch, type LevelDocument, type Patch } from '../../core/level/patch.ts'
import { MAX_NAME_LENGTH, UNTITLED } from '../../core/level/schema/level.ts'
import { isInside } from '../files/containment.ts'
import { copyProject, type FindCompanions } from './copy-project.ts'
import { Journal, type LevelJournal } from './journal.ts'
import { loadLevel, loadScripts, type Baseline } from './load-level.ts'
import { shareLinks } from './originals.ts'
import { OwnFiles, type OutsideChange } from './own-files.ts'
import { hashOf, readIfPresent, stemOf } from './project-files.ts'
import { ProjectWatch, type WatchServices } from './project-watch.ts'
import { saveLevel, type SaveOutcome } from './save-level.ts'

/** What the page knows of an open level. */
export interface ProjectInfo {
  id: string
  name: string
  /** Of the level file. Absent until it is first saved. */
  path?: string
}

export interface LevelServices extends WatchServices {
  findCompanions: FindCompanions
  onLevelChanged: (change: OutsideChange) => void
}

export interface SaveConsent {
  overwrite?: boolean
  dropComments?: boolean
}

/** A level that the editor has open: where it is, what is on disk, and its unsaved work. */
export class OpenLevel {
  path: string | undefined
  watch: ProjectWatch
  readonly files = new OwnFiles(
    () => this.path,
    (change) => this.services.onLevelChanged(change),
  )
  private name = UNTITLED
  /** What the page last recorded. It outlives a save, since the page's next difference may still be from it. */
  private journalled: LevelDocument | undefined
  private readonly journal: LevelJournal
  private readonly services: LevelServices
  private readonly inTurn = this.files.inTurn

  /** With no path, it is a never-saved level in a scratch project. One of the `start` methods comes next. */
  constructor(services: (id: string) => LevelServices, path?: string, journal: LevelJournal = new Journal()) {
    this.path = path
    this.journal = journal
    this.services = services(journal.id)
    this.watch = new ProjectWatch(this.folder, this.services)
  }

  get folder(): string {
    return this.path ? dirname(this.path) : this.journal.scratchFolder
  }

  get info(): ProjectInfo {
    const { id, scratchFolder } = this.journal
    // A level of a never-saved game has a file, but only in the scratch project.
    const path = this.path && !isInside(scratchFolder, this.path) ? this.path : undefined
    return { id, name: this.path ? stemOf(this.path) : this.name, path }
  }

  async startEmpty(name: string): Promise<void> {
    this.name = name
    await this.journal.claim()
  }

  /** Takes copies of a level and of what it uses, and leaves them as they are. */
  async startAsCopyOf(file: string, { wholeFolder }: { wholeFolder: boolean }): Promise<LevelDocument> {
    const { document, folder: from } = await loadLevel(file)
    await this.startEmpty(stemOf(file))
    const { findCompanions } = this.services
    if (wholeFolder) await cp(from, this.folder, { recursive: true, filter: (path) => path !== file })
    else
      await copyProject({
        document,
        from,
        to: this.folder,
        name: this.name,
        everything: false,
        findCompanions,
      })
    return document
  }

  async startFromJournal(): Promise<LevelDocument> {
    const { name, baseline, document } = await this.journal.readLevel()
    await this.startEmpty(name)
    const onDisk = this.path === undefined ? undefined : await loadLevel(this.path).catch(() => undefined)
    await this.files.settle(new Map(baseline), { hasComments: onDisk?.hasComments })
    await this.files.reportOutsideChanges()
    return document
  }

  /** For a level that has a path, where the first save will make its file. */
  async startUnwritten(): Promise<void> {
    await this.files.settle(new Map([[basename(this.requirePath()), '']]))
  }

  /** Reads the level from disk, at first or again. If that fails, nothing changes. */
  load(): Promise<LevelDocument> {
    return this.inTurn(async () => {
      const { document, hasComments, baseline } = await loadLevel(this.requirePath())
      await this.files.settle(baseline, { hasComments, expected: document.level.scripts })
      return document
    })
  }

  /** Reads scripts that are in the project but not yet in the document, with what they import. */
  adoptScripts(paths: string[]): Promise<LevelDocument['scripts']> {
    return this.inTurn(async () => {
      const { scripts, baseline } = await loadScripts(this.folder, paths)
      await this.files.rebase(new Map([...baseline, ...this.files.baseline]))
      return scripts
    })
  }

  save(
    document: LevelDocument,
    { overwrite, dropComments }: SaveConsent,
  ): Promise<SaveOutcome | { status: 'has-comments' }> {
    return this.inTurn(async () => {
      const { hasComments, baseline } = this.files
      if (hasComments && !dropComments) return { status: 'has-comments' as const }
      const outcome = await saveLevel(this.requirePath(), document, baseline, { overwrite })
      if (outcome.status === 'saved') await this.afterSave(baseline)
      return outcome
    })
  }

  /**
   * Returns the document if some of its files had to take other paths in the new folder, and the level's name
   * if it took the file's.
   */
  saveAs(
    path: string,
    given: LevelDocument,
  ): Promise<{ movedDocument?: LevelDocument; levelName?: string; warning?: string }> {
    return this.inTurn(async () => {
      // A name that the designer typed stays.
      const isUnnamed = [undefined, '', UNTITLED, this.info.name].includes(given.level.name)
      const levelName = isUnnamed ? stemOf(path).slice(0, MAX_NAME_LENGTH) : undefined
      const original = isUnnamed ? { ...given, level: { ...given.level, name: levelName } } : given
      const [from, to] = [this.folder, dirname(path)]
      const request = { document: original, from, to, name: stemOf(path), everything: !this.path }
      const { document, moved } =
        from === to
          ? { document: original, moved: new Map<string, string>() }
          : await copyProject({ ...request, findCompanions: this.services.findCompanions })
      const baseline: Baseline = new Map(from === to ? this.files.baseline : [])
      // The user agreed to replace this one file when they picked it.
      baseline.set(basename(path), hashOf((await readIfPresent(path)) ?? ''))
      const outcome = await saveLevel(path, document, baseline)
      if (outcome.status !== 'saved')
        throw new Error(
          `Not saved: ${outcome.paths.join(', ')} changed outside the editor. Save to another folder to keep both.`,
        )
      this.path = path
      await this.afterSave(baseline)
      if (from !== to) await this.moveWatch(from, moved)
      return { movedDocument: moved.size > 0 ? document : undefined, levelName, warning: outcome.warning }
    })
  }

  /** Records unsaved work: all of it, a change to what was last recorded, or that there is none. */
  record({ document, patch }: { document?: LevelDocument; patch?: Patch }): Promise<void> {
    return this.inTurn(async () => {
      if (patch && !this.journalled) throw new Error('There is no journal to add to.')
      this.journalled = patch && this.journalled ? applyPatch(this.journalled, patch) : document
      if (!this.journalled) return this.journal.clear()
      const { name, path } = this.info
      await this.journal.write({ name, path, baseline: [...this.files.baseline], document: this.journalled })
    })
  }

  close({ discard }: { discard: boolean }): Promise<void> {
    this.files.close()
    this.watch.close()
    return this.inTurn(async () => (discard ? this.journal.clear() : undefined))
  }

  /** After closing. It removes the scratch project, unless unsaved work needs it. */
  release(): Promise<void> {
    return this.journal.release()
  }

  private requirePath(): string {
    if (!this.path) throw new Error('This level has never been saved.')
    return this.path
  }

  private async afterSave(baseline: Baseline): Promise<void> {
    await this.journal.clear().catch(() => undefined)
    await this.files.settle(baseline)
  }

  private async moveWatch(from: string, moved: Map<string, string>): Promise<void> {
    const old = this.watch
    old.close()
    await shareLinks(from, this.folder, (path) => moved.get(path) ?? path).catch(() => undefined)
    this.watch = new ProjectWatch(this.folder, this.services)
    for (const [path, companions] of old.watched) await this.watch.watch(path, companions)
  }
}
