import { createStore } from '../../ui/store.ts'
import type { Editor } from '../document/editor.ts'
import { announceOpened } from './feature.ts'

/** Only the window's own parts look here. Everything else is given its editor. */
export const useOpenLevel = createStore<{ editor?: Editor; count: number }>({ count: 0 })

export function openEditor(): Editor | undefined {
  return useOpenLevel.getState().editor
}

/** Closes the level that the window has, and shows this one or none. */
export function showLevel(editor: Editor | undefined): void {
  openEditor()?.close()
  if (editor) announceOpened(editor)
  useOpenLevel.setState(({ count }) => ({ editor, count: count + 1 }))
}
