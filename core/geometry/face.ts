import { Point } from './point.ts'
import type { Vec3 } from './vec3.ts'

export type Triangle = readonly [Vec3, Vec3, Vec3]

/** Numbers in a flat list of triangles: x, y and z of three corners. */
export const TRIANGLE_SIZE = 9

/** The square of width over length below which a triangle's normal is mostly rounding error. */
const THINNEST_SQUARED = 1e-19

export class Edge {
  readonly from = new Point()
  /** From `from` to the next corner. */
  readonly span = new Point()
  /** In the triangle's plane, pointing away from it. Not of unit length. */
  readonly outward = new Point()
  lengthSquared = 0

  join(next: Edge): void {
    const { span } = this
    span.setDifference(next.from, this.from)
    this.lengthSquared = span.x * span.x + span.y * span.y + span.z * span.z
  }
}

/** A triangle with what distance queries need worked out. One is reused for many triangles. */
export class Face {
  readonly ab = new Edge()
  readonly bc = new Edge()
  readonly ca = new Edge()
  readonly normal = new Point()

  /** False if the triangle is degenerate, and so of no use. */
  read(corners: Float64Array, at: number): boolean {
    return this.readPlane(corners, at) && this.finish()
  }

  /** As much of `read` as tells whether the triangle is degenerate. */
  readPlane(corners: Float64Array, at: number): boolean {
    this.ab.from.read(corners, at)
    this.bc.from.read(corners, at + 3)
    this.ca.from.read(corners, at + 6)
    return this.prepare()
  }

  /** False if the triangle is degenerate, and so of no use. */
  set([a, b, c]: Triangle): boolean {
    this.ab.from.copy(a)
    this.bc.from.copy(b)
    this.ca.from.copy(c)
    return this.prepare() && this.finish()
  }

  /** Whether the point lies over or under the triangle. */
  covers(point: Point): boolean {
    return !isBeyond(this.ab, point) && !isBeyond(this.bc, point) && !isBeyond(this.ca, point)
  }

  private prepare(): boolean {
    const { ab, bc, ca, normal } = this
    ab.join(bc)
    bc.join(ca)
    ca.join(ab)
    normal.setCross(ab.span, bc.span)
    const size = ab.lengthSquared + bc.lengthSquared + ca.lengthSquared
    const areaSquared = normal.x * normal.x + normal.y * normal.y + normal.z * normal.z
    return areaSquared > THINNEST_SQUARED * size * size
  }

  private finish(): true {
    const { ab, bc, ca, normal } = this
    normal.normalize()
    ab.outward.setCross(ab.span, normal)
    bc.outward.setCross(bc.span, normal)
    ca.outward.setCross(ca.span, normal)
    return true
  }
}

export function isBeyond({ from, outward }: Edge, { x, y, z }: Point): boolean {
  return outward.x * (x - from.x) + outward.y * (y - from.y) + outward.z * (z - from.z) > 0
}
