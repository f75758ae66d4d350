import { editor as monaco, Range, Uri } from 'monaco-editor/editor'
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
import type { Editor } from '../../../document/editor.ts'
import { withGameDeclarations } from '../../../document/game/in-game.ts'
import { debounce } from '../../../../ui/debounce.ts'
import { openEditor } from '../../../workbench/open-level.ts'
import { explainWrongId } from '../wrong-id.ts'

/** TypeScript's number for "every file is a module", which keeps one script's names out of the next. */
const FORCE_MODULES = 3
/** And for an argument of the wrong type. */
const WRONG_ARGUMENT = '2345'
/** In milliseconds. A drag changes the level on every frame. */
const TYPES_DELAY = 250

const TYPES_PATH = `file:///${SCRIPT_TYPES_FILE}`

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
  monaco.onDidChangeMarkers((uris) => uris.forEach(explainIds))
}

/** Puts our own words in place of TypeScript's, which name types that the designer never wrote. */
function explainIds(resource: Uri): void {
  const [model, editor] = [monaco.getModel(resource), openEditor()]
  if (!model || !editor) return
  const markers = monaco.getModelMarkers({ owner: 'typescript', resource })
  const explained = markers.map((marker) => {
    if (marker.code !== WRONG_ARGUMENT) return marker
    const before = model.getValueInRange(new Range(1, 1, marker.startLineNumber, marker.startColumn))
    const message = explainWrongId(
      withGameDeclarations(editor),
      currentTypes(),
      before,
      model.getValueInRange(marker),
    )
    return message === undefined ? marker : { ...marker, message, code: undefined }
  })
  if (explained.some((marker, at) => marker !== markers[at]))
    monaco.setModelMarkers(model, 'typescript', explained)
}

/** Monaco fetches its TypeScript support on first use. What is typed before that gets no completion or closing bracket. */
export async function loadLanguage(): Promise<void> {
  monaco.createModel('', 'typescript').dispose()
  await Promise.allSettled([monaco.colorize('', 'typescript', {}), getTypeScriptWorker()])
}

/** Keeps the types those of the open level, until the function that it gives is called. */
export function followTypes(editor: Editor): () => void {
  const following = new AbortController()
  let typed: Level | undefined
  let typedGame = editor.game?.file
  function refresh(): void {
    const [before, level] = [typed, editor.level]
    typed = level
    if (before && typedGame === editor.game?.file && differOnlyInPoses(before, level)) return
    typedGame = editor.game?.file
    const text = scriptTypes(withGameDeclarations(editor))
    if (text !== currentTypes()) setTypes(text)
  }
  refresh()
  const refreshSoon = debounce(refresh, TYPES_DELAY, following.signal)
  const stop = editor.subscribe(({ document }, before) => {
    if (document.level !== before.document.level) refreshSoon()
  })
  const stopGame = editor.game?.store.subscribe(({ file }, before) => file !== before.file && refreshSoon())
  return () => {
    following.abort()
    stop()
    stopGame?.()
  }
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
  setTypes(currentTypes())
}

function currentTypes(): string {
  return typescriptDefaults.getExtraLibs()[TYPES_PATH]?.content ?? ''
}

function setTypes(content: string): void {
  typescriptDefaults.setExtraLibs([{ content, filePath: TYPES_PATH }])
  // For a diagnostic that points into the types, Monaco makes a model of them, and from then on reads that.
  const model = monaco.getModel(Uri.parse(TYPES_PATH))
  if (model && model.getValue() !== content) model.setValue(content)
}
