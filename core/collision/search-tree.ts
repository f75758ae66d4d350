import { Point } from '../geometry/point.ts'
import { BOX_SIZE, DEEPEST, MAX, type Tree } from './build-tree.ts'
import type { Region } from './region.ts'

export interface LeafVisitor {
  /** Must not start another search. */
  visitLeaf(node: number): void
}

/** A box moving in a straight line. A visitor may shorten it, to skip what lies beyond a hit. */
export class Path {
  readonly origin = new Point()
  readonly direction = new Point()
  readonly halfSize = new Point()
  length = 0
}

const pending = new Int32Array(DEEPEST + 1)

/** Visits each leaf that meets the region. */
export function searchRegion(
  { boxes, links, order }: Tree,
  { min, max }: Region,
  visitor: LeafVisitor,
): void {
  if (order.length === 0) return
  const { x: minX, y: minY, z: minZ } = min
  const { x: maxX, y: maxY, z: maxZ } = max
  for (let node = 0, waiting = 0; ;) {
    const low = node * BOX_SIZE
    const high = low + MAX
    if (
      boxes[low] <= maxX &&
      boxes[high] >= minX &&
      boxes[low + 2] <= maxZ &&
      boxes[high + 2] >= minZ &&
      boxes[low + 1] <= maxY &&
      boxes[high + 1] >= minY
    ) {
      if (links[node * 2 + 1] === 0) {
        pending[waiting++] = links[node * 2]
        node++
        continue
      }
      visitor.visitLeaf(node)
    }
    if (waiting === 0) return
    node = pending[--waiting]
  }
}

/** Visits each leaf on the path, nearer leaves first. */
export function searchPath({ boxes, links, order }: Tree, path: Path, visitor: LeafVisitor): void {
  if (order.length === 0) return
  let waiting = 0
  pending[waiting++] = 0
  while (waiting > 0) {
    const node = pending[--waiting]
    if (!crosses(path, boxes, node * BOX_SIZE)) continue
    if (links[node * 2 + 1] > 0) {
      visitor.visitLeaf(node)
      continue
    }
    const second = links[node * 2]
    const secondIsNearer = comesAfter(path.direction, boxes, (node + 1) * BOX_SIZE, second * BOX_SIZE)
    pending[waiting++] = secondIsNearer ? node + 1 : second
    pending[waiting++] = secondIsNearer ? second : node + 1
  }
}

function comesAfter({ x, y, z }: Point, boxes: Float32Array, one: number, other: number): boolean {
  const apart = (axis: number): number =>
    boxes[one + axis] + boxes[one + MAX + axis] - boxes[other + axis] - boxes[other + MAX + axis]
  return x * apart(0) + y * apart(1) + z * apart(2) > 0
}

function crosses({ origin, direction, halfSize, length }: Path, boxes: Float32Array, at: number): boolean {
  let enter = 0
  let leave = length
  for (let axis = 0; axis < 3; axis++) {
    const from = axis === 0 ? origin.x : axis === 1 ? origin.y : origin.z
    const rate = axis === 0 ? direction.x : axis === 1 ? direction.y : direction.z
    const half = axis === 0 ? halfSize.x : axis === 1 ? halfSize.y : halfSize.z
    const low = boxes[at + axis] - half - from
    const high = boxes[at + MAX + axis] + half - from
    if (rate === 0) {
      if (low > 0 || high < 0) return false
      continue
    }
    enter = Math.max(enter, (rate > 0 ? low : high) / rate)
    leave = Math.min(leave, (rate > 0 ? high : low) / rate)
    if (enter > leave) return false
  }
  return true
}
