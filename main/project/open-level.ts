import { cp } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import pLimit from 'p-limit'
import { applyPatch, type LevelDocument, type Patch } from '../../core/level/patch.ts'
import { MAX_NAME_LENGTH, UNTITLED } from '../../core/level/schema/level.ts'
import { copyProject, type FindCompanions } from './copy-project.ts'
import { FileWatcher } from './file-watcher.ts'
import { Journal } from './journal.ts'
import { loadLevel, loadScripts, type Baseline } from './load-level.ts'
import { shareLinks } from './originals.ts'
import { hashOf, isFile, pathBelow, readIfPresent, stemOf } from './project-files.ts'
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
  onLevelChanged: (change: { paths: string[]; isGone?: true }) => void
}

export interface SaveConsent {
  overwrite?: boolean
  dropComments?: boolean
}

/** A level that the editor has open: where it is, what is on disk, and its unsaved work. */
export class OpenLevel {
  path: string | undefined
  watch: ProjectWatch
  private name = UNTITLED
  private baseline: Baseline = new Map()
  private hasComments = false
  private hasToldOfChange = false
  /** What the page last recorded. It outlives a save, since the page's next difference may still be from it. */
  private journalled: LevelDocument | undefined
  private readonly journal: Journal
  private readonly services: LevelServices
  private readonly levelFiles = new FileWatcher(() => void this.reportOutsideChanges())
  /** A save, a reload and a look at the disk must never see each other half done. */
  private readonly inTurn = pLimit(1)

  /** With no path, it is a never-saved level in a scratch project. One of the `start` methods comes next. */
  constructor(services: (id: string) => LevelServices, path?: string, journal = new Journal()) {
    this.path = path
    this.journal = journal
    this.services = services(journal.id)
    this.watch = new ProjectWatch(this.folder, this.services)
  }

  get folder(): string {
    return this.path ? dirname(this.path) : this.journal.scratchFolder
  }

  get info(): ProjectInfo {
    return { id: this.journal.id, name: this.path ? stemOf(this.path) : this.name, path: this.path }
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
    const { name, baseline, document } = await this.journal.read()
    await this.startEmpty(name)
    if (this.path)
      this.hasComments = (await loadLevel(this.path).catch(() => undefined))?.hasComments ?? false
    await this.rebase(new Map(baseline))
    if (this.path) await this.reportOutsideChanges()
    return document
  }

  /** Reads the level from disk, at first or again. If that fails, nothing changes. */
  load(): Promise<LevelDocument> {
    return this.inTurn(async () => {
      const { document, hasComments, baseline } = await loadLevel(this.requirePath())
      this.hasComments = hasComments
      this.hasToldOfChange = false
      await this.rebase(baseline, document.level.scripts)
      return document
    })
  }

  /** Reads scripts that are in the project but not yet in the document, with what they import. */
  adoptScripts(paths: string[]): Promise<LevelDocument['scripts']> {
    return this.inTurn(async () => {
      const { scripts, baseline } = await loadScripts(this.folder, paths)
      await this.rebase(new Map([...baseline, ...this.baseline]))
      return scripts
    })
  }

  save(
    document: LevelDocument,
    { overwrite, dropComments }: SaveConsent,
  ): Promise<SaveOutcome | { status: 'has-comments' }> {
    return this.inTurn(async () => {
      if (this.hasComments && !dropComments) return { status: 'has-comments' as const }
      const outcome = await saveLevel(this.requirePath(), document, this.baseline, { overwrite })
      if (outcome.status === 'saved') await this.afterSave(this.baseline)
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
      const baseline: Baseline = new Map(from === to ? this.baseline : [])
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
      await this.journal.write({ name, path, baseline: [...this.baseline], document: this.journalled })
    })
  }

  close({ discard }: { discard: boolean }): Promise<void> {
    this.levelFiles.close()
    this.watch.close()
    return this.inTurn(async () => (discard ? this.journal.clear() : undefined))
  }

  /** After closing. It removes the scratch project, unless unsaved work needs it. */
  release(): Promise<void> {
    return this.journal.release()
  }

  /** Tells the page of files that are no longer as we read or wrote them, and when they all are again. */
  private reportOutsideChanges(): Promise<void> {
    return this.inTurn(async () => {
      const changed: string[] = []
      for (const [path, hash] of this.baseline) {
        const content = await readIfPresent(join(this.folder, path)).catch(() => undefined)
        if ((content ? hashOf(content) : '') !== hash) changed.push(path)
      }
      const isGone = !(await isFile(this.requirePath()))
      if (changed.length > 0 || this.hasToldOfChange)
        this.services.onLevelChanged({ paths: changed, ...(isGone && { isGone }) })
      this.hasToldOfChange = changed.length > 0
    })
  }

  private requirePath(): string {
    if (!this.path) throw new Error('This level has never been saved.')
    return this.path
  }

  private async afterSave(baseline: Baseline): Promise<void> {
    this.hasComments = this.hasToldOfChange = false
    await this.journal.clear().catch(() => undefined)
    await this.rebase(baseline)
  }

  /** `expected` are scripts that the level names, so that a missing one is noticed when it turns up. */
  private async rebase(baseline: Baseline, expected: string[] = []): Promise<void> {
    for (const path of expected) if (!baseline.has(path)) baseline.set(path, '')
    this.baseline = baseline
    if (this.path)
      await this.levelFiles.watch(
        'level',
        [...baseline.keys()].map((path) => pathBelow(this.folder, path)),
      )
  }

  private async moveWatch(from: string, moved: Map<string, string>): Promise<void> {
    const old = this.watch
    old.close()
    await shareLinks(from, this.folder, (path) => moved.get(path) ?? path).catch(() => undefined)
    this.watch = new ProjectWatch(this.folder, this.services)
    for (const [path, companions] of old.watched) await this.watch.watch(path, companions)
  }
}
