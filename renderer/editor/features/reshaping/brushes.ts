import { Vector3, type Ray } from 'three'
import { edgesOf, middleOf, type Polyhedron } from '../../../../core/geometry/polyhedron.ts'
import type { Vec3 } from '../../../../core/geometry/vec3.ts'
import { isBrushLike, solidOf } from '../../../../core/level/edits/brush-solid.ts'
import { findObjects, withDescendants } from '../../../../core/level/structure.ts'
import type { Editor } from '../../document/editor.ts'
import type { PickHit } from '../../viewport/picking.ts'
import { isLocked } from '../../viewport/tools/selection-frame.ts'
import { sightTo } from '../../viewport/tools/sketch/marks.ts'
import type { Pointer } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'

/** More than this many at once would bury the view in handles, and slow each move of the pointer. */
export const MOST_BRUSHES = 64

export interface Brush {
  id: string
  /** In world space. */
  solid: Polyhedron
}

export const toVector = (point: Vec3): Vector3 => new Vector3().copy(point)
export const centreOf = (points: readonly Vec3[]): Vector3 => toVector(middleOf(points))

/** The boxes, ramps, cylinders and brushes that are selected or in a selected group, and free to be changed. */
export function brushIds(editor: Editor): string[] {
  return findObjects(editor.level, withDescendants(editor.level, editor.selection))
    .filter((object) => isBrushLike(object) && !object.hidden && !isLocked(editor, object.id))
    .map(({ id }) => id)
}

/** None if there are too many. */
export function selectedBrushes(editor: Editor): Brush[] {
  const ids = brushIds(editor)
  return (ids.length > MOST_BRUSHES ? [] : ids).flatMap((id) => {
    const solid = solidOf(editor.level, id)
    return solid ? { id, solid } : []
  })
}

/** The two ends of each edge. */
export function edgePoints(solid: Polyhedron): Vector3[] {
  return edgesOf(solid).flatMap((ends) => ends.map((at) => toVector(solid.vertices[at])))
}

/** For each face, whether it is turned to the eye. One that is seen edge on counts. */
export function facingOf(viewport: Viewport, { vertices, faces }: Polyhedron): boolean[] {
  return faces.map(({ loop, normal }) => sightTo(viewport, toVector(vertices[loop[0]])).dot(normal) < 1e-6)
}

/** The surface under the pointer, if it is a brush that is free to be changed. A selected volume counts as a surface. */
export function brushUnder(viewport: Viewport, { ray }: Pointer): (Brush & { hit: PickHit }) | undefined {
  const { editor } = viewport
  const hit = surfaceUnder(viewport, ray)
  if (!hit) return undefined
  const id = hit.drawn.placed.owner
  const solid = isLocked(editor, id) ? undefined : solidOf(editor.level, id)
  return solid && { id, solid, hit }
}

export function surfaceUnder(viewport: Viewport, ray: Ray): PickHit | undefined {
  const { selection } = viewport.editor
  return viewport
    .pickAll(ray, ({ look, placed }) => look.kind === 'solid' || selection.includes(placed.owner))
    .at(0)
}
