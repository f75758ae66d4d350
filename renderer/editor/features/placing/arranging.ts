import { Vector3 } from 'three'
import { compose, invert, type Transform } from '../../../../core/geometry/transform.ts'
import { clip, insert } from '../../../../core/level/edits/copy.ts'
import { moveObjects, transformObjects } from '../../../../core/level/edits/move.ts'
import type { Tell } from '../../../../core/level/edits/tell.ts'
import { withOpenings } from '../../../../core/level/openings.ts'
import { worldTransformOf } from '../../../../core/level/placement.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { isBlockout } from '../../../../core/level/shapes/shapes.ts'
import { findObject, topmost, withDescendants } from '../../../../core/level/structure.ts'
import type { Editor } from '../../document/editor.ts'
import { perLevel } from '../../document/per-level.ts'
import { straightened, UP } from '../../viewport/tools/rays.ts'
import { dropOf } from '../../viewport/tools/resting.ts'
import { frameOf, movableIds, type Frame } from '../../viewport/tools/selection-frame.ts'
import { gridSize, roundTo } from '../../viewport/tools/snap-settings.ts'
import { turnObjects } from '../../viewport/tools/transforms.ts'
import { toolInHand } from '../../viewport/tools/tool-host.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { floorDepthOf } from './floor-depth.ts'

export type Nudge = 'left' | 'right' | 'away' | 'nearer' | 'up' | 'down'

/** The world axes that are nearest to right and away on the screen. In a side view, away is up. */
function screenAxes({ rig }: Viewport): { right: Vector3; away: Vector3 } {
  const right = straightened(new Vector3(1, 0, 0).applyQuaternion(rig.orientation))
  const away = rig.straight
    ? straightened(UP.clone().applyQuaternion(rig.orientation))
    : UP.clone().cross(right)
  return { right, away }
}

/** By a share of a grid step. A run of nudges is undone together. */
export function nudge(viewport: Viewport, way: Nudge, share = 1): void {
  const { editor } = viewport
  const { right, away } = screenAxes(viewport)
  const axis = { left: right, right, away, nearer: away, up: UP, down: UP }[way]
  const distance = (['left', 'nearer', 'down'].includes(way) ? -share : share) * gridSize.get()
  const offset = axis.clone().multiplyScalar(distance)
  if (toolInHand(editor)?.nudge?.(offset)) return
  const ids = movableIds(editor)
  editor.edit('Nudge', (level) => moveObjects(level, ids, offset), {
    mergeKey: `nudge ${JSON.stringify(ids)}`,
  })
}

/** Anticlockwise, seen from above. */
export function turn(viewport: Viewport, degrees: number): void {
  const frame = frameOf(viewport)
  if (frame) viewport.editor.edit('Turn', (level, tell) => turnObjects(level, frame, UP, degrees, tell))
}

/** The lowest goes first, so that a pile lands as a pile. */
export function dropToFloor(viewport: Viewport): void {
  const { editor } = viewport
  const falling = withDescendants(editor.level, movableIds(editor))
  const gesture = editor.beginGesture('Drop to floor')
  let level = editor.level
  for (const { ids, box } of eachFrame(viewport).sort((a, b) => a.box.min.y - b.box.min.y)) {
    box.min.y += floorDepthOf(level, ids[0])
    level = moveObjects(level, ids, new Vector3(0, dropOf(viewport, box, falling), 0))
    gesture.update(() => level)
    for (const id of withDescendants(level, ids)) falling.delete(id)
  }
  gesture.commit()
}

/** Seen from above, a blockout shape's corner goes on the grid, and anything else's origin. */
export function alignToGrid(viewport: Viewport): void {
  const step = gridSize.get()
  const frames = eachFrame(viewport)
  viewport.editor.edit('Align to grid', (start) =>
    frames.reduce((level, { ids, box }) => {
      const { x, z } = isBlockout(findObject(level, ids[0])?.shape)
        ? box.min
        : worldTransformOf(level, ids[0]).origin
      return moveObjects(level, ids, new Vector3(roundTo(x, step) - x, 0, roundTo(z, step) - z))
    }, start),
  )
}

function eachFrame(viewport: Viewport): Frame[] {
  return movableIds(viewport.editor).flatMap((id) => frameOf(viewport, false, [id]) ?? [])
}

/** The first of the last objects duplicated, and its copy. */
const duplicated = perLevel((): { pair?: { original: string; copy: string } } => ({}))

/** In place, unless `arrange` moves the copies. */
export function duplicate(
  editor: Editor,
  label = 'Duplicate',
  arrange: (level: Level, copies: string[], tell: Tell) => Level = (level) => level,
): void {
  const originals = topmost(editor.level, withOpenings(editor.level, editor.selection))
  const { level, roots } = insert(editor.level, clip(editor.level, originals))
  if (editor.edit(label, (_, tell) => arrange(level, roots, tell), { select: roots }))
    duplicated(editor).pair = { original: originals[0], copy: roots[0] }
}

/** Another copy, moved and turned as the last one was. With nothing to go by, it goes alongside. */
export function repeat(viewport: Viewport): void {
  const { editor } = viewport
  const change = lastChange(editor)
  const { right } = screenAxes(viewport)
  const size = viewport.level.boundsOf(editor.selection).getSize(new Vector3())
  const width = roundTo(Math.abs(size.dot(right)), 0.001) || gridSize.get()
  duplicate(editor, 'Repeat', (level, copies, tell) =>
    change
      ? transformObjects(level, copies, change, tell)
      : moveObjects(level, copies, right.multiplyScalar(width)),
  )
}

function lastChange(editor: Editor): Transform | undefined {
  const level = editor.level
  const { pair } = duplicated(editor)
  if (!pair) return undefined
  const { original, copy } = pair
  if (!editor.selection.includes(copy) || !findObject(level, original)) return undefined
  const [from, to] = [original, copy].map((id) => worldTransformOf(level, id))
  return JSON.stringify(from) === JSON.stringify(to) ? undefined : compose(to, invert(from))
}
