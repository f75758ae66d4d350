import type { Bounds } from '../geometry/bounds.ts'
import { Point } from '../geometry/point.ts'
import { fromTriple, toTriple } from '../geometry/vec3.ts'

/** Axis-aligned bounds that hot code overwrites in place. */
export class Region {
  readonly min = new Point()
  readonly max = new Point()

  setBounds({ min, max }: Bounds): void {
    this.min.copy(fromTriple(min))
    this.max.copy(fromTriple(max))
  }

  toBounds(): Bounds {
    return { min: toTriple(this.min), max: toTriple(this.max) }
  }

  meets({ min, max }: Region): boolean {
    return (
      min.x <= this.max.x &&
      max.x >= this.min.x &&
      min.z <= this.max.z &&
      max.z >= this.min.z &&
      min.y <= this.max.y &&
      max.y >= this.min.y
    )
  }

  holds({ min, max }: Region): boolean {
    return (
      min.x >= this.min.x &&
      max.x <= this.max.x &&
      min.z >= this.min.z &&
      max.z <= this.max.z &&
      min.y >= this.min.y &&
      max.y <= this.max.y
    )
  }
}
