import type { Editor } from '../document/editor.ts'
import { levelStore } from '../document/per-level.ts'
import { scriptPathsOf } from '../document/script-edits.ts'
import { showPanel } from './layout.ts'

/** In pixels: enough for a handler and what is round it. */
const ROOM_TO_WRITE = 280

interface CodePane {
  /** The tab last chosen, which may since have gone. */
  chosen: string | undefined
  /** Where the cursor is to go, with the focus, as soon as the editor can put it there. */
  wanted: { line?: number; column?: number } | undefined
}

export const codePane = levelStore<CodePane>({ chosen: undefined, wanted: undefined })

export function shownScript(editor: Editor): string | undefined {
  const paths = scriptPathsOf(editor.document)
  return paths.find((path) => path === codePane.of(editor).getState().chosen) ?? paths.at(0)
}

/** Brings up the code pane with the cursor in this script. Lines and columns count from 1. */
export function revealScript(editor: Editor, path: string, line?: number, column?: number): void {
  if (!scriptPathsOf(editor.document).includes(path))
    return editor.notify(`${path} is not one of this level’s scripts.`, 'warning')
  showPanel(editor, 'code', ROOM_TO_WRITE)
  codePane.of(editor).setState({ chosen: path, wanted: { line, column } })
}
