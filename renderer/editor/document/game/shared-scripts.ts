import type { LevelDocument } from '../../../../core/level/patch.ts'
import { isDirty, type Editor } from '../editor.ts'
import type { OpenGame } from './open-game.ts'

/** A script that several levels use is one file, so it has one text. */
export function shareScripts(game: OpenGame, editor: Editor): void {
  const neighbours = (): Editor[] => {
    const folders = new Map(
      [...game.state.editors].map(([path, other]) => [other, path.replace(/[^/]*$/, '')]),
    )
    return [...folders.keys()].filter(
      (other) => other !== editor && folders.get(other) === folders.get(editor),
    )
  }
  editor.subscribe(({ document: { scripts } }, before) => {
    const old = before.document.scripts
    if (scripts === old) return
    for (const other of neighbours()) {
      // One that has just been added to this level comes from the disk, and so is the older.
      const isKnown = ([path]: [string, string]): boolean => Object.hasOwn(old, path)
      take(
        other,
        Object.entries(scripts).filter((entry) => isKnown(entry) && entry[1] !== old[entry[0]]),
      )
      if (isDirty(other.state))
        take(
          editor,
          Object.entries(other.document.scripts).filter((entry) => !isKnown(entry)),
        )
    }
  })
  for (const other of neighbours()) {
    const [from, to] = isDirty(other.state) ? [other, editor] : [editor, other]
    if (isDirty(from.state)) take(to, Object.entries(from.document.scripts))
  }
}

/** It is no step of this level's history. The level that was edited saves the file. */
function take(editor: Editor, texts: [path: string, text: string][]): void {
  const { document } = editor
  const fresh = texts.filter(
    ([path, text]) => Object.hasOwn(document.scripts, path) && document.scripts[path] !== text,
  )
  const scripts: LevelDocument['scripts'] = { ...document.scripts, ...Object.fromEntries(fresh) }
  if (fresh.length > 0) editor.store.setState({ document: { ...document, scripts } })
}
