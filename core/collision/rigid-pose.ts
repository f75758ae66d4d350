import { Point } from '../geometry/point.ts'
import type { Transform } from '../geometry/transform.ts'
import type { Vec3 } from '../geometry/vec3.ts'

/** A transform without scale that hot code overwrites in place. Its methods change their argument. */
export class RigidPose implements Transform {
  readonly x = new Point()
  readonly y = new Point()
  readonly z = new Point()
  readonly origin = new Point()

  constructor() {
    this.x.x = this.y.y = this.z.z = 1
  }

  copy({ x, y, z, origin }: Transform): void {
    this.x.copy(x)
    this.y.copy(y)
    this.z.copy(z)
    this.origin.copy(origin)
  }

  equals({ x, y, z, origin }: Transform): boolean {
    return same(this.origin, origin) && same(this.x, x) && same(this.y, y) && same(this.z, z)
  }

  toWorld(point: Point): void {
    const { x, y, z } = point
    point.x = this.x.x * x + this.y.x * y + this.z.x * z + this.origin.x
    point.y = this.x.y * x + this.y.y * y + this.z.y * z + this.origin.y
    point.z = this.x.z * x + this.y.z * y + this.z.z * z + this.origin.z
  }

  toLocal(point: Point): void {
    point.setDifference(point, this.origin)
    this.turnToLocal(point)
  }

  turnToLocal(vector: Point): void {
    const { x, y, z } = vector
    vector.x = this.x.x * x + this.x.y * y + this.x.z * z
    vector.y = this.y.x * x + this.y.y * y + this.y.z * z
    vector.z = this.z.x * x + this.z.y * y + this.z.z * z
  }

  /** From half the size of a local box to that of the world's box round it. */
  sizeToWorld(half: Point): void {
    const { x, y, z } = half
    half.x = Math.abs(this.x.x) * x + Math.abs(this.y.x) * y + Math.abs(this.z.x) * z
    half.y = Math.abs(this.x.y) * x + Math.abs(this.y.y) * y + Math.abs(this.z.y) * z
    half.z = Math.abs(this.x.z) * x + Math.abs(this.y.z) * y + Math.abs(this.z.z) * z
  }

  sizeToLocal(half: Point): void {
    const { x, y, z } = half
    half.x = Math.abs(this.x.x) * x + Math.abs(this.x.y) * y + Math.abs(this.x.z) * z
    half.y = Math.abs(this.y.x) * x + Math.abs(this.y.y) * y + Math.abs(this.y.z) * z
    half.z = Math.abs(this.z.x) * x + Math.abs(this.z.y) * y + Math.abs(this.z.z) * z
  }
}

function same(a: Vec3, b: Vec3): boolean {
  return a.x === b.x && a.y === b.y && a.z === b.z
}
