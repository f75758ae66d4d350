import { Vector3 } from 'three'
import { compose, invert, type Transform } from '../../../../core/geometry/transform.ts'
import { clip, insert } from '../../../../core/level/edits/copy.ts'
import { moveObjects, transformObjects } from '../../../../core/level/edits/move.ts'
import { worldTransformOf } from '../../../../core/level/placement.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { isBlockout } from '../../../../core/level/shapes/shapes.ts'
import { findObject, topmost, withDescendants } from '../../../../core/level/structure.ts'
import { beginGesture, edit } from '../../document/editing.ts'
import { currentLevel, selectedIds, useEditor } from '../../document/editor.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { straightened, UP } from './rays.ts'
import { dropOf } from './resting.ts'
import { frameOf, movableIds, type Frame } from './selection-frame.ts'
import { gridSize, roundTo } from './snap-settings.ts'
import { floorDepthOf } from './floor-depth.ts'
import { turnObjects } from './transforms.ts'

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
  const { right, away } = screenAxes(viewport)
  const axis = { left: right, right, away, nearer: away, up: UP, down: UP }[way]
  const distance = (['left', 'nearer', 'down'].includes(way) ? -share : share) * gridSize.get()
  const ids = movableIds()
  edit('Nudge', (level) => moveObjects(level, ids, axis.clone().multiplyScalar(distance)), {
    mergeKey: `nudge ${JSON.stringify(ids)}`,
  })
}

/** Anticlockwise, seen from above. */
export function turn(viewport: Viewport, degrees: number): void {
  const frame = frameOf(viewport)
  if (frame) edit('Turn', (level) => turnObjects(level, frame, UP, degrees))
}

/** The lowest goes first, so that a pile lands as a pile. */
export function dropToFloor(viewport: Viewport): void {
  const falling = withDescendants(currentLevel(), movableIds())
  const gesture = beginGesture('Drop to floor')
  let level = currentLevel()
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
  edit('Align to grid', (start) =>
    frames.reduce((level, { ids, box }) => {
      const { x, z } = isBlockout(findObject(level, ids[0])?.shape)
        ? box.min
        : worldTransformOf(level, ids[0]).origin
      return moveObjects(level, ids, new Vector3(roundTo(x, step) - x, 0, roundTo(z, step) - z))
    }, start),
  )
}

function eachFrame(viewport: Viewport): Frame[] {
  return movableIds().flatMap((id) => frameOf(viewport, false, [id]) ?? [])
}

/** The first of the last objects duplicated, and its copy. */
let lastPair: { opened: number; original: string; copy: string } | undefined

/** In place, unless `arrange` moves the copies. */
export function duplicate(
  label = 'Duplicate',
  arrange: (level: Level, copies: string[]) => Level = (level) => level,
): void {
  const originals = topmost(currentLevel(), selectedIds())
  const { level, roots } = insert(currentLevel(), clip(currentLevel(), originals))
  if (edit(label, () => arrange(level, roots), { select: roots }))
    lastPair = { opened: useEditor.getState().opened, original: originals[0], copy: roots[0] }
}

/** Another copy, moved and turned as the last one was. With nothing to go by, it goes alongside. */
export function repeat(viewport: Viewport): void {
  const change = lastChange()
  const { right } = screenAxes(viewport)
  const size = viewport.level.boundsOf(selectedIds()).getSize(new Vector3())
  const width = roundTo(Math.abs(size.dot(right)), 0.001) || gridSize.get()
  duplicate('Repeat', (level, copies) =>
    change
      ? transformObjects(level, copies, change)
      : moveObjects(level, copies, right.multiplyScalar(width)),
  )
}

function lastChange(): Transform | undefined {
  const level = currentLevel()
  if (lastPair?.opened !== useEditor.getState().opened) return undefined
  const { original, copy } = lastPair
  if (!selectedIds().includes(copy) || !findObject(level, original)) return undefined
  const [from, to] = [original, copy].map((id) => worldTransformOf(level, id))
  return JSON.stringify(from) === JSON.stringify(to) ? undefined : compose(to, invert(from))
}
