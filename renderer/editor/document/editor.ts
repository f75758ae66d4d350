import type { StoreApi } from 'zustand'
import { findEditFault } from '../../../core/level/edit-fault.ts'
import type { Insertion } from '../../../core/level/edits/copy.ts'
import { withFollowers } from '../../../core/level/edits/follow.ts'
import type { Tell } from '../../../core/level/edits/tell.ts'
import {
  amend,
  lastStep,
  NO_HISTORY,
  record,
  travel,
  type History,
  type Moment,
  type Step,
} from '../../../core/level/history.ts'
import type { LevelDocument } from '../../../core/level/patch.ts'
import type { Level } from '../../../core/level/schema/level.ts'
import type { LevelObject } from '../../../core/level/schema/object.ts'
import { findObject, findObjects } from '../../../core/level/structure.ts'
import type { BackendEvents } from '../../../main/api/events.ts'
import { Notices } from '../../ui/notices.ts'
import { createStore } from '../../ui/store.ts'
import { onBackendEvent } from '../backend/client.ts'
import { Assets } from './assets.ts'
import { Check } from './check/check.ts'
import type { OpenGame } from './game/open-game.ts'
import { stillSetAside } from './isolation.ts'
import { Log } from './log.ts'
import { LevelSolids } from './solids.ts'

export interface OpenProject {
  /** What the back end knows it by. */
  id: string
  name: string
  /** Absent until the level is first saved. */
  path?: string
}

export interface EditorState extends Moment {
  /** Save As changes it. */
  project: OpenProject
  history: History
  /** The last step in effect when the file was written. `'never'` means that no version here is on disk. */
  savedStep: Step | undefined | 'never'
  /** While a drag is under way, how things stood before it. */
  gestureStart: Moment | undefined
  /** While something is isolated, the objects that are out of sight for it. */
  setAside: ReadonlySet<string> | undefined
  mode: 'editing' | 'walking'
  /** False while another level of its game has the window. */
  isShown: boolean
}

export interface EditOptions {
  /** What is selected afterwards. By default, whatever was and still exists. */
  select?: readonly string[]
  /** Edits in a row with the same key are undone together. */
  mergeKey?: string
  /** It is the late result of the last step, and is undone with that. */
  amends?: boolean
}

/** `tell` is for what it changes beyond what the designer named. */
export type Change<Result = Level> = (level: Level, tell: Tell) => Result

/** A drag: any number of updates that end as one step, or as none. */
export interface Gesture {
  /** `change` is always given the level as it was when the gesture began. */
  update: (change: Change, select?: readonly string[]) => void
  commit: () => void
  cancel: () => void
}

const SAID_OF_EDIT = 'last edit'

/** One open level, and the owner of all its state. Closing the level drops it. It needs no window. */
export class Editor {
  readonly #closing = new AbortController()
  readonly #parts = new Map<unknown, unknown>()
  #gesture: Gesture | undefined
  #showing = new AbortController()

  /** Whatever works for this level stops at this signal. */
  readonly closed = this.#closing.signal
  /** Change the document only by the methods here, so that every edit can be undone. */
  readonly store: StoreApi<EditorState>
  /** The game that it was opened as part of, which owns it. */
  readonly game: OpenGame | undefined
  readonly assets: Assets
  readonly solids: LevelSolids
  readonly check: Check
  readonly log = new Log()
  readonly notices = new Notices()
  readonly notify = this.notices.notify
  readonly notifyAll = this.notices.notifyAll
  readonly reportError = this.notices.reportError

  constructor(
    project: OpenProject,
    document: LevelDocument,
    { unsaved = false, game }: { unsaved?: boolean; game?: OpenGame } = {},
  ) {
    this.game = game
    this.store = createStore<EditorState>({
      project,
      document,
      selection: [],
      history: NO_HISTORY,
      savedStep: unsaved ? 'never' : undefined,
      gestureStart: undefined,
      setAside: undefined,
      mode: 'editing',
      isShown: game === undefined,
    })
    if (game) this.#showing.abort()
    this.assets = new Assets(this)
    this.solids = new LevelSolids(this)
    this.check = new Check(this)
  }

  get state(): EditorState {
    return this.store.getState()
  }

  get project(): OpenProject {
    return this.state.project
  }

  get document(): LevelDocument {
    return this.state.document
  }

  get level(): Level {
    return this.document.level
  }

  get selection(): readonly string[] {
    return this.state.selection
  }

  get selectedObjects(): LevelObject[] {
    return findObjects(this.level, this.selection)
  }

  subscribe(listener: (state: EditorState, before: EditorState) => void): () => void {
    return this.store.subscribe(listener)
  }

