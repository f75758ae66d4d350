import { Face, TRIANGLE_SIZE } from '../geometry/face.ts'

/** Numbers in a flat list of boxes: the least x, y and z, then the greatest. */
export const BOX_SIZE = 6
export const MAX = 3

/** A bounding volume hierarchy, depth first: a branch's first child is the next node. */
export interface Tree {
  boxes: Float32Array
  /** Two for each node. A leaf: its first place in `order`, and how many. A branch: its second child, and 0. */
  links: Uint32Array
  /** Triangle numbers, leaf by leaf. Degenerate triangles are left out. */
  order: Uint32Array
}

const LEAF_SIZE = 8
const BINS = 16
/** Deeper than this, nodes are halved by count, which bounds the depth whatever the mesh. */
const DEEPEST_CHOICE = 48
export const DEEPEST = DEEPEST_CHOICE + 32

export function buildTree(corners: Float64Array): Tree {
  const { order, extents } = measureTriangles(corners)
  const boxes: number[] = []
  const links: number[] = []
  const box = new Float32Array(BOX_SIZE)

  function addNode(start: number, end: number, depth: number): void {
    const link = links.length
    empty(box, 0)
    for (let place = start; place < end; place++) include(box, 0, extents, place * BOX_SIZE)
    for (let side = 0; side < BOX_SIZE; side++) boxes.push(box[side])
    if (end - start <= LEAF_SIZE) {
      links.push(start, end - start)
      return
    }
    links.push(0, 0)
    const chosen = depth < DEEPEST_CHOICE ? split(order, extents, start, end) : start
    const middle = chosen > start && chosen < end ? chosen : (start + end) >>> 1
    addNode(start, middle, depth + 1)
    links[link] = links.length / 2
    addNode(middle, end, depth + 1)
  }

  if (order.length > 0) addNode(0, order.length, 0)
  return { boxes: new Float32Array(boxes), links: new Uint32Array(links), order }
}

/** The usable triangles and their boxes, widened so that rounding to 32 bits never shrinks one. */
function measureTriangles(corners: Float64Array): { order: Uint32Array; extents: Float32Array } {
  const total = corners.length / TRIANGLE_SIZE
  const order = new Uint32Array(total)
  const extents = new Float32Array(total * BOX_SIZE)
  const face = new Face()
  let count = 0
  for (let triangle = 0; triangle < total; triangle++) {
    if (!face.read(corners, triangle * TRIANGLE_SIZE)) continue
    for (let axis = 0; axis < 3; axis++) {
      const at = triangle * TRIANGLE_SIZE + axis
      const least = Math.min(corners[at], corners[at + 3], corners[at + 6])
      const greatest = Math.max(corners[at], corners[at + 3], corners[at + 6])
      extents[count * BOX_SIZE + axis] = least - Math.abs(least) * 2e-7 - 1e-7
      extents[count * BOX_SIZE + MAX + axis] = greatest + Math.abs(greatest) * 2e-7 + 1e-7
    }
    order[count++] = triangle
  }
  return { order: order.subarray(0, count), extents }
}

const binBoxes = new Float32Array(BINS * BOX_SIZE)
const binCounts = new Uint32Array(BINS)
const costsAbove = new Float64Array(BINS)
const running = new Float32Array(BOX_SIZE)

/** Parts the range across its longest axis where the surface area heuristic is least. Returns where. */
function split(order: Uint32Array, extents: Float32Array, start: number, end: number): number {
  empty(running, 0)
  for (let at = start * BOX_SIZE; at < end * BOX_SIZE; at += BOX_SIZE) {
    for (let axis = 0; axis < 3; axis++) {
      const centre = extents[at + axis] + extents[at + MAX + axis]
      if (centre < running[axis]) running[axis] = centre
      if (centre > running[MAX + axis]) running[MAX + axis] = centre
    }
  }
  let axis = 0
  for (let other = 1; other < 3; other++) {
    if (running[MAX + other] - running[other] > running[MAX + axis] - running[axis]) axis = other
  }
  const least = running[axis]
  const spread = running[MAX + axis] - least
  if (!(spread > 0)) return start
  const binOf = (place: number): number => {
    const centre = extents[place * BOX_SIZE + axis] + extents[place * BOX_SIZE + MAX + axis]
    return Math.max(0, Math.min(BINS - 1, (((centre - least) / spread) * BINS) | 0))
  }

  binCounts.fill(0)
  for (let bin = 0; bin < BINS; bin++) empty(binBoxes, bin * BOX_SIZE)
  for (let place = start; place < end; place++) {
    const bin = binOf(place)
    binCounts[bin]++
    include(binBoxes, bin * BOX_SIZE, extents, place * BOX_SIZE)
  }

  const firstAbove = cheapestCut()
  let middle = start
  for (let last = end - 1; middle <= last;) {
    if (binOf(middle) < firstAbove) middle++
    else if (binOf(last) >= firstAbove) last--
    else swap(order, extents, middle++, last--)
  }
  return middle
}

function cheapestCut(): number {
  empty(running, 0)
  for (let bin = BINS - 1, count = 0; bin > 0; bin--) {
    include(running, 0, binBoxes, bin * BOX_SIZE)
    count += binCounts[bin]
    costsAbove[bin] = count * areaOf(running)
  }
  empty(running, 0)
  let best = 1
  let leastCost = Infinity
  for (let bin = 1, count = 0; bin < BINS; bin++) {
    include(running, 0, binBoxes, (bin - 1) * BOX_SIZE)
    count += binCounts[bin - 1]
    const cost = count * areaOf(running) + costsAbove[bin]
    if (cost < leastCost) {
      leastCost = cost
      best = bin
    }
  }
  return best
}

function swap(order: Uint32Array, extents: Float32Array, a: number, b: number): void {
  const triangle = order[a]
  order[a] = order[b]
  order[b] = triangle
  for (let side = 0; side < BOX_SIZE; side++) {
    const value = extents[a * BOX_SIZE + side]
    extents[a * BOX_SIZE + side] = extents[b * BOX_SIZE + side]
    extents[b * BOX_SIZE + side] = value
  }
}

function empty(boxes: Float32Array, at: number): void {
  for (let axis = at; axis < at + 3; axis++) {
    boxes[axis] = Infinity
    boxes[axis + MAX] = -Infinity
  }
}

function include(boxes: Float32Array, at: number, others: Float32Array, from: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (others[from + axis] < boxes[at + axis]) boxes[at + axis] = others[from + axis]
    if (others[from + MAX + axis] > boxes[at + MAX + axis]) boxes[at + MAX + axis] = others[from + MAX + axis]
  }
}

function areaOf(box: Float32Array): number {
  const x = box[MAX] - box[0]
  const y = box[MAX + 1] - box[1]
  const z = box[MAX + 2] - box[2]
  return x * y + y * z + z * x
}
