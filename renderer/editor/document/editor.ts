import { lastStep, NO_HISTORY, type History, type Moment, type Step } from '../../../core/level/history.ts'
import type { LevelDocument } from '../../../core/level/patch.ts'
import { emptyLevel, type Level } from '../../../core/level/schema/level.ts'
import type { LevelObject } from '../../../core/level/schema/object.ts'
import { findObject, findObjects } from '../../../core/level/structure.ts'
import { createStore } from '../../ui/store.ts'

export interface OpenProject {
  /** What the back end knows it by. */
  id: string
  name: string
  /** Absent until the level is first saved. */
  path?: string
}

export interface EditorState extends Moment {
  project: OpenProject | undefined
  /** Counts the levels opened. Save As changes the project, but not this. */
  opened: number
  history: History
  /** The last step in effect when the file was written. `'never'` means that no version here is on disk. */
  savedStep: Step | undefined | 'never'
  /** While a drag is under way, how things stood before it. */
  gestureStart: Moment | undefined
  /** If set, only these objects and their descendants are shown. */
  isolated: readonly string[] | undefined
  mode: 'editing' | 'walking'
}

const CLOSED: Omit<EditorState, 'opened'> = {
  project: undefined,
  document: { level: emptyLevel('Untitled'), scripts: {} },
  selection: [],
  history: NO_HISTORY,
  savedStep: undefined,
  gestureStart: undefined,
  isolated: undefined,
  mode: 'editing',
}

/** The open level. Change its document only through `editing.ts`, so that every edit can be undone. */
export const useEditor = createStore<EditorState>({ ...CLOSED, opened: 0 })

export function openDocument(project: OpenProject, document: LevelDocument, { unsaved = false } = {}): void {
  useEditor.setState(({ opened }) => ({
    ...CLOSED,
    project,
    document,
    savedStep: unsaved ? 'never' : undefined,
    opened: opened + 1,
  }))
}

export function closeDocument(): void {
  useEditor.setState(({ opened }) => ({ ...CLOSED, opened: opened + 1 }))
}

/** `step` is `lastStep(history)` as it was when the save began, since edits may have followed. */
export function markSaved(step: Step | undefined): void {
  useEditor.setState({ savedStep: step })
}

export function isDirty({ history, savedStep }: EditorState): boolean {
  return lastStep(history) !== savedStep
}

export function currentLevel(): Level {
  return useEditor.getState().document.level
}

export function useLevel(): Level {
  return useEditor((state) => state.document.level)
}

export function selectedIds(): readonly string[] {
  return useEditor.getState().selection
}

export function selectedObjects(): LevelObject[] {
  return findObjects(currentLevel(), selectedIds())
}

export function hasSelection(): boolean {
  return selectedIds().length > 0
}

export function select(ids: Iterable<string>): void {
  const selection = [...new Set(ids)].filter((id) => findObject(currentLevel(), id))
  const before = selectedIds()
  if (selection.length !== before.length || selection.some((id, index) => id !== before[index]))
    useEditor.setState({ selection })
}

export function toggleSelected(id: string): void {
  const selection = selectedIds()
  select(selection.includes(id) ? selection.filter((other) => other !== id) : [...selection, id])
}
