import { isBeyond, type Edge, type Face } from './face.ts'
import { Point } from './point.ts'

/** Nearer than this, in metres, the direction between two points is rounding error. */
const COINCIDENT = 1e-9

const end = new Point()
const candidate = new Point()

/** Where a triangle comes nearest to a segment, such as a capsule's axis. */
export class Nearest {
  /** On the triangle. */
  readonly point = new Point()
  /** From the triangle towards the segment. */
  readonly normal = new Point()
  /** Negative where the segment pierces the triangle: how far it must go along `normal` to come out. */
  distance = 0
  /** Whether `point` is on the triangle's rim. */
  onEdge = false
  /** The square of the sine of that edge's slope. */
  edgeRise = 0

  copy(from: Nearest): void {
    this.point.copy(from.point)
    this.normal.copy(from.normal)
    this.distance = from.distance
    this.onEdge = from.onEdge
    this.edgeRise = from.edgeRise
  }

  /** The segment runs from `start` to `start + axis`, and may have no length. */
  measure(face: Face, start: Point, axis: Point): void {
    const { normal, ab, bc, ca } = face
    const { from } = ab
    const first =
      normal.x * (start.x - from.x) + normal.y * (start.y - from.y) + normal.z * (start.z - from.z)
    const last = first + normal.x * axis.x + normal.y * axis.y + normal.z * axis.z
    const side = first + last < 0 ? -1 : 1
    const height = Math.min(first * side, last * side)

    // Only the segment's nearest point to the plane can be nearest to the inside of the triangle.
    const share = height < 0 ? first / (first - last) : first * side <= last * side ? 0 : 1
    candidate.x = start.x + axis.x * share
    candidate.y = start.y + axis.y * share
    candidate.z = start.z + axis.z * share
    this.onEdge = !face.covers(candidate)
    if (this.onEdge) {
      end.copy(start)
      end.add(axis)
      this.distance = Infinity
      // The nearest edge has part of the segment beyond it.
      if (isBeyond(ab, start) || isBeyond(ab, end)) this.tryEdge(ab, start, axis)
      if (isBeyond(bc, start) || isBeyond(bc, end)) this.tryEdge(bc, start, axis)
      if (isBeyond(ca, start) || isBeyond(ca, end)) this.tryEdge(ca, start, axis)
      this.distance = Math.sqrt(this.distance)
      if (this.distance > COINCIDENT && this.distance < Infinity) {
        this.normal.x /= this.distance
        this.normal.y /= this.distance
        this.normal.z /= this.distance
        return
      }
      // The segment grazes the rim, which gives no direction: the face's will do.
      if (height >= 0 && this.distance < Infinity) candidate.copy(this.point)
      this.onEdge = false
    }
    const drop = Math.max(height, 0) * side
    this.point.x = candidate.x - normal.x * drop
    this.point.y = candidate.y - normal.y * drop
    this.point.z = candidate.z - normal.z * drop
    this.normal.x = normal.x * side
    this.normal.y = normal.y * side
    this.normal.z = normal.z * side
    this.distance = height
  }

  /** Keeps the edge if it is the nearest yet. Meanwhile `distance` is squared, and `normal` is not unit. */
  private tryEdge({ from, span, lengthSquared }: Edge, start: Point, axis: Point): void {
    const x = start.x - from.x
    const y = start.y - from.y
    const z = start.z - from.z
    const axisSquared = axis.x * axis.x + axis.y * axis.y + axis.z * axis.z
    const shared = axis.x * span.x + axis.y * span.y + axis.z * span.z
    const alongAxis = axis.x * x + axis.y * y + axis.z * z
    const alongEdge = span.x * x + span.y * y + span.z * z
    const skew = axisSquared * lengthSquared - shared * shared

    let onAxis = skew > 0 ? clamp((shared * alongEdge - alongAxis * lengthSquared) / skew) : 0
    const onEdge = clamp((shared * onAxis + alongEdge) / lengthSquared)
    if (axisSquared > 0) onAxis = clamp((shared * onEdge - alongAxis) / axisSquared)

    const apartX = x + axis.x * onAxis - span.x * onEdge
    const apartY = y + axis.y * onAxis - span.y * onEdge
    const apartZ = z + axis.z * onAxis - span.z * onEdge
    const squared = apartX * apartX + apartY * apartY + apartZ * apartZ
    if (squared >= this.distance) return
    this.distance = squared
    this.edgeRise = (span.y * span.y) / lengthSquared
    this.normal.x = apartX
    this.normal.y = apartY
    this.normal.z = apartZ
    this.point.x = from.x + span.x * onEdge
    this.point.y = from.y + span.y * onEdge
    this.point.z = from.z + span.z * onEdge
  }
}

function clamp(share: number): number {
  return share < 0 ? 0 : share > 1 ? 1 : share
}
