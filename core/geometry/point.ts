import type { Vec3 } from './vec3.ts'

/**
 * A vector that hot code overwrites in place. It is a class so that engines keep its fields as raw
 * numbers, whatever other code stores in an `{ x, y, z }`. Its methods take no bare numbers for a
 * like reason: one passed to a call that is not inlined is boxed on the heap.
 */
export class Point implements Vec3 {
  x = 0
  y = 0
  z = 0

  copy(from: Vec3): void {
    this.x = from.x
    this.y = from.y
    this.z = from.z
  }

  clear(): void {
    this.x = this.y = this.z = 0
  }

  add(other: Vec3): void {
    this.x += other.x
    this.y += other.y
    this.z += other.z
  }

  setDifference(to: Vec3, from: Vec3): void {
    this.x = to.x - from.x
    this.y = to.y - from.y
    this.z = to.z - from.z
  }

  setCross(a: Point, b: Point): void {
    this.x = a.y * b.z - a.z * b.y
    this.y = a.z * b.x - a.x * b.z
    this.z = a.x * b.y - a.y * b.x
  }

  /** The zero vector stays zero. */
  normalize(): void {
    const size = Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z)
    if (size === 0) return
    this.x /= size
    this.y /= size
    this.z /= size
  }

  read(from: Float64Array, at: number): void {
    this.x = from[at]
    this.y = from[at + 1]
    this.z = from[at + 2]
  }

  write(into: Float64Array, at: number): void {
    into[at] = this.x
    into[at + 1] = this.y
    into[at + 2] = this.z
  }
}
