import { showPanel } from '../../workbench/layout.ts'
import { useEditor } from '../../document/editor.ts'
import { createStore } from '../../../ui/store.ts'
import { notify } from '../../../ui/notices.ts'
import { scriptPathsOf } from './script-edits.ts'

/** In pixels: enough for a handler and what is round it. */
const ROOM_TO_WRITE = 280

interface CodePane {
  /** The tab last chosen, which may since have gone. */
  chosen: string | undefined
  /** Where the cursor is to go, with the focus, as soon as the editor can put it there. */
  wanted: { line?: number; column?: number } | undefined
}

export const useCodePane = createStore<CodePane>({ chosen: undefined, wanted: undefined })

export function shownScript(): string | undefined {
  const paths = scriptPathsOf(useEditor.getState().document)
  return paths.find((path) => path === useCodePane.getState().chosen) ?? paths.at(0)
}

/** Brings up the code pane with the cursor in this script. Lines and columns count from 1. */
export function revealScript(path: string, line?: number, column?: number): void {
  if (!scriptPathsOf(useEditor.getState().document).includes(path))
    return notify(`${path} is not one of this level’s scripts.`, 'warning')
  showPanel('code', ROOM_TO_WRITE)
  useCodePane.setState({ chosen: path, wanted: { line, column } })
}
