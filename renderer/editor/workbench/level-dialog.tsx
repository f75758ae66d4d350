import type { ReactNode } from 'react'
import { showDialog } from '../../ui/ask.tsx'
import { EditorContext } from '../document/editor-context.ts'
import type { Editor } from '../document/editor.ts'

/** A dialog about a level, which closes when that leaves the window. */
export function showLevelDialog<Answer = void>(
  editor: Editor,
  render: (close: (answer?: Answer) => void) => ReactNode,
): Promise<Answer | undefined> {
  return showDialog((close) => <EditorContext value={editor}>{render(close)}</EditorContext>, editor.hidden)
}
