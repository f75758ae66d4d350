import { transformPoint, type Transform } from './transform.ts'
import { vec3, type Triple, type Vec3 } from './vec3.ts'

/** An axis-aligned box as files and reports hold it. */
export interface Bounds {
  min: Triple
  max: Triple
}

const AXES = [0, 1, 2] as const

/** Of flat x, y, z coordinates. With none, the bounds are empty. */
export function boundsOf(coordinates: ArrayLike<number>): Bounds {
  const min: Triple = [Infinity, Infinity, Infinity]
  const max: Triple = [-Infinity, -Infinity, -Infinity]
  for (let at = 0; at < coordinates.length; at++) {
    const axis = at % 3
    if (coordinates[at] < min[axis]) min[axis] = coordinates[at]
    if (coordinates[at] > max[axis]) max[axis] = coordinates[at]
  }
  return { min, max }
}

export function isEmpty({ min, max }: Bounds): boolean {
  return min[0] > max[0]
}

export function unite(all: Bounds[]): Bounds {
  return boundsOf(all.flatMap((bounds) => (isEmpty(bounds) ? [] : [...bounds.min, ...bounds.max])))
}

export function boundsMeet(a: Bounds, b: Bounds): boolean {
  return AXES.every((axis) => a.min[axis] <= b.max[axis] && b.min[axis] <= a.max[axis])
}

export function sizeOf({ min, max }: Bounds): Triple {
  return [max[0] - min[0], max[1] - min[1], max[2] - min[2]]
}

export function centreOf({ min, max }: Bounds): Triple {
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2]
}

export function cornersOf({ min, max }: Bounds): Vec3[] {
  return [0, 1, 2, 3, 4, 5, 6, 7].map((n) =>
    vec3((n & 1 ? max : min)[0], (n & 2 ? max : min)[1], (n & 4 ? max : min)[2]),
  )
}

export function transformBounds(transform: Transform, bounds: Bounds): Bounds {
  if (isEmpty(bounds)) return bounds
  return boundsRoundPoints(cornersOf(bounds).map((corner) => transformPoint(transform, corner)))
}

export function boundsRoundPoints(points: Vec3[]): Bounds {
  // A moving crate calls this several times a tick, for which `flatMap` is too slow.
  const coordinates: number[] = []
  for (const { x, y, z } of points) coordinates.push(x, y, z)
  return boundsOf(coordinates)
}
