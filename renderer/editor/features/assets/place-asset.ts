import type { Ray } from 'three'
import type { AssetInfo } from '../../../../core/level/asset.ts'
import { addObjects, freshId } from '../../../../core/level/edits/objects.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { snappedPlacement } from '../placing/resting.ts'
import { beginGesture, edit, type Gesture } from '../../document/editing.ts'
import { currentLevel } from '../../document/editor.ts'
import { pointerOf } from '../../viewport/pointer.ts'
import { theViewport } from '../../viewport/the-viewport.ts'
import { aimedRay } from '../../viewport/tool-host.ts'
import { chooseTool, USUAL_TOOL } from '../../viewport/tool.ts'
import { assetName } from './asset-edits.ts'

/** A new object resting on what the ray meets, or on what is in the middle of the view. */
export function pieceAlong(
  ray: Ray | undefined,
  id: string,
  source: string,
  { bounds }: AssetInfo,
  ctrl = false,
): LevelObject {
  const viewport = theViewport()
  const position = snappedPlacement(viewport, { ray: ray ?? aimedRay(viewport), ctrl }, bounds, new Set([id]))
  return { id, position, shape: { type: 'mesh', source } }
}

export function placeAsset(source: string, info: AssetInfo): void {
  const id = freshId(currentLevel(), assetName(source))
  edit(`Place ${id}`, (level) => addObjects(level, [pieceAlong(undefined, id, source, info)]), {
    select: [id],
  })
}

/** Follows a press on an asset's tile. Over the viewport the piece is in the level already, so it shows where it will land. */
export function dragAsset(source: string, info: AssetInfo): void {
  const viewport = theViewport()
  const id = freshId(currentLevel(), assetName(source))
  const listening = new AbortController()
  const listen = { signal: listening.signal, capture: true }
  let gesture: Gesture | undefined

  function end(how: 'commit' | 'cancel'): void {
    listening.abort()
    gesture?.[how]()
    if (!gesture || how === 'cancel') return
    chooseTool(USUAL_TOOL)
    viewport.canvas.focus()
  }
  function follow(event: PointerEvent): void {
    if (document.elementFromPoint(event.clientX, event.clientY) !== viewport.canvas) {
      gesture?.cancel()
      gesture = undefined
      return
    }
    const { ray, ctrl } = pointerOf(viewport, event)
    const piece = pieceAlong(ray, id, source, info, ctrl)
    gesture ??= beginGesture(`Place ${id}`)
    gesture.update((level) => addObjects(level, [piece]), [id])
  }
  function escape(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return
    event.preventDefault()
    end('cancel')
  }
  window.addEventListener('pointermove', follow, listen)
  window.addEventListener('pointerup', () => end('commit'), listen)
  window.addEventListener('pointercancel', () => end('cancel'), listen)
  window.addEventListener('keydown', escape, listen)
}
