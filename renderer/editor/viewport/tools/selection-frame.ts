import { Box3, Vector3 } from 'three'
import { worldTransformOf } from '../../../../core/level/placement.ts'
import { lineageOf, topmost } from '../../../../core/level/structure.ts'
import type { Editor } from '../../document/editor.ts'
import type { Viewport } from '../viewport.ts'
import { AXES } from './rays.ts'
import { gridStep, roundTo } from './snap-settings.ts'

/** The selection as one thing to be moved. */
export interface Frame {
  ids: string[]
  box: Box3
  pivot: Vector3
  /** Of length 1, in world space. */
  axes: readonly Vector3[]
}

/** An origin further than this outside its object, as exported levels often have, is no use as a pivot. */
const STRAY = 1

export function isLocked(editor: Editor, id: string): boolean {
  return lineageOf(editor.level, id).some(({ locked }) => locked)
}

export function movableIds(editor: Editor): string[] {
  return topmost(editor.level, editor.selection).filter((id) => !isLocked(editor, id))
}

/** Local axes are those of the object selected last. */
export function frameOf(
  viewport: Viewport,
  local = false,
  ids = movableIds(viewport.editor),
): Frame | undefined {
  if (ids.length === 0) return undefined
  const { x, y, z, origin } = worldTransformOf(viewport.editor.level, ids[ids.length - 1])
  const own = new Vector3().copy(origin)
  const box = viewport.level.boundsOf(ids)
  if (box.isEmpty()) box.expandByPoint(own)
  return {
    ids,
    box,
    pivot: ids.length === 1 && box.distanceToPoint(own) <= STRAY ? own : middleOf(box),
    axes: local ? [x, y, z].map((axis) => new Vector3().copy(axis).normalize()) : AXES,
  }
}

/** On the grid if it can be, so that a quarter turn leaves pieces on the grid. */
function middleOf(box: Box3): Vector3 {
  const middle = box.getCenter(new Vector3())
  const step = gridStep({ ctrl: false })
  const snapped = new Vector3(roundTo(middle.x, step), middle.y, roundTo(middle.z, step))
  return box.containsPoint(snapped) ? snapped : middle
}

export function cornersOf({ min, max }: Box3): Vector3[] {
  return [min.x, max.x].flatMap((x) =>
    [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new Vector3(x, y, z))),
  )
}
