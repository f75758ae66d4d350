import { editor as monaco } from 'monaco-editor/editor'
import { useLayoutEffect, useRef, type ReactNode } from 'react'
import { codePane, revealScript } from '../../../workbench/open-script.ts'
import { warnOfHiddenState } from './hidden-state.ts'
import { bindKeys } from './keys.ts'
import { checkAgain, followTypes, loadLanguage, setUpLanguage } from './language.ts'
import { modelsOf } from './models.ts'
import { followTheme, tokenValue } from './theme.ts'
import { useEditor } from '../../../document/editor-context.ts'
import { openEditor } from '../../../workbench/open-level.ts'

const LINES_READ_AT_ONCE = 2000

const viewStates = new WeakMap<monaco.ITextModel, monaco.ICodeEditorViewState | null>()

// There is one editor for the life of the window, which moves into the pane whenever that is shown.
const view = createEditor()
await loadLanguage()

export function ScriptEditor({ path }: { path: string }): ReactNode {
  const editor = useEditor()
  const holder = useRef<HTMLDivElement>(null)

  const wanted = codePane.useState((state) => state.wanted)

  useLayoutEffect(() => followTypes(editor), [editor])

  useLayoutEffect(() => {
    const model = modelsOf(editor).get(path)?.model
    if (!model) return
    holder.current?.append(view.getContainerDomNode())
    view.setModel(model)
    view.layout()
    view.updateOptions({ ariaLabel: `${path}. Press Escape to leave the code.` })
    view.restoreViewState(viewStates.get(model) ?? null)
    // Monaco closes no quote or bracket until it has read this far, and would wait for the page to be idle.
    monaco.colorizeModelLine(model, Math.min(model.getLineCount(), LINES_READ_AT_ONCE))
    checkAgain()
    return () => {
      viewStates.set(model, view.saveViewState())
      view.setModel(null)
    }
  }, [editor, path])

  // Before the text is painted, or the first key would go to the viewport as a shortcut.
  useLayoutEffect(() => {
    if (!wanted) return
    codePane.of(editor).setState({ wanted: undefined })
    if (wanted.line !== undefined) {
      const position = { lineNumber: wanted.line, column: wanted.column ?? Number.MAX_SAFE_INTEGER }
      view.layout()
      view.setPosition(position)
      view.revealLineInCenterIfOutsideViewport(wanted.line, monaco.ScrollType.Immediate)
    }
    view.focus()
  }, [editor, wanted])

  return <div ref={holder} className="code-editor" />
}

function createEditor(): monaco.IStandaloneCodeEditor {
  setUpLanguage()
  followTheme()
  warnOfHiddenState()
  const [container, widgets] = ['code-editor', 'monaco-editor code-widgets'].map((className) =>
    Object.assign(document.createElement('div'), { className }),
  )
  document.body.append(Object.assign(widgets, { role: 'region', ariaLabel: 'Code hints' }))
  const created = monaco.create(container, {
    model: null,
    automaticLayout: true,
    fixedOverflowWidgets: true,
    overflowWidgetsDomNode: widgets,
    fontFamily: tokenValue('font-code'),
    fontSize: 12.5,
    lineHeight: 18,
    tabSize: 2,
    padding: { top: 6, bottom: 6 },
    lineNumbersMinChars: 3,
    minimap: { enabled: false },
    stickyScroll: { enabled: false },
    bracketPairColorization: { enabled: false },
    // A level's text is often not in English.
    unicodeHighlight: { ambiguousCharacters: false },
    scrollBeyondLastLine: false,
    scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
    // Ids are strings, and are what most needs completing.
    quickSuggestions: { other: true, strings: true, comments: false },
    wordBasedSuggestions: 'off',
    dropIntoEditor: { enabled: false },
  })

  bindKeys(created)
  created.onDidChangeCursorPosition(({ reason }) => {
    const editor = openEditor()
    if (editor && reason === monaco.CursorChangeReason.Explicit) modelsOf(editor).endBurst()
  })
  // An opening quote lists the ids that fit, which by itself Monaco does only after a letter.
  created.onDidChangeModelContent(({ changes, isUndoing, isRedoing }) => {
    if (!/^(''|"")$/.test(changes.at(0)?.text ?? '') || isUndoing || isRedoing) return
    queueMicrotask(() => created.trigger('keyboard', 'editor.action.triggerSuggest', { auto: true }))
  })
  monaco.registerEditorOpener({
    openCodeEditor(_, uri, at) {
      const editor = openEditor()
      const path = editor && modelsOf(editor).pathOf(uri)
      if (!editor || path === undefined) return false
      if (at && 'startLineNumber' in at) revealScript(editor, path, at.startLineNumber, at.startColumn)
      else revealScript(editor, path, at?.lineNumber, at?.column)
      return true
    },
  })
  return created
}
