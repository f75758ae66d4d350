import { mergeBrushes, snapVertices } from '../../../../core/level/edits/brushes.ts'
import { isSame } from '../../../../core/level/edits/objects.ts'
import { listOf } from '../../../../core/level/edits/tell.ts'
import { MOST_BRUSH_POINTS } from '../../../../core/level/shapes/brush.ts'
import { findObjects } from '../../../../core/level/structure.ts'
import type { Editor } from '../../document/editor.ts'
import { gridSize } from '../../viewport/tools/snap-settings.ts'
import { brushIds } from './brushes.ts'

export function mergeSelection(editor: Editor): void {
  const ids = brushIds(editor)
  const [first, ...rest] = findObjects(editor.level, ids)
  const odd = rest.find(({ role }) => !isSame(role, first.role))
  if (odd)
    return editor.notify(
      `${listOf([first.id, odd.id])} have different roles, so they cannot be one.`,
      'warning',
    )
  const said: string[] = []
  const merged = mergeBrushes(editor.level, ids, (sentence) => said.push(sentence))
  if (!merged)
    return editor.notify(`Merged, they would have more than ${MOST_BRUSH_POINTS} vertices.`, 'warning')
  editor.insert('Merge', (_, tell) => {
    for (const sentence of said) tell(sentence)
    return merged
  })
}

export function snapSelection(editor: Editor): void {
  const snapped = snapVertices(editor.level, brushIds(editor), gridSize.get())
  if (snapped) editor.edit('Snap vertices', () => snapped)
  else editor.notify('On this grid a brush would be flat. Choose a finer one.', 'warning')
}
