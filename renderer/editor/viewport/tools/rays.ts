import { Plane, Vector3, type Ray } from 'three'
import { COLOURS } from '../../../scene/colours.ts'

export const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)] as const
export const AXIS_NAMES = ['X', 'Y', 'Z'] as const
export const AXIS_COLOURS = [COLOURS.x, COLOURS.y, COLOURS.z] as const
export const UP = AXES[1]

/** Nearer to edge-on than this sine, one pixel would fling things to the horizon. */
const GRAZING = 0.02

export function onPlane(ray: Ray, point: Vector3, normal: Vector3): Vector3 | undefined {
  if (Math.abs(ray.direction.dot(normal)) < GRAZING) return undefined
  const plane = new Plane().setFromNormalAndCoplanarPoint(normal, point)
  return ray.intersectPlane(plane, new Vector3()) ?? undefined
}

/** How far along a line the pointer is, measured on the plane through it that best faces the viewer. */
export function alongLine(ray: Ray, point: Vector3, direction: Vector3, sight: Vector3): number | undefined {
  const facing = sight.clone().projectOnPlane(direction).normalize()
  return onPlane(ray, point, facing)?.sub(point).dot(direction)
}

/** The number of the world axis that a direction is nearest to. */
export function mainAxisOf(direction: Vector3): number {
  const sizes = direction.toArray().map(Math.abs)
  return sizes.indexOf(Math.max(...sizes))
}

/** The unit vector along a world axis that is nearest to a direction. */
export function straightened(direction: Vector3): Vector3 {
  const axis = mainAxisOf(direction)
  return new Vector3().setComponent(axis, Math.sign(direction.getComponent(axis)))
}
