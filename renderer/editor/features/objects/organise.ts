import { Vector3 } from 'three'
import { group, ungroup } from '../../../../core/level/edits/group.ts'
import { moveObjects } from '../../../../core/level/edits/move.ts'
import { addObjects, freshId, tidyTriple, withFields } from '../../../../core/level/edits/objects.ts'
import type { Tell } from '../../../../core/level/edits/tell.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { childrenOf, findObject, topmost } from '../../../../core/level/structure.ts'
import type { Editor } from '../../document/editor.ts'
import { setFlag } from '../../document/organise.ts'
import { viewportOf } from '../../viewport/level-viewport.ts'

export function toggleFlag(editor: Editor, flag: 'hidden' | 'locked'): void {
  setFlag(editor, editor.selection, flag, !editor.selectedObjects.every((object) => object[flag]))
}

/** The pivot goes under the middle of them, so that the group stands on a floor and turns in place. */
function withGroup(editor: Editor, level: Level, ids: readonly string[], id: string, tell: Tell): Level {
  const box = viewportOf(editor).level.boundsOf(ids)
  const pivot = box.isEmpty() ? new Vector3() : box.getCenter(new Vector3()).setY(box.min.y)
  return group(level, ids, id, tidyTriple(pivot.toArray(), 3), tell)
}

export function groupSelection(editor: Editor): void {
  const id = freshId(editor.level, 'group')
  editor.edit('Group', (level, tell) => withGroup(editor, level, editor.selection, id, tell), {
    select: [id],
  })
}

export function ungroupSelection(editor: Editor): void {
  const ids = editor.selection
  const freed = ids.flatMap((id) => childrenOf(editor.level, id))
  editor.edit('Ungroup', (level, tell) => ungroup(level, ids, tell), { select: freed })
}

/** Several objects are grouped first, and the group is the prefab. The instance lands beside it. */
export function instantiateSelection(editor: Editor): void {
  const ids = topmost(editor.level, editor.selection)
  const sourceId = ids.length > 1 ? freshId(editor.level, 'prefab') : ids[0]
  const width = viewportOf(editor).level.boundsOf(ids).getSize(new Vector3()).x
  editor.insert('Make an instance', (level, tell) => {
    const grouped = ids.length > 1 ? withGroup(editor, level, ids, sourceId, tell) : level
    const source = findObject(grouped, sourceId)
    if (!source) return { level, roots: [] }
    const { parent, position, rotation, scale, instanceOf = sourceId } = source
    const id = freshId(grouped, sourceId)
    const added = addObjects(grouped, [withFields({ id, instanceOf, parent, position, rotation, scale }, {})])
    return { level: moveObjects(added, [id], { x: Math.max(1, Math.ceil(width)), y: 0, z: 0 }), roots: [id] }
  })
}
