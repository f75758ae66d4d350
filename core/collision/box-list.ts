import type { Sweep } from '../geometry/sweep.ts'
import { BOX_SIZE, MAX } from './build-tree.ts'
import type { Region } from './region.ts'
import { STILL } from './tolerances.ts'

/** The box that a capsule's upright axis passes through before its hit, and then the square of its radius. */
export class SweptAxis {
  readonly numbers = new Float64Array(BOX_SIZE + 1)

  set({ start, axis, move, time, radius }: Sweep): void {
    const { numbers } = this
    const x = move.x * time
    const y = move.y * time
    const z = move.z * time
    numbers[0] = start.x + (x < 0 ? x : 0)
    numbers[1] = start.y + (y < 0 ? y : 0)
    numbers[2] = start.z + (z < 0 ? z : 0)
    numbers[MAX] = start.x + (x > 0 ? x : 0)
    numbers[MAX + 1] = start.y + (y > 0 ? y : 0) + axis.y
    numbers[MAX + 2] = start.z + (z > 0 ? z : 0)
    numbers[BOX_SIZE] = (radius + STILL) * (radius + STILL)
  }
}

/** Axis-aligned boxes, laid flat to be scanned. */
export class BoxList {
  count = 0
  private boxes = new Float64Array(64 * BOX_SIZE)

  addBox(from: Float32Array, first: number): void {
    const at = this.claim()
    for (let side = 0; side < BOX_SIZE; side++) this.boxes[at + side] = from[first + side]
  }

  addRegion({ min, max }: Region): void {
    const at = this.claim()
    min.write(this.boxes, at)
    max.write(this.boxes, at + MAX)
  }

  addTriangle(corners: Float64Array, first: number): void {
    const at = this.claim()
    const { boxes } = this
    for (let axis = 0; axis < 3; axis++) {
      const a = corners[first + axis]
      const b = corners[first + axis + 3]
      const c = corners[first + axis + 6]
      boxes[at + axis] = a < b ? (a < c ? a : c) : b < c ? b : c
      boxes[at + MAX + axis] = a > b ? (a > c ? a : c) : b > c ? b : c
    }
  }

  /** Takes back the last box, unless it meets the region. */
  keepLastIfIn({ min, max }: Region): void {
    const { boxes } = this
    const low = (this.count - 1) * BOX_SIZE
    const high = low + MAX
    const isPast = boxes[low] > max.x || boxes[low + 1] > max.y || boxes[low + 2] > max.z
    if (isPast || boxes[high] < min.x || boxes[high + 1] < min.y || boxes[high + 2] < min.z) this.count--
  }

  /** Whether box `n` is within the radius of the swept axis. */
  isNear(n: number, { numbers: swept }: SweptAxis): boolean {
    const { boxes } = this
    const low = n * BOX_SIZE
    const high = low + MAX
    const y = gap(boxes[low + 1] - swept[MAX + 1], swept[1] - boxes[high + 1])
    // Most of what is near a walker is the floor below it.
    if (y * y > swept[BOX_SIZE]) return false
    const x = gap(boxes[low] - swept[MAX], swept[0] - boxes[high])
    const z = gap(boxes[low + 2] - swept[MAX + 2], swept[2] - boxes[high + 2])
    return x * x + y * y + z * z <= swept[BOX_SIZE]
  }

  /** Where the next box goes. */
  private claim(): number {
    if (this.count * BOX_SIZE === this.boxes.length) {
      const larger = new Float64Array(this.boxes.length * 2)
      larger.set(this.boxes)
      this.boxes = larger
    }
    return this.count++ * BOX_SIZE
  }
}

/** Between two ranges, given how far each begins past the other's end. Without branches, which mispredict here. */
function gap(after: number, before: number): number {
  return (after + Math.abs(after) + (before + Math.abs(before))) * 0.5
}
