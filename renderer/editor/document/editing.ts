import { findEditFault } from '../../../core/level/edit-fault.ts'
import { record, travel, type Moment } from '../../../core/level/history.ts'
import type { LevelDocument } from '../../../core/level/patch.ts'
import type { Level } from '../../../core/level/schema/level.ts'
import { findObject } from '../../../core/level/structure.ts'
import { notify } from '../../ui/notices.ts'
import { useEditor } from './editor.ts'

export interface EditOptions {
  /** What is selected afterwards. By default, whatever was and still exists. */
  select?: readonly string[]
  /** Edits in a row with the same key are undone together. */
  mergeKey?: string
}

/** A drag: any number of updates that end as one step, or as none. */
export interface Gesture {
  /** `change` is always given the level as it was when the gesture began. */
  update: (change: (start: Level) => Level, select?: readonly string[]) => void
  commit: () => void
  cancel: () => void
}

let running: Gesture | undefined

/** One undo step. An edit that would make the level unreadable is refused with a notice, and gives false. */
export function edit(label: string, change: (level: Level) => Level, options?: EditOptions): boolean {
  return editDocument(label, (document) => ({ ...document, level: change(document.level) }), options)
}

export function editDocument(
  label: string,
  change: (document: LevelDocument) => LevelDocument,
  options: EditOptions = {},
): boolean {
  running?.commit()
  const { document, selection } = useEditor.getState()
  const before = { document, selection }
  return finish(label, before, momentOf(change(document), options.select ?? selection), options.mergeKey)
}

export function beginGesture(label: string): Gesture {
  running?.commit()
  const { document, selection } = useEditor.getState()
  const start = { document, selection }
  // Another edit, an undo or a change of level ends a gesture, and its tool may not have heard.
  const isLive = (): boolean => useEditor.getState().gestureStart === start
  useEditor.setState({ gestureStart: start })
  return (running = {
    update(change, select = selection) {
      if (isLive()) useEditor.setState(momentOf({ ...document, level: change(document.level) }, select))
    },
    commit() {
      if (isLive()) finish(label, start, useEditor.getState())
    },
    cancel() {
      if (isLive()) useEditor.setState({ ...start, gestureStart: undefined })
    },
  })
}

/** Undoes or redoes until this many steps are in effect. */
export function travelTo(done: number): void {
  running?.cancel()
  const state = useEditor.getState()
  useEditor.setState(travel(state.history, state, done))
}

/** During a drag, it only takes back the drag. */
export function undo(): void {
  const { history, gestureStart } = useEditor.getState()
  if (gestureStart) running?.cancel()
  else travelTo(history.done - 1)
}

export function redo(): void {
  travelTo(useEditor.getState().history.done + 1)
}

function momentOf(document: LevelDocument, selection: readonly string[]): Moment {
  const existing = selection.filter((id) => findObject(document.level, id))
  return { document, selection: existing.length === selection.length ? selection : existing }
}

function finish(label: string, before: Moment, { document, selection }: Moment, mergeKey?: string): boolean {
  const fault = findEditFault(before.document.level, document.level)
  if (fault !== undefined) {
    useEditor.setState({ ...before, gestureStart: undefined })
    notify(`That change was not made: ${fault}`, 'warning')
    return false
  }
  const history = record(useEditor.getState().history, before, { document, selection }, label, mergeKey)
  useEditor.setState({ document, selection, history, gestureStart: undefined })
  return true
}
