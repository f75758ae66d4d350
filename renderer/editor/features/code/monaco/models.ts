import { editor as monaco, Range, Uri, type Position } from 'monaco-editor/editor'
import { lastStep } from '../../../../../core/level/history.ts'
import { fileNameOf } from '../../../backend/file-kinds.ts'
import { withText } from '../../../document/script-edits.ts'
import { changeBetween } from '../text-change.ts'
import { checkAgain } from './language.ts'
import type { Editor } from '../../../document/editor.ts'
import type { LevelDocument } from '../../../../../core/level/patch.ts'
import { perLevel } from '../../../document/per-level.ts'

// The document holds each script's text. Monaco's models are a view of it, as the scene is of the level.

interface Mirror {
  model: monaco.ITextModel
  /** The document's text, as the model last had it. The two may differ in their line endings. */
  text: string
  /** Where the document last changed it. */
  changedAt?: Position
}

/** In milliseconds. A pause this long in the typing starts a new undo step. */
const PAUSE = 1000

class ScriptModels {
  readonly #editor: Editor
  readonly #mirrors = new Map<string, Mirror>()
  #isMirroring = false
  #burst = 0
  #lastTyped = 0

  constructor(editor: Editor) {
    this.#editor = editor
    // Monaco has one set of files for the whole window.
    editor.whileShown((hidden) => {
      this.#mirror(editor.document.scripts)
      hidden.addEventListener('abort', () => this.#mirror({}))
    })
    editor.subscribe(({ document: { scripts }, isShown }, before) => {
      if (isShown && scripts !== before.document.scripts) this.#mirror(scripts)
    })
  }

  get(path: string): Readonly<Mirror> | undefined {
    return this.#mirrors.get(path)
  }

  pathOf(uri: Uri): string | undefined {
    return [...this.#mirrors].find(([, { model }]) => model.uri.toString() === uri.toString())?.[0]
  }

  /** What is typed next is a new undo step. */
  endBurst(): void {
    this.#burst++
  }

  #mirror(scripts: LevelDocument['scripts']): void {
    const mirrors = this.#mirrors
    const gone = [...mirrors].filter(([path]) => !Object.hasOwn(scripts, path))
    for (const [path, { model }] of gone) {
      mirrors.delete(path)
      model.dispose()
    }
    const changed = Object.entries(scripts).filter(([path, text]) => mirrors.get(path)?.text !== text)
    for (const [path, text] of changed) {
      const mirror = mirrors.get(path)
      if (mirror) this.#update(mirror, text)
      else mirrors.set(path, this.#create(path, text))
    }
    if (gone.length + changed.length > 0) checkAgain()
  }

  #create(path: string, text: string): Mirror {
    const model = monaco.createModel(text, 'typescript', Uri.from({ scheme: 'file', path: `/${path}` }))
    model.updateOptions({
      bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
    })
    const mirror = { model, text }
    model.onDidChangeContent(({ changes }) => {
      if (this.#isMirroring) return
      const { history, savedStep } = this.#editor.state
      const isWordy = changes.length === 1 && changes[0].text.length <= 2 && !changes[0].text.includes('\n')
      if (!isWordy || performance.now() - this.#lastTyped > PAUSE || lastStep(history) === savedStep)
        this.endBurst()
      this.#lastTyped = performance.now()
      mirror.text = model.getValue()
      this.#editor.editDocument(
        `Edit ${fileNameOf(path)}`,
        (document) => withText(document, path, mirror.text),
        {
          mergeKey: `type ${this.#burst} ${path}`,
        },
      )
    })
    return mirror
  }

  /** Changes only what differs, so that the cursor, the scroll and the folds stay. */
  #update(mirror: Mirror, text: string): void {
    const { model } = mirror
    this.#isMirroring = true
    try {
      model.setEOL(text.includes('\r\n') ? monaco.EndOfLineSequence.CRLF : monaco.EndOfLineSequence.LF)
      const { start, end, inserted } = changeBetween(
        model.getValue(),
        text.replace(/\r\n?|\n/g, model.getEOL()),
      )
      const range = Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end))
      model.applyEdits([{ range, text: inserted }])
      Object.assign(mirror, { text, changedAt: model.getPositionAt(start + inserted.length) })
    } finally {
      this.#isMirroring = false
    }
    this.endBurst()
  }
}

export const modelsOf = perLevel((editor) => new ScriptModels(editor))
