import { KeyCode, KeyMod, type editor } from 'monaco-editor/editor'
import { travelTo } from '../../../document/editing.ts'
import { useEditor } from '../../../document/editor.ts'
import { theViewport } from '../../../viewport/the-viewport.ts'
import { revealScript, shownScript } from '../open-script.ts'
import { mirrorOf } from './models.ts'

const NOTHING_TO_CLOSE = [
  'suggestWidgetVisible',
  'parameterHintsVisible',
  'findWidgetVisible',
  'markersNavigationVisible',
  'referenceSearchVisible',
  'editorHasSelection',
  'editorHasMultipleSelections',
  'inSnippetMode',
]
  .map((key) => `!${key}`)
  .join(' && ')

/** Scripts share the level's one history, so Undo and Redo here are the editor's own. */
export function bindKeys(view: editor.IStandaloneCodeEditor): void {
  const { CtrlCmd, Shift } = KeyMod
  view.addCommand(CtrlCmd | KeyCode.KeyZ, () => step(-1), 'editorTextFocus')
  for (const keys of [CtrlCmd | KeyCode.KeyY, CtrlCmd | Shift | KeyCode.KeyZ])
    view.addCommand(keys, () => step(1), 'editorTextFocus')
  // Tab indents, so the keyboard needs another way out.
  view.addCommand(
    KeyCode.Escape,
    () => theViewport().canvas.focus(),
    `editorTextFocus && ${NOTHING_TO_CLOSE}`,
  )
}

function step(way: -1 | 1): void {
  const { history, mode } = useEditor.getState()
  const patch = history.steps[way < 0 ? history.done - 1 : history.done]?.patch
  // The level that is being walked stays as it is.
  if (!patch || (mode === 'walking' && patch.scripts.length === 0)) return
  travelTo(history.done + way)
  const paths = patch.scripts.map(([path]) => path).filter(mirrorOf)
  const path = paths.find((one) => one === shownScript()) ?? paths.at(0)
  const at = path === undefined ? undefined : mirrorOf(path)?.changedAt
  if (path !== undefined) revealScript(path, at?.lineNumber, at?.column)
}
