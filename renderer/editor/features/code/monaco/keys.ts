import { KeyCode, KeyMod, type editor as monaco } from 'monaco-editor/editor'
import { viewportOf } from '../../../viewport/level-viewport.ts'
import { revealScript, shownScript } from '../../../workbench/open-script.ts'
import { modelsOf } from './models.ts'
import type { Editor } from '../../../document/editor.ts'
import { openEditor } from '../../../workbench/open-level.ts'
import { travelInScripts } from '../../../document/script-history.ts'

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

/** Scripts share the level's one history, but Undo and Redo here take only its changes to code. */
export function bindKeys(view: monaco.IStandaloneCodeEditor): void {
  const { CtrlCmd, Shift } = KeyMod
  function bind(keys: number, run: (editor: Editor) => void, when = 'editorTextFocus'): void {
    view.addCommand(
      keys,
      () => {
        const editor = openEditor()
        if (editor) run(editor)
      },
      when,
    )
  }
  bind(CtrlCmd | KeyCode.KeyZ, (editor) => step(editor, -1))
  for (const keys of [CtrlCmd | KeyCode.KeyY, CtrlCmd | Shift | KeyCode.KeyZ])
    bind(keys, (editor) => step(editor, 1))
  // Tab indents, so the keyboard needs another way out.
  bind(
    KeyCode.Escape,
    (editor) => viewportOf(editor).canvas.focus(),
    `editorTextFocus && ${NOTHING_TO_CLOSE}`,
  )
}

function step(editor: Editor, way: -1 | 1): void {
  const paths = travelInScripts(editor, way).filter((path) => modelsOf(editor).get(path))
  const path = paths.find((one) => one === shownScript(editor)) ?? paths.at(0)
  const at = path === undefined ? undefined : modelsOf(editor).get(path)?.changedAt
  if (path !== undefined) revealScript(editor, path, at?.lineNumber, at?.column)
}
