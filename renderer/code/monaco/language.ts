import 'monaco-editor/editor'
import EditorWorker from 'monaco-editor/editor/editor.worker?worker'
import 'monaco-editor/features/register.all'
import 'monaco-editor/languages/definitions/typescript/register'
import {
  ModuleKind,
  ModuleResolutionKind,
  ScriptTarget,
  typescriptDefaults,
} from 'monaco-editor/languages/features/typescript/register'
import TypeScriptWorker from 'monaco-editor/languages/features/typescript/ts.worker?worker'
import { SCRIPT_TYPES_FILE, scriptTypes } from '../../../core/play/scripts/script-types.ts'
import { currentLevel, useEditor } from '../../state/editor.ts'

/** TypeScript's number for "every file is a module", which keeps one script's names out of the next. */
const FORCE_MODULES = 3
/** In milliseconds. A drag changes the level on every frame. */
const TYPES_DELAY = 250

let types: { text: string; dispose: () => void } | undefined

/** TypeScript as the sandbox has it, with the open level's ids as types. */
export function setUpLanguage(): void {
  self.MonacoEnvironment = {
    getWorker: (_, label) => (label === 'typescript' ? new TypeScriptWorker() : new EditorWorker()),
  }
  typescriptDefaults.setCompilerOptions({
    target: ScriptTarget.ESNext,
    lib: ['es2022'],
    module: ModuleKind.ESNext,
    moduleResolution: ModuleResolutionKind.NodeJs,
    moduleDetection: FORCE_MODULES,
    allowImportingTsExtensions: true,
    allowNonTsExtensions: true,
    allowJs: true,
    noEmit: true,
    strict: true,
  })
  typescriptDefaults.setEagerModelSync(true)
  setTypes(scriptTypes(currentLevel()))

  let timer: number | undefined
  useEditor.subscribe(({ document }, before) => {
    if (document.level === before.document.level) return
    window.clearTimeout(timer)
    timer = window.setTimeout(() => {
      const text = scriptTypes(currentLevel())
      if (text !== types?.text) setTypes(text)
    }, TYPES_DELAY)
  })
}

/** Monaco checks a script again when it or the types change, but not when a file that it imports does. */
export function checkAgain(): void {
  if (types) setTypes(types.text)
}

function setTypes(text: string): void {
  types?.dispose()
  const added = typescriptDefaults.addExtraLib(text, `file:///${SCRIPT_TYPES_FILE}`)
  types = { text, dispose: () => added.dispose() }
}
