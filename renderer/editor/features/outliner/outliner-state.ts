import type { Editor } from '../../document/editor.ts'
import { levelStore } from '../../document/per-level.ts'

interface OutlinerState {
  /** The groups that are unfolded. */
  opened: ReadonlySet<string>
  search: string
  renaming: string | undefined
}

export const outliner = levelStore<OutlinerState>({ opened: new Set(), search: '', renaming: undefined })

export function setOpen(editor: Editor, ids: string[], open: boolean): void {
  const { opened } = outliner.of(editor).getState()
  if (ids.every((id) => opened.has(id) === open)) return
  outliner.of(editor).setState({
    opened: new Set(open ? [...opened, ...ids] : [...opened].filter((id) => !ids.includes(id))),
  })
}
