import { Box3, Vector3 } from 'three'
import type { Triple } from '../../../core/geometry/vec3.ts'
import { worldTransformOf } from '../../../core/level/placement.ts'
import type { Editor } from '../document/editor.ts'
import { viewportOf } from './level-viewport.ts'

/** A spot this far inside something, such as the middle of a door, still counts as seen, in metres. */
const MOST_COVER = 0.15

/** With no ids, the whole level. */
export function frameObjects(editor: Editor, ids: readonly string[]): void {
  const { rig, level, drawing } = viewportOf(editor)
  const box = level.boundsOf(ids.length > 0 ? ids : undefined)
  if (box.isEmpty())
    for (const id of ids) box.expandByPoint(new Vector3().copy(worldTransformOf(editor.level, id).origin))
  if (drawing) drawing.frame(ids.length > 0 ? box : undefined)
  else rig.frame(box)
}

/** Shows a spot from the side that has the clearest view of it, which indoors is rarely the present one. */
export function flyTo(editor: Editor, spot: Readonly<Triple>, distance = 7): void {
  const viewport = viewportOf(editor)
  const { rig, drawing } = viewport
  if (drawing) return drawing.frame(new Box3().expandByPoint(new Vector3(...spot)))
  const target = new Vector3(...spot).add(new Vector3(0, 0.8, 0))
  const startYaw = rig.yaw
  let best = { yaw: startYaw, pitch: -35, room: 0 }
  for (const pitch of [-35, -15, -65]) {
    for (let yaw = startYaw; yaw < startYaw + 360; yaw += 30) {
      rig.place(target, yaw, pitch)
      const ray = viewport.rayAt(0, 0).set(target, rig.forward.negate()).recast(MOST_COVER)
      const room = Math.min(distance, 0.85 * (viewport.pickSurface(ray)?.distance ?? Infinity))
      if (room > best.room * 1.15) best = { yaw, pitch, room }
    }
  }
  // Buried in something solid, it is best seen from well outside.
  const back = best.room < 1 ? distance : best.room
  rig.place(target, best.yaw, best.pitch, back)
  rig.move(rig.forward.multiplyScalar(-back))
}
