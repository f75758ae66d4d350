import { editor, Range, Uri, type Position } from 'monaco-editor/editor'
import { lastStep } from '../../../../../core/level/history.ts'
import { fileNameOf } from '../../files/file-kinds.ts'
import { editDocument } from '../../../document/editing.ts'
import { useEditor } from '../../../document/editor.ts'
import { withText } from '../script-edits.ts'
import { changeBetween } from '../text-change.ts'
import { checkAgain } from './language.ts'

// The document holds each script's text. Monaco's models are a view of it, as the scene is of the level.

interface Mirror {
  model: editor.ITextModel
  /** The document's text, as the model last had it. The two may differ in their line endings. */
  text: string
  /** Where the document last changed it. */
  changedAt?: Position
}

/** In milliseconds. A pause this long in the typing starts a new undo step. */
const PAUSE = 1000

const mirrors = new Map<string, Mirror>()
let mirroring = false
let burst = 0
let lastTyped = 0

export function mirrorOf(path: string): Readonly<Mirror> | undefined {
  return mirrors.get(path)
}

export function pathOf(uri: Uri): string | undefined {
  return [...mirrors].find(([, { model }]) => model.uri.toString() === uri.toString())?.[0]
}

/** What is typed next is a new undo step. */
export function endBurst(): void {
  burst++
}

export function mirrorScripts(): void {
  mirrorAll()
  useEditor.subscribe(({ document }, before) => {
    if (document.scripts !== before.document.scripts) mirrorAll()
  })
}

function mirrorAll(): void {
  const { scripts } = useEditor.getState().document
  const gone = [...mirrors].filter(([path]) => !Object.hasOwn(scripts, path))
  for (const [path, { model }] of gone) {
    mirrors.delete(path)
    model.dispose()
  }
  const changed = Object.entries(scripts).filter(([path, text]) => mirrors.get(path)?.text !== text)
  for (const [path, text] of changed) {
    const mirror = mirrors.get(path)
    if (mirror) update(mirror, text)
    else mirrors.set(path, createMirror(path, text))
  }
  if (gone.length + changed.length > 0) checkAgain()
}

function createMirror(path: string, text: string): Mirror {
  const model = editor.createModel(text, 'typescript', Uri.from({ scheme: 'file', path: `/${path}` }))
  model.updateOptions({
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  })
  const mirror = { model, text }
  model.onDidChangeContent(({ changes }) => {
    if (mirroring) return
    const { history, savedStep } = useEditor.getState()
    const isWordy = changes.length === 1 && changes[0].text.length <= 2 && !changes[0].text.includes('\n')
    if (!isWordy || performance.now() - lastTyped > PAUSE || lastStep(history) === savedStep) endBurst()
    lastTyped = performance.now()
    mirror.text = model.getValue()
    editDocument(`Edit ${fileNameOf(path)}`, (document) => withText(document, path, mirror.text), {
      mergeKey: `type ${burst} ${path}`,
    })
  })
  return mirror
}

/** Changes only what differs, so that the cursor, the scroll and the folds stay. */
function update(mirror: Mirror, text: string): void {
  const { model } = mirror
  mirroring = true
  try {
    model.setEOL(text.includes('\r\n') ? editor.EndOfLineSequence.CRLF : editor.EndOfLineSequence.LF)
    const { start, end, inserted } = changeBetween(
      model.getValue(),
      text.replace(/\r\n?|\n/g, model.getEOL()),
    )
    const range = Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end))
    model.applyEdits([{ range, text: inserted }])
    Object.assign(mirror, { text, changedAt: model.getPositionAt(start + inserted.length) })
  } finally {
    mirroring = false
  }
  endBurst()
}
