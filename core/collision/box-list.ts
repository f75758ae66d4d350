import type { Sweep } from '../geometry/sweep.ts'
import { BOX_SIZE, MAX } from './build-tree.ts'
import type { Region } from './region.ts'
import { STILL } from './tolerances.ts'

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

  /** The first box in the range that is within the radius of the box that an upright axis sweeps, or -1. */
  nextNear({ start, axis, move, time, radius }: Sweep, first: number, end: number): number {
    if (first === end) return -1
    const { boxes } = this
    const moveX = move.x * time
    const moveY = move.y * time
    const moveZ = move.z * time
    const minX = start.x + (moveX - Math.abs(moveX)) * 0.5
    const maxX = start.x + (moveX + Math.abs(moveX)) * 0.5
    const minY = start.y + (moveY - Math.abs(moveY)) * 0.5
    const maxY = start.y + (moveY + Math.abs(moveY)) * 0.5 + axis.y
    const minZ = start.z + (moveZ - Math.abs(moveZ)) * 0.5
    const maxZ = start.z + (moveZ + Math.abs(moveZ)) * 0.5
    const reach = radius + STILL
    for (let n = first; n < end; n++) {
      const low = n * BOX_SIZE
      const high = low + MAX
      const y = gap(boxes[low + 1] - maxY, minY - boxes[high + 1])
      if (y > reach) continue
      const x = gap(boxes[low] - maxX, minX - boxes[high])
      const z = gap(boxes[low + 2] - maxZ, minZ - boxes[high + 2])
      if (x * x + y * y + z * z <= reach * reach) return n
    }
    return -1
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
