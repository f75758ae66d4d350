import { Box3, Ray, Vector3 } from 'three'
import type { Bounds } from '../../../../core/geometry/bounds.ts'
import type { Triple } from '../../../../core/geometry/vec3.ts'
import { tidyTriple } from '../../../../core/level/edits/objects.ts'
import type { PickHit } from '../picking.ts'
import type { Pointer } from './tool.ts'
import type { Viewport } from '../viewport.ts'
import { AXES, mainAxisOf, onPlane, UP } from './rays.ts'
import { gridStep, roundTo } from './snap-settings.ts'

type Aim = Pick<Pointer, 'ray' | 'ctrl'>

/** A kit's floor tiles stand a little over and under the level that all of its pieces are measured from. */
const TILE_RELIEF = 0.15
const LEAST_TILE = 1

/**
 * Where the origin of a new piece goes, given its bounds about that origin: on the grid, and resting on or
 * against what the ray meets. Pieces of a kit share one floor level, so that they meet exactly.
 */
export function snappedPlacement(
  viewport: Viewport,
  aim: Aim,
  { min, max }: Bounds,
  except?: ReadonlySet<string>,
): Triple {
  const box = new Box3(new Vector3(...min), new Vector3(...max))
  const hit = viewport.pickSurface(aim.ray, except)
  const position = restingOffset(viewport, aim, box, except)
  const isModular =
    Math.abs(min[1]) <= TILE_RELIEF && Math.max(max[0] - min[0], max[2] - min[2]) >= LEAST_TILE
  if (isModular) position.y = kitLevelAt(hit) ?? position.y + min[1]
  return tidyTriple(position.toArray())
}

function kitLevelAt(hit: PickHit | undefined): number | undefined {
  if (hit?.drawn.placed.object.shape?.type !== 'mesh') return undefined
  const { y } = hit.drawn.placed.transform.origin
  const isBeside = mainAxisOf(hit.normal) !== 1 && Math.abs(hit.drawn.box.min.y - y) <= TILE_RELIEF
  return isBeside || Math.abs(hit.point.y - y) <= TILE_RELIEF ? y : undefined
}

/** The move that rests a box on or against what the ray meets. Along that surface it is whole grid steps. */
export function restingOffset(
  viewport: Viewport,
  aim: Aim,
  box: Box3,
  except?: ReadonlySet<string>,
): Vector3 {
  const hit = viewport.pickSurface(aim.ray, except)
  const normal = hit?.normal ?? UP
  const point = hit?.point ?? groundAlong(viewport, aim.ray)
  const axis = mainAxisOf(normal)
  const step = gridStep(aim)
  const offset = point.clone().sub(box.getCenter(new Vector3()))
  offset.fromArray(offset.toArray().map((part) => roundTo(part, step)))
  const side = normal.getComponent(axis) > 0 ? box.min : box.max
  // Snapping has moved it along the surface, which on a slope changes the height.
  const under = box.getCenter(new Vector3()).add(offset).sub(point).projectOnPlane(AXES[axis])
  const rise = -under.dot(normal) / normal.getComponent(axis)
  return offset.setComponent(axis, point.getComponent(axis) + rise - side.getComponent(axis))
}

function groundAlong({ rig, ground: level }: Viewport, ray: Ray): Vector3 {
  const ground = onPlane(ray, level, UP)
  return ground ?? onPlane(ray, rig.focus, rig.forward) ?? rig.focus
}

/** How far a box must go to stand on the highest surface under it, or else on the ground. */
export function dropOf(viewport: Viewport, box: Box3, except: ReadonlySet<string>): number {
  const middle = box.getCenter(new Vector3())
  const reach = box.getSize(new Vector3()).multiplyScalar(0.45)
  // From the middle down, so that what has sunk into a floor comes up out of it.
  const floors = [-1, 0, 1].flatMap((x) =>
    [-1, 0, 1].flatMap((z) => {
      const from = new Vector3(x, 0, z).multiply(reach).add(middle)
      return viewport.pickSurface(new Ray(from, UP.clone().negate()), except)?.point.y ?? []
    }),
  )
  return (floors.length > 0 ? Math.max(...floors) : viewport.ground.y) - box.min.y
}
