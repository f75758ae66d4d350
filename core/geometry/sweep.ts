import type { Face } from './face.ts'
import { Nearest } from './nearest.ts'
import { Point } from './point.ts'

/** A gap under this, in metres, is a touch. Larger tilts the normals at seams; smaller costs rounds. */
const ARRIVED = 1e-7
/** Closing by less than this in a whole move, in metres, is the rounding error of sliding along. */
const PARALLEL = 1e-11
/** A graze halves its gap at least each round. Running out reports a hit early, never late. */
const MOST_ROUNDS = 48

const place = new Point()

/** A capsule moving in a straight line, and the first triangle that it meets of those offered. */
export class Sweep {
  /** One end of the axis, before the move. */
  readonly start = new Point()
  /** From that end to the other. */
  readonly axis = new Point()
  readonly move = new Point()
  radius = 0

  /** The share of the move made at the hit, or 1. Raise it after `begin` to look further. */
  time = 1
  /** The number of the triangle hit, or -1. */
  triangle = -1
  readonly hit = new Nearest()
  private readonly nearest = new Nearest()

  begin(): void {
    this.time = 1
    this.triangle = -1
  }

  /**
   * Whether this is the first hit so far. Ties go to the lower number, so the order of offers does
   * not matter. A capsule that already touches the triangle hits it only by moving closer.
   */
  offer(face: Face, triangle: number): boolean {
    if (this.staysOffPlane(face)) return false
    const { start, move, nearest } = this
    const { normal } = nearest
    let time = 0
    // The distance is convex in time, so Newton's method never steps past the hit.
    for (let round = 0; round < MOST_ROUNDS; round++) {
      place.x = start.x + move.x * time
      place.y = start.y + move.y * time
      place.z = start.z + move.z * time
      nearest.measure(face, place, this.axis)
      const closing = -(normal.x * move.x + normal.y * move.y + normal.z * move.z)
      if (closing <= PARALLEL) return false
      const gap = nearest.distance - this.radius
      if (gap > 0) time += gap / closing
      if (time > this.time) return false
      if (gap < ARRIVED) break
    }
    if (time === this.time && this.triangle >= 0 && triangle > this.triangle) return false
    this.time = time
    this.triangle = triangle
    this.hit.copy(nearest)
    return true
  }

  private staysOffPlane({ normal, ab: { from } }: Face): boolean {
    const { start, axis, move } = this
    const height =
      normal.x * (start.x - from.x) + normal.y * (start.y - from.y) + normal.z * (start.z - from.z)
    const lean = normal.x * axis.x + normal.y * axis.y + normal.z * axis.z
    const rise = (normal.x * move.x + normal.y * move.y + normal.z * move.z) * (this.time > 1 ? this.time : 1)
    return (
      height + (lean < 0 ? lean : 0) + (rise < 0 ? rise : 0) > this.radius ||
      height + (lean > 0 ? lean : 0) + (rise > 0 ? rise : 0) < -this.radius
    )
  }
}
