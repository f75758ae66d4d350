import type { StoreApi } from 'zustand'
import { findGameFault } from '../../../../core/level/game/game-file.ts'
import type { GameFile } from '../../../../core/level/game/schema.ts'
import { lastStep } from '../../../../core/level/history.ts'
import type { OpenedGame, OpenedGameLevel } from '../../../../main/project/open-game.ts'
import { notify } from '../../../ui/notices.ts'
import { createStore } from '../../../ui/store.ts'
import { call } from '../../backend/client.ts'
import { fileNameOf } from '../../backend/file-kinds.ts'
import { gameSubject } from '../check/subjects.ts'
import { Searches } from '../check/searches.ts'
import { Editor, isDirty, settledDocument, type Change, type OpenProject } from '../editor.ts'
import { doneIn, type GameStep } from './game-history.ts'
import { shareScripts } from './shared-scripts.ts'

export interface GameState {
  file: GameFile
  /** What the disk holds. `'never'` means that no version here is on disk. */
  saved: GameFile | 'never'
  /** Edits of the game, undone ones included, and how many of them are in effect. */
  steps: readonly GameStep[]
  done: number
  /** By path in the game. A level that is taken out of the game stays here, so that Undo brings back its work too. */
  editors: ReadonlyMap<string, Editor>
  /** Why each of the others could not be read. */
  faults: ReadonlyMap<string, string>
  /** Counts the finished edits and the saves of its levels, for whatever shows something of them all. */
  revision: number
}

/** A game of many levels, and the owner of an `Editor` for each. It needs no window. */
export class OpenGame {
  readonly #closing = new AbortController()
  /** Levels that were made here and have no file yet. */
  readonly #unwritten = new Set<Editor>()

  readonly closed = this.#closing.signal
  readonly project: OpenProject
  /** Change the file only by `edit`, so that it can be undone. */
  readonly store: StoreApi<GameState>
  readonly searches: Searches

  constructor({ project, game, isUnsaved, levels }: OpenedGame) {
    this.project = project
    this.store = createStore<GameState>({
      file: game,
      saved: isUnsaved ? 'never' : game,
      steps: [],
      done: 0,
      editors: new Map(),
      faults: new Map(),
      revision: 0,
    })
    this.searches = new Searches(gameSubject(this))
    for (const level of levels) this.#admit(level)
  }

  get state(): GameState {
    return this.store.getState()
  }

  get file(): GameFile {
    return this.state.file
  }

  get name(): string {
    return this.file.name ?? this.project.name
  }

  /** In the game's order, with a gap for a level that could not be read. */
  get listed(): (Editor | undefined)[] {
    return this.file.levels.map((path) => this.editorAt(path))
  }

  /** Those that Save has to write. A level that was taken out of the game is still a level, if it has a file. */
  get unsavedLevels(): Editor[] {
    const isWanted = (editor: Editor): boolean => this.placeOf(editor) >= 0 || !this.#unwritten.has(editor)
    return [...this.state.editors.values()].filter((editor) => isDirty(editor.state) && isWanted(editor))
  }

  get isDirty(): boolean {
    return this.file !== this.state.saved || this.unsavedLevels.length > 0
  }

  editorAt(path: string | undefined): Editor | undefined {
    return path === undefined ? undefined : this.state.editors.get(path)
  }

  /** In the game's list, or -1. */
  placeOf(editor: Editor): number {
    return this.listed.indexOf(editor)
  }

  pathOf(editor: Editor): string | undefined {
    return this.file.levels[this.placeOf(editor)]
  }

  /** What the designer calls the level with this path. */
  nameOf(path: string): string {
    const name = this.editorAt(path)?.level.name
    return name !== undefined && name !== '' ? name : fileNameOf(path).replace(/(\.level)?\.json$/i, '')
  }

  /** Calls `take` for each of its editors, those that come later too. */
  withEach(take: (editor: Editor) => void): void {
    for (const editor of this.state.editors.values()) take(editor)
    this.store.subscribe(({ editors }, before) => {
      if (editors === before.editors) return
      for (const [path, editor] of editors) if (!before.editors.has(path)) take(editor)
    })
  }

  /** Reads a level that is not open yet. If that fails, `faults` has the reason. */
  async openLevel(level: string): Promise<Editor | undefined> {
    return (
      this.editorAt(level) ?? this.#admit(await call('game.openLevel', { gameId: this.project.id, level }))
    )
  }

  /** Adds a level at the end of the game. */
  async addNewLevel(name: string): Promise<Editor | undefined> {
    const opened = await call('game.newLevel', { gameId: this.project.id, name, listed: this.file.levels })
    const editor = this.#admit(opened)
    if (editor) this.#unwritten.add(editor)
    return this.edit(`Add ${name}`, (file) => ({ ...file, levels: [...file.levels, opened.path] }))
      ? editor
      : undefined
  }

  /**
   * One undo step, with what `inLevels` does to each level. An edit that would make the game or a level unreadable
   * is refused with a notice, and gives false.
   */
  edit(label: string, change: (file: GameFile) => GameFile, inLevels?: Change): boolean {
    const [before, changed] = [this.file, change(this.file)]
    const after = JSON.stringify(changed) === JSON.stringify(before) ? before : changed
    const hasLevel = after.levels.some((path) => this.editorAt(path))
    const fault =
      findGameFault(after)?.reason ?? (hasLevel ? undefined : 'the game needs a level that can be read.')
    if (fault !== undefined) {
      notify(`That change was not made: ${fault}`, 'warning')
      return false
    }
    const touched: GameStep['touched'] = new Map()
    for (const editor of this.listed) {
      if (!editor || !inLevels) continue
      const last = lastStep(editor.state.history)
      if (!editor.edit(label, inLevels)) {
        for (const other of touched.keys()) other.undo()
        return false
      }
      const step = lastStep(editor.state.history)
      if (step && step !== last) touched.set(editor, step)
    }
    if (touched.size === 0 && after === before) return true
    const { steps, done, editors } = this.state
    const step = { label, before, after, touched, doneAt: doneIn(editors.values()) }
    this.store.setState({ file: after, steps: [...steps.slice(0, done), step], done: done + 1 })
    return true
  }

  close(): void {
    this.#closing.abort()
    for (const editor of this.state.editors.values()) editor.close()
  }

  #admit(level: OpenedGameLevel): Editor | undefined {
    if (this.closed.aborted) return undefined
    const faults = new Map(this.state.faults)
    if ('fault' in level) return void this.store.setState({ faults: faults.set(level.path, level.fault) })
    faults.delete(level.path)
    const editor = new Editor(level.project, level.document, { unsaved: level.isUnsaved, game: this })
    editor.subscribe((now, before) => {
      if (!isDirty(now)) this.#unwritten.delete(editor)
      if (settledDocument(now) !== settledDocument(before) || now.savedStep !== before.savedStep)
        this.store.setState({ revision: this.state.revision + 1 })
    })
    this.store.setState({ faults, editors: new Map(this.state.editors).set(level.path, editor) })
    shareScripts(this, editor)
    return editor
  }
}

/** Of the level or, if it is part of a game, of the whole of that. */
export function hasUnsavedWork(editor: Editor): boolean {
  return editor.game?.isDirty ?? isDirty(editor.state)
}
