import { createContext, useContext } from 'react'
import { useStore } from 'zustand'
import type { Level } from '../../../core/level/schema/level.ts'
import type { AssetState } from './assets.ts'
import type { CheckState } from './check/check.ts'
import type { Editor, EditorState } from './editor.ts'

export const EditorContext = createContext<Editor | undefined>(undefined)

/** For a component that is shown only while a level is open. It is mounted afresh for each level. */
export function useEditor(): Editor {
  const editor = useContext(EditorContext)
  if (!editor) throw new Error('No level is open')
  return editor
}

export function useEditorState<Value>(select: (state: EditorState) => Value): Value {
  return useStore(useEditor().store, select)
}

export function useLevel(): Level {
  return useEditorState((state) => state.document.level)
}

export function useAsset(source: string): AssetState | undefined {
  return useStore(useEditor().assets.store, ({ assets }) => assets.get(source))
}

export function useCheck<Value = CheckState>(select = (state: CheckState) => state as Value): Value {
  return useStore(useEditor().check.store, select)
}