  /** What a higher layer keeps for this level, made when first asked for. See `perLevel`. */
  part<Part>(make: (editor: Editor) => Part): Part {
    if (!this.#parts.has(make)) this.#parts.set(make, make(this))
    return this.#parts.get(make) as Part
  }

  /** Above all for ending a subscription to something that outlives the level, such as a setting. */
  onClose(stop: () => void): void {
    this.closed.addEventListener('abort', stop)
  }

  /** Ends when the level next leaves the window, for another of its game or for good. */
  get hidden(): AbortSignal {
    return this.#showing.signal
  }

  /** Calls `start` each time that the level has the window, with the signal that ends that time. */
  whileShown(start: (hidden: AbortSignal) => void): void {
    if (this.state.isShown) start(this.hidden)
    this.subscribe(({ isShown }, before) => isShown && !before.isShown && start(this.hidden))
  }

  setShown(isShown: boolean): void {
    if (isShown === this.state.isShown) return
    this.#gesture?.cancel()
    if (isShown) this.#showing = new AbortController()
    else this.#showing.abort()
    this.store.setState({ isShown })
  }

  /** Hears what the back end says of this level's files. */
  onDiskChange(
    type: 'files-changed' | 'level-changed',
    listener: (paths: string[], isGone?: true) => void,
  ): void {
    this.onClose(
      onBackendEvent(
        type,
        (change: BackendEvents['level-changed']) =>
          change.projectId === this.project.id && listener(change.paths, change.isGone),
      ),
    )
  }

  close(): void {
    this.#showing.abort()
    this.#closing.abort()
  }

  select(ids: Iterable<string>): void {
    const selection = [...new Set(ids)].filter((id) => findObject(this.level, id))
    const before = this.selection
    if (selection.length !== before.length || selection.some((id, index) => id !== before[index]))
      this.store.setState({ selection })
  }

  toggleSelected(id: string): void {
    const { selection } = this
    this.select(selection.includes(id) ? selection.filter((other) => other !== id) : [...selection, id])
  }

  /** `step` is `lastStep(history)` as it was when the save began, since edits may have followed. */
  markSaved(step: EditorState['savedStep']): void {
    this.store.setState({ savedStep: step })
  }

  /** One undo step. An edit that would make the level unreadable is refused with a notice, and gives false. */
  edit(label: string, change: Change, options?: EditOptions): boolean {
    this.#gesture?.commit()
    const { level, say } = this.#outcomeOf(change, this.level)
    const isMade = this.editDocument(label, (document) => ({ ...document, level }), options)
    if (isMade) say()
    return isMade
  }

  /** An edit that adds objects, which are then selected. */
  insert(label: string, change: Change<Insertion>): boolean {
    const select: string[] = []
    const add: Change = (start, tell) => {
      const { level, roots } = change(start, tell)
      for (const id of roots) select.push(id)
      return level
    }
    return this.edit(label, add, { select })
  }

  editDocument(
    label: string,
    change: (document: LevelDocument) => LevelDocument,
    options: EditOptions = {},
  ): boolean {
    this.#gesture?.commit()
    const { document, selection } = this.state
    const after = momentOf(change(document), options.select ?? selection)
    return this.#finish(label, { document, selection }, after, options)
  }

  beginGesture(label: string): Gesture {
    this.#gesture?.commit()
    const { document, selection } = this.state
    const start = { document, selection }
    // Another edit or an undo ends a gesture, and its tool may not have heard.
    const isLive = (): boolean => this.state.gestureStart === start
    this.store.setState({ gestureStart: start })
    let say = (): void => undefined
    return (this.#gesture = {
      update: (change, select = selection) => {
        if (!isLive()) return
        const outcome = this.#outcomeOf(change, document.level)
        say = outcome.say
        this.#show(momentOf({ ...document, level: outcome.level }, select))
      },
      commit: () => {
        if (isLive() && this.#finish(label, start, this.state)) say()
      },
      cancel: () => {
        if (isLive()) this.store.setState({ ...start, gestureStart: undefined })
      },
    })
  }

  /** Undoes or redoes until this many steps are in effect. */
  travelTo(done: number): void {
    this.#gesture?.cancel()
    this.notices.withdraw(SAID_OF_EDIT)
    this.store.setState(travel(this.state.history, this.state, done))
  }

  /** During a drag, it only takes back the drag. */
  undo(): void {
    const { history, gestureStart } = this.state
    if (gestureStart) this.#gesture?.cancel()
    else this.travelTo(history.done - 1)
  }

  redo(): void {
    this.travelTo(this.state.history.done + 1)
  }

  /** The level after a change and all that follows from it, and a way to show what they said. */
  #outcomeOf(change: Change, start: Level): { level: Level; say: () => void } {
    const said = new Set<string>()
    const tell: Tell = (sentence) => void said.add(sentence)
    const changed = change(start, tell)
    // What merely follows, as a doorway does its room, is no cause for alarm.
    const tone = said.size > 0 ? 'warning' : 'info'
    const level = withFollowers(start, changed, tell)
    const say = (): void => {
      this.notices.withdraw(SAID_OF_EDIT)
      this.notifyAll([...said], tone, SAID_OF_EDIT)
    }
    return { level, say }
  }

  #finish(
    label: string,
    before: Moment,
    { document, selection }: Moment,
    options: EditOptions = {},
  ): boolean {
    const fault = findEditFault(before.document.level, document.level)
    if (fault !== undefined) {
      this.store.setState({ ...before, gestureStart: undefined })
      this.notify(`That change was not made: ${fault}`, 'warning')
      return false
    }
    const history = options.amends
      ? amend(this.state.history, before, { document, selection })
      : record(this.state.history, before, { document, selection }, label, options.mergeKey)
    this.#show({ document, selection, history, gestureStart: undefined })
    return true
  }

  #show(edited: Moment & Partial<EditorState>): void {
    const setAside = stillSetAside(this.state.setAside, this.level, edited.document.level)
    this.store.setState({ ...edited, setAside })
  }
}

export function isDirty({ history, savedStep }: EditorState): boolean {
  return lastStep(history) !== savedStep
}

/** Without a drag that is still under way. */
export function settledDocument({ gestureStart, document }: EditorState): LevelDocument {
  return gestureStart?.document ?? document
}

export function hasSelection({ selection }: Editor): boolean {
  return selection.length > 0
}

function momentOf(document: LevelDocument, selection: readonly string[]): Moment {
  const existing = selection.filter((id) => findObject(document.level, id))
  return { document, selection: existing.length === selection.length ? selection : existing }
}
