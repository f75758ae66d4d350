import type { Bounds } from './bounds.ts'
import { Face, type Triangle } from './face.ts'
import { Nearest } from './nearest.ts'
import { Point } from './point.ts'
import { requireDirection, requireNotNegative, requireVector } from './refuse.ts'
import { IDENTITY, transformPoint, type Transform } from './transform.ts'
import { addScaled, cross, dot, fromTriple, lerp, normalize, scale, subtract, type Vec3 } from './vec3.ts'

/** Axis-aligned bounds, or with a transform an oriented box. It may be turned, mirrored, stretched or sheared. */
export interface Box extends Bounds {
  transform?: Transform
}

/** A box as its centre, its half edges, and the directions of its edges and faces (which a flat box keeps). */
interface Frame {
  centre: Vec3
  halves: Vec3[]
  edges: Vec3[]
  normals: Vec3[]
}

function frameOf({ min, max, transform = IDENTITY }: Box): Frame {
  const edges = [transform.x, transform.y, transform.z]
  requireVector('box.min', fromTriple(min))
  requireVector('box.max', fromTriple(max))
  for (const column of [...edges, transform.origin]) requireVector('box.transform', column)
  for (let axis = 0; axis < 3; axis++) requireNotNegative('The size of a box', max[axis] - min[axis])
  return {
    centre: transformPoint(transform, lerp(fromTriple(min), fromTriple(max), 0.5)),
    halves: edges.map((edge, axis) => scale(edge, (max[axis] - min[axis]) / 2)),
    edges,
    normals: edges.map((_, axis) => cross(edges[(axis + 1) % 3], edges[(axis + 2) % 3])),
  }
}

function reachAlong({ halves: [a, b, c] }: Frame, axis: Vec3): number {
  return Math.abs(dot(a, axis)) + Math.abs(dot(b, axis)) + Math.abs(dot(c, axis))
}

function crossAll(these: Vec3[], those: Vec3[]): Vec3[] {
  return these.flatMap((one) => those.map((other) => cross(one, other)))
}

/** How far along the ray the box begins: 0 from inside, and undefined for a miss. */
export function raycastBox(box: Box, origin: Vec3, direction: Vec3): number | undefined {
  requireVector('origin', origin)
  requireDirection('direction', direction)
  const frame = frameOf(box)
  const offset = subtract(origin, frame.centre)
  const unit = normalize(direction)
  let enter = 0
  let leave = Infinity
  for (const normal of frame.normals) {
    const reach = reachAlong(frame, normal)
    const height = dot(offset, normal)
    const rate = dot(unit, normal)
    if (rate === 0) {
      if (Math.abs(height) > reach) return undefined
      continue
    }
    const near = (-reach - height) / rate
    const far = (reach - height) / rate
    enter = Math.max(enter, Math.min(near, far))
    leave = Math.min(leave, Math.max(near, far))
  }
  return enter <= leave ? enter : undefined
}

export function boxMeetsBox(a: Box, b: Box): boolean {
  const one = frameOf(a)
  const other = frameOf(b)
  const apart = subtract(one.centre, other.centre)
  return [...one.normals, ...other.normals, ...crossAll(one.edges, other.edges)].every(
    (axis) => Math.abs(dot(apart, axis)) <= reachAlong(one, axis) + reachAlong(other, axis),
  )
}

export function boxMeetsTriangle(box: Box, triangle: Triangle): boolean {
  for (const corner of triangle) requireVector('corner', corner)
  const frame = frameOf(box)
  const [a, b, c] = triangle.map((corner) => subtract(corner, frame.centre))
  const edges = [subtract(b, a), subtract(c, b), subtract(a, c)]
  const overlapsAlong = (axis: Vec3): boolean => {
    const reach = reachAlong(frame, axis)
    const [u, v, w] = [dot(a, axis), dot(b, axis), dot(c, axis)]
    return Math.min(u, v, w) <= reach && Math.max(u, v, w) >= -reach
  }
  return (
    frame.normals.every(overlapsAlong) &&
    overlapsAlong(cross(edges[0], edges[1])) &&
    crossAll(frame.edges, edges).every(overlapsAlong)
  )
}

export function boxMeetsSphere(box: Box, centre: Vec3, radius: number): boolean {
  return boxMeetsCapsule(box, centre, centre, radius)
}

/** `start` and `end` are the centres of the capsule's caps. */
export function boxMeetsCapsule(box: Box, start: Vec3, end: Vec3, radius: number): boolean {
  requireNotNegative('radius', radius)
  if (boxMeetsTriangle(box, [start, end, end])) return true
  const [from, axis, face, nearest] = [new Point(), new Point(), new Face(), new Nearest()]
  from.copy(start)
  axis.setDifference(end, start)
  return surfaceOf(frameOf(box)).some((triangle) => {
    if (!face.set(triangle)) return false
    nearest.measure(face, from, axis)
    return nearest.distance <= radius
  })
}

function surfaceOf({ centre, halves }: Frame): Triangle[] {
  return halves.flatMap((half, axis) =>
    [-1, 1].flatMap((side): Triangle[] => {
      const middle = addScaled(centre, half, side)
      const corner = (u: number, v: number): Vec3 =>
        addScaled(addScaled(middle, halves[(axis + 1) % 3], u), halves[(axis + 2) % 3], v)
      return [
        [corner(-1, -1), corner(1, -1), corner(1, 1)],
        [corner(-1, -1), corner(1, 1), corner(-1, 1)],
      ]
    }),
  )
}
