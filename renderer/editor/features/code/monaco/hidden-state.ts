import { editor as monaco, languages, MarkerSeverity } from 'monaco-editor/editor'
import { getTypeScriptWorker } from 'monaco-editor/languages/features/typescript/register'
import { findHiddenState } from '../../../../../core/play/scripts/script-text.ts'
import { declarationOn, declareVariable } from '../declare-variable.ts'
import { modelsOf } from './models.ts'
import { openEditor } from '../../../workbench/open-level.ts'
import { withGameDeclarations } from '../../../document/game/in-game.ts'
import type { Editor } from '../../../document/editor.ts'

const OWNER = 'foothold'
const COMMAND = 'foothold.declareVariable'
/** In milliseconds, after the last key. */
const DELAY = 300

/** Underlines top-level variables that cannot remember, and offers to make them the level's. */
export function warnOfHiddenState(): void {
  monaco.onDidCreateModel((model) => {
    let timer = window.setTimeout(() => underline(model))
    model.onDidChangeContent(() => {
      window.clearTimeout(timer)
      timer = window.setTimeout(() => underline(model), DELAY)
    })
  })
  monaco.registerCommand(COMMAND, (_, model: monaco.ITextModel, line: number, column: number) => {
    const editor = openEditor()
    if (editor) declare(editor, model, line, column).catch(editor.reportError)
  })
  languages.registerCodeActionProvider('typescript', {
    provideCodeActions: (model, _, { markers }) => ({
      actions: markers.flatMap((marker) => (marker.source === OWNER ? fixesFor(model, marker) : [])),
      dispose: () => undefined,
    }),
  })
}

function underline(model: monaco.ITextModel): void {
  const editor = openEditor()
  if (model.isDisposed() || !editor || modelsOf(editor).pathOf(model.uri) === undefined) return
  const markers = findHiddenState(model.getValue()).map(({ line, column, endColumn, message }) => ({
    severity: MarkerSeverity.Warning,
    source: OWNER,
    message,
    startLineNumber: line,
    endLineNumber: line,
    startColumn: column,
    endColumn,
  }))
  monaco.setModelMarkers(model, OWNER, markers)
}

function fixesFor(model: monaco.ITextModel, marker: monaco.IMarkerData): languages.CodeAction[] {
  const { startLineNumber: line, startColumn: column } = marker
  const id = declarationOn(model.getLineContent(line))?.id
  const editor = openEditor()
  if (id === undefined || !editor) return []
  if (withGameDeclarations(editor).variables?.some((variable) => variable.id === id)) return []
  const title = `Make “${id}” a variable of the level`
  const command = { id: COMMAND, title, arguments: [model, line, column] }
  return [{ title, kind: 'quickfix', isPreferred: true, diagnostics: [marker], command }]
}

async function declare(
  editor: Editor,
  model: monaco.ITextModel,
  line: number,
  column: number,
): Promise<void> {
  const [file, text] = [model.uri.toString(), model.getValue()]
  const worker = await (await getTypeScriptWorker())(model.uri)
  const at = model.getOffsetAt({ lineNumber: line, column })
  const found = await worker.findRenameLocations(file, at, false, false, true)
  const places = (found ?? []) as { fileName: string; textSpan: { start: number }; prefixText?: string }[]
  const uses = places
    .filter(({ fileName }) => fileName === file)
    .map(({ textSpan, prefixText }) => ({ at: textSpan.start, isShorthand: prefixText !== undefined }))
  const path = modelsOf(editor).pathOf(model.uri)
  if (path !== undefined && model.getValue() === text)
    editor.editDocument('Declare a variable', (document) =>
      declareVariable(document, { path, text, line, uses }),
    )
}
