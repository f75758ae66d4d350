import { Vector3 } from 'three'
import { unpack } from '../../../../core/level/edits/copy.ts'
import { group, ungroup } from '../../../../core/level/edits/group.ts'
import { moveObjects } from '../../../../core/level/edits/move.ts'
import {
  addObjects,
  freshId,
  tidyTriple,
  updateObjects,
  withFields,
} from '../../../../core/level/edits/objects.ts'
import { rename } from '../../../../core/level/edits/rename.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { childrenOf, findObject, topmost } from '../../../../core/level/structure.ts'
import { edit } from '../../document/editing.ts'
import { currentLevel, selectedIds, selectedObjects, useEditor } from '../../document/editor.ts'
import { notify } from '../../../ui/notices.ts'
import { theViewport } from '../../viewport/the-viewport.ts'

export function renameObject(from: string, typed: string): void {
  const to = typed.trim()
  if (to === '' || to === from) return
  if (findObject(currentLevel(), to)) return notify(`There is already an object named "${to}".`, 'warning')
  const renamed = (ids: readonly string[]): string[] => ids.map((id) => (id === from ? to : id))
  if (
    !edit(`Rename ${from}`, (level) => rename(level, 'object', from, to), { select: renamed(selectedIds()) })
  )
    return
  const { isolated, document } = useEditor.getState()
  if (isolated) useEditor.setState({ isolated: renamed(isolated) })
  // Only the script's author can tell an id from other text that happens to match it.
  const quoted = ['"', "'", '`'].map((quote) => quote + from + quote)
  const scripts = Object.keys(document.scripts).filter((path) =>
    quoted.some((text) => document.scripts[path].includes(text)),
  )
  if (scripts.length > 0)
    notify(`"${from}" is still written in ${scripts.join(', ')}. Change it to "${to}" there.`, 'warning')
}

export function setFlag(ids: readonly string[], flag: 'hidden' | 'locked', on: boolean): void {
  const label = flag === 'hidden' ? (on ? 'Hide' : 'Unhide') : on ? 'Lock' : 'Unlock'
  edit(label, (level) =>
    updateObjects(level, ids, (object) => withFields(object, { [flag]: on || undefined })),
  )
}

export function toggleFlag(flag: 'hidden' | 'locked'): void {
  setFlag(selectedIds(), flag, !selectedObjects().every((object) => object[flag]))
}

export function toggleIsolation(): void {
  useEditor.setState(({ isolated, selection }) => ({ isolated: isolated ? undefined : selection }))
}

/** The pivot goes under the middle of them, so that the group stands on a floor and turns in place. */
function withGroup(level: Level, ids: readonly string[], id: string): Level {
  const box = theViewport().level.boundsOf(ids)
  const pivot = box.isEmpty() ? new Vector3() : box.getCenter(new Vector3()).setY(box.min.y)
  return group(level, ids, id, tidyTriple(pivot.toArray(), 3))
}

export function groupSelection(): void {
  const id = freshId(currentLevel(), 'group')
  edit('Group', (level) => withGroup(level, selectedIds(), id), { select: [id] })
}

export function ungroupSelection(): void {
  const ids = selectedIds()
  const freed = ids.flatMap((id) => childrenOf(currentLevel(), id))
  edit('Ungroup', (level) => ids.reduce(ungroup, level), { select: freed })
}

/** Several objects are grouped first, and the group is the prefab. The instance lands beside it. */
export function instantiateSelection(): void {
  const ids = topmost(currentLevel(), selectedIds())
  const sourceId = ids.length > 1 ? freshId(currentLevel(), 'prefab') : ids[0]
  const grouped = ids.length > 1 ? withGroup(currentLevel(), ids, sourceId) : currentLevel()
  const source = findObject(grouped, sourceId)
  if (!source) return
  const { parent, position, rotation, scale, instanceOf = sourceId } = source
  const id = freshId(grouped, sourceId)
  const instance = withFields({ id, instanceOf, parent, position, rotation, scale }, {})
  const beside = {
    x: Math.max(1, Math.ceil(theViewport().level.boundsOf(ids).getSize(new Vector3()).x)),
    y: 0,
    z: 0,
  }
  edit('Make an instance', () => moveObjects(addObjects(grouped, [instance]), [id], beside), { select: [id] })
}

export function unpackSelection(): void {
  edit('Unpack', (level) => selectedIds().reduce(unpack, level))
}
