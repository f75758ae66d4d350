import { updateObjects, withFields } from '../../../core/level/edits/objects.ts'
import { unpack } from '../../../core/level/edits/prefabs.ts'
import { removeObjects } from '../../../core/level/edits/remove.ts'
import { rename } from '../../../core/level/edits/rename.ts'
import { listOf } from '../../../core/level/edits/tell.ts'
import { findObject, lineageOf, withDescendants } from '../../../core/level/structure.ts'
import type { Editor } from './editor.ts'
import { renameEntrance } from './game/rename-entrance.ts'
import { keepAsideAs } from './isolation.ts'

export function renameObject(editor: Editor, from: string, typed: string): void {
  const to = typed.trim()
  if (to === '' || to === from) return
  if (findObject(editor.level, to))
    return editor.notify(`There is already an object named "${to}".`, 'warning')
  const select = editor.selection.map((id) => (id === from ? to : id))
  const isMade =
    renameEntrance(editor, from, to) ??
    editor.edit(`Rename ${from}`, (level) => rename(level, 'object', from, to), { select })
  if (!isMade) return
  editor.select(select)
  keepAsideAs(editor, from, to)

  // Only the script's author can tell an id from other text that happens to match it.
  const quoted = ['"', "'", '`'].map((quote) => quote + from + quote)
  const scripts = Object.entries(editor.document.scripts)
    .filter(([, script]) => quoted.some((text) => script.includes(text)))
    .map(([path]) => path)
  if (scripts.length > 0)
    editor.notify(
      `"${from}" is still written in ${scripts.join(', ')}. Change it to "${to}" there.`,
      'warning',
    )
}

export function setFlag(
  editor: Editor,
  ids: readonly string[],
  flag: 'hidden' | 'locked',
  on: boolean,
): void {
  const label = flag === 'hidden' ? (on ? 'Hide' : 'Unhide') : on ? 'Lock' : 'Unlock'
  editor.edit(label, (level) =>
    updateObjects(level, ids, (object) => withFields(object, { [flag]: on || undefined })),
  )
}

export function unpackSelection(editor: Editor): void {
  editor.edit('Unpack', (start, tell) =>
    editor.selection.reduce((level, id) => unpack(level, id, tell), start),
  )
}

/** Lets go of what is locked or holds something locked, and says so. Gives whether anything is still selected. */
export function spareLocked(editor: Editor): boolean {
  const { level, selection } = editor
  const locked = level.objects.filter((object) => object.locked).map(({ id }) => id)
  const kept = new Set([
    ...withDescendants(level, locked),
    ...locked.flatMap((id) => lineageOf(level, id).map((above) => above.id)),
  ])
  const [spared, free] = [true, false].map((isKept) => selection.filter((id) => kept.has(id) === isKept))
  if (spared.length > 0)
    editor.notify(`Kept ${listOf(spared)}, because of a lock. Unlock it first.`, 'warning')
  if (free.length > 0) editor.select(free)
  return free.length > 0
}

export function deleteSelection(editor: Editor): void {
  if (spareLocked(editor))
    editor.edit('Delete', (level, tell) => removeObjects(level, editor.selection, tell))
}
