import { requirePositive, requireVector } from './refuse.ts'
import { closestPointOnSegment } from './triangle.ts'
import { addScaled, cross, distance, dot, normalize, subtract, vec3, type Vec3 } from './vec3.ts'

export interface Vec2 {
  x: number
  y: number
}

export interface CircleImpact {
  time: number
  /** On the segment. */
  point: Vec2
  /** Of unit length, from the segment towards the circle. */
  normal: Vec2
}

const OUT_OF_PLANE = vec3(0, 0, 1)

/** When and where a moving circle first touches a line segment: at time 0 if it does now, undefined if never. */
export function sweepCircle(
  centre: Vec2,
  radius: number,
  velocity: Vec2,
  start: Vec2,
  end: Vec2,
): CircleImpact | undefined {
  const [from, motion, a, b] = [centre, velocity, start, end].map(({ x, y }) => vec3(x, y))
  requirePositive('radius', radius)
  requireVector('velocity', motion)
  const time =
    distance(from, closestPointOnSegment(from, a, b)) <= radius
      ? 0
      : Math.min(
          timeToSide(subtract(from, a), motion, subtract(b, a), radius),
          timeToEnd(subtract(from, a), motion, radius),
          timeToEnd(subtract(from, b), motion, radius),
        )
  if (time === Infinity) return undefined
  const arrival = addScaled(from, motion, time)
  const point = closestPointOnSegment(arrival, a, b)
  // A centre right on the segment gives no direction: either side will do.
  const ways = [subtract(arrival, point), cross(OUT_OF_PLANE, subtract(b, a)), vec3(1, 0, 0)]
  const [normal] = ways.filter((way) => dot(way, way) > 0).map(normalize)
  return { time, point: { x: point.x, y: point.y }, normal: { x: normal.x + 0, y: normal.y + 0 } }
}

function timeToSide(offset: Vec3, motion: Vec3, span: Vec3, radius: number): number {
  const normal = normalize(cross(OUT_OF_PLANE, span))
  const height = dot(offset, normal)
  const closing = -Math.sign(height) * dot(motion, normal)
  if (closing <= 0 || Math.abs(height) < radius) return Infinity
  const time = (Math.abs(height) - radius) / closing
  const along = dot(addScaled(offset, motion, time), span)
  return along >= 0 && along <= dot(span, span) ? time : Infinity
}

function timeToEnd(offset: Vec3, motion: Vec3, radius: number): number {
  const closing = -dot(offset, motion)
  const miss = cross(offset, motion).z
  const room = radius * radius * dot(motion, motion) - miss * miss
  return closing > 0 && room >= 0 ? (closing - Math.sqrt(room)) / dot(motion, motion) : Infinity
}
