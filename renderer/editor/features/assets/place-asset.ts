import type { Ray } from 'three'
import type { AssetInfo } from '../../../../core/level/asset.ts'
import { addObjects, freshId } from '../../../../core/level/edits/objects.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import type { Editor, Gesture } from '../../document/editor.ts'
import { viewportOf } from '../../viewport/level-viewport.ts'
import { pointerOf } from '../../viewport/pointer.ts'
import { snappedPlacement } from '../../viewport/tools/resting.ts'
import { aimedRay } from '../../viewport/tools/tool-host.ts'
import { chooseTool, USUAL_TOOL } from '../../viewport/tools/tool.ts'
import { assetName } from './asset-edits.ts'

/** A new object resting on what the ray meets, or on what is in the middle of the view. */
export function pieceAlong(
  editor: Editor,
  ray: Ray | undefined,
  id: string,
  source: string,
  { bounds }: AssetInfo,
  ctrl = false,
): LevelObject {
  const viewport = viewportOf(editor)
  const position = snappedPlacement(viewport, { ray: ray ?? aimedRay(viewport), ctrl }, bounds, new Set([id]))
  return { id, position, shape: { type: 'mesh', source } }
}

export function placeAsset(editor: Editor, source: string, info: AssetInfo): void {
  const id = freshId(editor.level, assetName(source))
  editor.edit(
    `Place ${id}`,
    (level) => addObjects(level, [pieceAlong(editor, undefined, id, source, info)]),
    {
      select: [id],
    },
  )
}

/** Follows a press on an asset's tile. Over the viewport the piece is in the level already, so it shows where it will land. */
export function dragAsset(editor: Editor, source: string, info: AssetInfo): void {
  const viewport = viewportOf(editor)
  const id = freshId(editor.level, assetName(source))
  const listening = new AbortController()
  const listen = { signal: listening.signal, capture: true }
  let gesture: Gesture | undefined

  function end(how: 'commit' | 'cancel'): void {
    listening.abort()
    gesture?.[how]()
    if (!gesture || how === 'cancel') return
    chooseTool(editor, USUAL_TOOL)
    viewport.canvas.focus()
  }
  function follow(event: PointerEvent): void {
    if (document.elementFromPoint(event.clientX, event.clientY) !== viewport.canvas) {
      gesture?.cancel()
      gesture = undefined
      return
    }
    const { ray, ctrl } = pointerOf(viewport, event)
    const piece = pieceAlong(editor, ray, id, source, info, ctrl)
    gesture ??= editor.beginGesture(`Place ${id}`)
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
