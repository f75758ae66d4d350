import { useStore, type StoreApi } from 'zustand'
import { createStore } from '../../ui/store.ts'
import { useEditor } from './editor-context.ts'
import type { Editor } from './editor.ts'

/** Declares something that each open level has one of. Its editor keeps it, so it goes when the level closes. */
export function perLevel<Part>(make: (editor: Editor) => Part): (editor: Editor) => Part {
  return (editor) => editor.part(make)
}

export interface LevelStore<State> {
  of: (editor: Editor) => StoreApi<State>
  useState: <Value = State>(select?: (state: State) => Value) => Value
}

/** Declares a store that starts afresh with each level. */
export function levelStore<State>(initial: State): LevelStore<State> {
  const of = perLevel(() => createStore(initial))
  return {
    of,
    useState: <Value>(select = (state: State) => state as unknown as Value) =>
      useStore(of(useEditor()), select),
  }
}
