import { basename, dirname, join } from 'node:path'
import type { GameFile } from '../../core/level/game/schema.ts'
import { messageOf } from '../../core/level/input-error.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { isInside } from '../files/containment.ts'
import { GameJournal } from './game-journal.ts'
import type { GameWork, Journal } from './journal.ts'
import { OpenLevel, type LevelServices, type ProjectInfo, type SaveConsent } from './open-level.ts'
import { OwnFiles } from './own-files.ts'
import { pathBelow, stemOf } from './project-files.ts'
import { readGameFile } from './read-game-file.ts'
import { saveGame, type SaveOutcome } from './save-level.ts'

/** `path` is as the game file has it. A level that cannot be read leaves the rest of the game usable. */
export type OpenedGameLevel = { path: string } & (
  { project: ProjectInfo; document: LevelDocument; isUnsaved: boolean } | { fault: string }
)

export interface OpenedGame {
  project: ProjectInfo
  game: GameFile
  isUnsaved: boolean
  levels: OpenedGameLevel[]
}

/** A game that the editor has open: its file, its levels, and the unsaved work of them all. */
export class OpenGame {
  /** In the scratch project, if the game was never saved. */
  readonly file: string
  /** By their path in the game. One that is taken out of it stays open, since that can be undone. */
  readonly levels = new Map<string, OpenLevel>()
  private readonly files: OwnFiles
  private readonly work: GameJournal
  private readonly services: (id: string) => LevelServices
  private saved: GameFile
  private unsaved: GameFile | undefined

  /** With `work`, it is as that left it. */
  static async open(
    services: (id: string) => LevelServices,
    file: string,
    journal: Journal,
    work?: GameWork,
  ): Promise<{ game: OpenGame; opened: OpenedGame }> {
    const read = await readGameFile(file).catch((error: unknown) => {
      if (!work) throw error
      return undefined
    })
    const restored = work && (work.isUnsaved || !read) ? work : undefined
    const document = restored?.game ?? read?.game
    if (!document) throw new Error(`${file} cannot be read.`)
    const game = new OpenGame(services, file, journal, document, work?.levels)
    game.unsaved = restored?.game
    if (work) await journal.claim()
    await game.files.settle(new Map(restored?.baseline ?? read?.baseline), { hasComments: read?.hasComments })
    const levels: OpenedGameLevel[] = []
    for (const path of new Set([...document.levels, ...game.work.levels.keys()]))
      levels.push(await game.openLevel(path))
    return { game, opened: { project: game.info, game: document, isUnsaved: restored !== undefined, levels } }
  }

  private constructor(
    services: (id: string) => LevelServices,
    file: string,
    journal: Journal,
    document: GameFile,
    levelWork?: GameWork['levels'],
  ) {
    this.file = file
    this.services = services
    this.saved = document
    this.files = new OwnFiles(() => file, services(journal.id).onLevelChanged)
    const gameWork = (): Omit<GameWork, 'levels'> => ({
      name: this.info.name,
      path: this.info.path,
      baseline: [...this.files.baseline],
      game: this.unsaved ?? this.saved,
      isUnsaved: this.unsaved !== undefined,
    })
    this.work = new GameJournal(journal, gameWork, levelWork)
  }

  get folder(): string {
    return dirname(this.file)
  }

  get info(): ProjectInfo {
    const { id, scratchFolder } = this.work.journal
    return { id, name: stemOf(this.file), path: isInside(scratchFolder, this.file) ? undefined : this.file }
  }

  levelAt(path: string): OpenLevel {
    const level = this.levels.get(path)
    if (!level) throw new Error(`${path} is not open.`)
    return level
  }

  /** With `fresh`, it is a new level, which has no file until it is saved. */
  async openLevel(path: string, fresh?: LevelDocument): Promise<OpenedGameLevel> {
    if (this.levels.has(path)) throw new Error(`${path} is already open.`)
    const level = new OpenLevel(this.services, pathBelow(this.folder, path), this.work.partFor(path))
    const hasWork = this.work.levels.has(path)
    try {
      if (fresh) await level.startUnwritten()
      const document = fresh ?? (await (hasWork ? level.startFromJournal() : level.load()))
      this.levels.set(path, level)
      return { path, project: level.info, document, isUnsaved: hasWork || fresh !== undefined }
    } catch (error) {
      await level.close({ discard: false })
      return { path, fault: messageOf(error) }
    }
  }

  /** Reads the game file again. If that fails, nothing changes. */
  load(): Promise<GameFile> {
    return this.files.inTurn(async () => {
      const { game, hasComments, baseline } = await readGameFile(this.file)
      await this.files.settle(baseline, { hasComments })
      return (this.saved = game)
    })
  }

  save(game: GameFile, consent: SaveConsent): Promise<SaveOutcome | { status: 'has-comments' }> {
    return this.files.inTurn(async () => {
      const { hasComments, baseline } = this.files
      if (hasComments && !consent.dropComments) return { status: 'has-comments' as const }
      const outcome = await saveGame(this.file, game, baseline, consent)
      if (outcome.status !== 'saved') return outcome
      this.saved = game
      await this.files.settle(baseline)
      await this.record(undefined).catch(() => undefined)
      return outcome
    })
  }

  /** A script that one level has saved is no outside change to the others that use it. */
  shareScriptsOf(writer: OpenLevel, { scripts }: LevelDocument): void {
    const hashes = new Map(
      Object.keys(scripts).map((path) => [join(writer.folder, path), writer.files.baseline.get(path)]),
    )
    for (const { folder, files } of this.levels.values()) {
      for (const [path, known] of files.baseline)
        // A script that was missing is left to turn up, so that the level reads it.
        if (known !== '') files.baseline.set(path, hashes.get(join(folder, path)) ?? known)
    }
  }

  /** Records the game file's unsaved state, or that it has none. Each level records its own. */
  record(game: GameFile | undefined): Promise<void> {
    this.unsaved = game
    return this.work.write()
  }

  async close({ discard }: { discard: boolean }): Promise<void> {
    this.files.close()
    await Promise.all([...this.levels.values()].map((level) => level.close({ discard: false })))
    if (discard) await this.work.discard()
  }

  /** After closing. It removes the scratch project, unless unsaved work needs it. */
  release(): Promise<void> {
    return this.work.journal.release()
  }
}

/** Where the file of a game with this unsaved work is. */
export function fileOfWork({ path, baseline }: GameWork, journal: Journal): string {
  return path ?? join(journal.scratchFolder, basename(baseline[0][0]))
}
