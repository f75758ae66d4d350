import type { Ray } from 'three'
import { createWorld } from '../../../../core/collision/world.ts'
import { transformMesh } from '../../../../core/geometry/triangle-mesh.ts'
import { isCuttable, type PlacedBlockout } from '../../../../core/level/cuts.ts'
import { builtMesh } from '../../../../core/level/shapes/shapes.ts'
import type { Viewport } from '../../viewport/viewport.ts'

/** Distances along a ray, from where it goes into something to where it comes out. */
export type Span = [enters: number, leaves: number]

/** Walls no further apart than this are back to back. */
const GAP = 0.1
/** Behind a wall, anything thicker than this is a platform or a floor, and is not tunnelled through. */
const THICKEST = 1.5
const PAST = 1e-4

/** The stretch of a ray that is in the wall that it starts on, and in any walls back to back with that. */
export function wallSpan(viewport: Viewport, wall: PlacedBlockout, ray: Ray): Span | undefined {
  const own = spansOf(wall, ray)
    .sort((a, b) => Math.abs(a[0]) - Math.abs(b[0]))
    .at(0)
  if (!own) return undefined
  const behind = viewport.level.grid
    .along(ray)
    .filter(
      ({ visible, box }) =>
        visible && ray.intersectsBox(box) && box.distanceToPoint(ray.origin) <= own[1] + 2 * THICKEST,
    )
    .flatMap(({ placed }) =>
      isCuttable(placed) && ['box', 'brush', 'room'].includes(placed.object.shape.type)
        ? spansOf(placed, ray)
        : [],
    )
    .sort((a, b) => a[0] - b[0])
  let end = own[1]
  for (const [enters, leaves] of behind)
    if (enters <= end + GAP && leaves - enters <= THICKEST) end = Math.max(end, leaves)
  return [own[0], end]
}

/** Of the shape before any cuts, along the whole of the ray's line. */
function spansOf({ object, transform }: PlacedBlockout, ray: Ray): Span[] {
  const world = createWorld(transformMesh(transform, builtMesh(object.shape)))
  const { min, max } = world.bounds
  const crossings: number[] = []
  let reached =
    -ray.origin.distanceTo(transform.origin) - Math.hypot(...max.map((high, axis) => high - min[axis]))
  for (;;) {
    const hit = world.raycast(ray.clone().recast(reached).origin, ray.direction)
    if (!hit) break
    crossings.push(reached + hit.distance)
    reached += hit.distance + PAST
  }
  return crossings.flatMap((leaves, index): Span[] =>
    index % 2 === 1 ? [[crossings[index - 1], leaves]] : [],
  )
}
