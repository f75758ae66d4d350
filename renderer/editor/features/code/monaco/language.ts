import { editor } from 'monaco-editor/editor'
import EditorWorker from 'monaco-editor/editor/editor.worker?worker'
import 'monaco-editor/features/register.all'
import 'monaco-editor/languages/definitions/typescript/register'
import {
  getTypeScriptWorker,
  ModuleKind,
  ModuleResolutionKind,
  ScriptTarget,
  typescriptDefaults,
} from 'monaco-editor/languages/features/typescript/register'
import TypeScriptWorker from 'monaco-editor/languages/features/typescript/ts.worker?worker'
import { diff } from '../../../../../core/level/patch.ts'
import type { Level } from '../../../../../core/level/schema/level.ts'
import { SCRIPT_TYPES_FILE, scriptTypes } from '../../../../../core/play/scripts/script-types.ts'
import { currentLevel, useEditor } from '../../../document/editor.ts'

/** TypeScript's number for "every file is a module", which keeps one script's names out of the next. */
const FORCE_MODULES = 3
/** In milliseconds. A drag changes the level on every frame. */
const TYPES_DELAY = 250

/** The level that the types were made from. */
let typed: Level | undefined
let types: { text: string; dispose: () => void } | undefined

/** TypeScript as the sandbox has it. */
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
}

/** Monaco fetches its TypeScript support on first use. What is typed before that gets no completion or closing bracket. */
export async function loadLanguage(): Promise<void> {
  editor.createModel('', 'typescript').dispose()
  await Promise.allSettled([editor.colorize('', 'typescript', {}), getTypeScriptWorker()])
}

/** Keeps the types those of the open level, until the function that it gives is called. */
export function followTypes(): () => void {
  let timer: number | undefined
  refreshTypes()
  const stop = useEditor.subscribe(({ document }, before) => {
    if (document.level === before.document.level) return
    window.clearTimeout(timer)
    timer = window.setTimeout(refreshTypes, TYPES_DELAY)
  })
  return () => {
    window.clearTimeout(timer)
    stop()
  }
}

function refreshTypes(): void {
  const [before, level] = [typed, currentLevel()]
  typed = level
  if (before && differOnlyInPoses(before, level)) return
  const text = scriptTypes(level)
  if (text !== types?.text) setTypes(text)
}

/** Most edits only move things, and making the types reads the whole level. */
function differOnlyInPoses(before: Level, after: Level): boolean {
  const { fields, objects } = diff({ level: before, scripts: {} }, { level: after, scripts: {} })
  const [was, is] = [objects.removed, objects.added].map((entries) =>
    JSON.stringify(
      entries.map(([, object]) => ({
        ...object,
        position: undefined,
        rotation: undefined,
        scale: undefined,
      })),
    ),
  )
  return fields.length === 0 && was === is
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
