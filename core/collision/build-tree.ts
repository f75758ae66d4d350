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
/** Deeper than this, nodes are halved by count, which bounds the depth whatever the mesh. */
const DEEPEST_CHOICE = 48
export const DEEPEST = DEEPEST_CHOICE + 32

/** Triangles are parted by a key: their centre's x, y or z, or their size, so that a huge one swells few nodes. */
const KEY_SIZE = 4
const SIZE_KEY = 3
/** Triangles looked at to choose a split. */
const SAMPLES = 12

export function buildTree(corners: Float64Array): Tree {
  const { order, keys } = measureTriangles(corners)
  const links = new Uint32Array(order.length * 4)
  let nodes = 0

  function addNode(start: number, end: number, depth: number): void {
    const link = nodes++ * 2
    if (end - start <= LEAF_SIZE) {
      links[link] = start
      links[link + 1] = end - start
      return
    }
    const chosen = depth < DEEPEST_CHOICE ? split(order, keys, start, end) : start
    // Leaves of one or two triangles would cost more memory than they save time.
    const middle = chosen > start + 2 && chosen < end - 2 ? chosen : (start + end) >>> 1
    addNode(start, middle, depth + 1)
    links[link] = nodes
    addNode(middle, end, depth + 1)
  }

  if (order.length > 0) addNode(0, order.length, 0)
  const tree = { boxes: new Float32Array(nodes * BOX_SIZE), links: links.slice(0, nodes * 2), order }
  for (let node = nodes - 1; node >= 0; node--) {
    if (links[node * 2 + 1] > 0) fitLeaf(tree, node, corners)
    else fitBranch(tree, node)
  }
  return tree
}

/** The usable triangles and their keys. */
function measureTriangles(corners: Float64Array): { order: Uint32Array; keys: Float32Array } {
  const total = corners.length / TRIANGLE_SIZE
  const order = new Uint32Array(total)
  const keys = new Float32Array(total * KEY_SIZE)
  const face = new Face()
  let count = 0
  for (let triangle = 0; triangle < total; triangle++) {
    const at = triangle * TRIANGLE_SIZE
    if (!face.readPlane(corners, at)) continue
    for (let axis = 0; axis < 3; axis++) {
      keys[count * KEY_SIZE + axis] =
        (corners[at + axis] + corners[at + 3 + axis] + corners[at + 6 + axis]) / 3
    }
    keys[count * KEY_SIZE + SIZE_KEY] = Math.sqrt(face.ab.lengthSquared + face.bc.lengthSquared) / 2
    order[count++] = triangle
  }
  return { order: order.subarray(0, count), keys }
}

/** Parts the range about the mean of the key that varies most. Returns where. */
function split(order: Uint32Array, keys: Float32Array, start: number, end: number): number {
  const skip = Math.ceil((end - start) / SAMPLES) | 1
  let key = 0
  let pivot = 0
  let widest = -1
  for (let other = 0; other < KEY_SIZE; other++) {
    const base = keys[start * KEY_SIZE + other]
    let sum = 0
    let squares = 0
    let count = 0
    for (let place = start; place < end; place += skip, count++) {
      const value = keys[place * KEY_SIZE + other] - base
      sum += value
      squares += value * value
    }
    const spread = squares - (sum * sum) / count
    if (spread <= widest) continue
    widest = spread
    key = other
    pivot = base + sum / count
  }

  let low = start
  for (let high = end - 1; ;) {
    while (low <= high && keys[low * KEY_SIZE + key] < pivot) low++
    while (low < high && keys[high * KEY_SIZE + key] >= pivot) high--
    if (low >= high) return low
    swap(order, keys, low++, high--)
  }
}

function swap(order: Uint32Array, keys: Float32Array, a: number, b: number): void {
  const triangle = order[a]
  order[a] = order[b]
  order[b] = triangle
  for (let key = 0; key < KEY_SIZE; key++) {
    const value = keys[a * KEY_SIZE + key]
    keys[a * KEY_SIZE + key] = keys[b * KEY_SIZE + key]
    keys[b * KEY_SIZE + key] = value
  }
}

/** The box is widened, so that rounding to 32 bits never shrinks it. */
function fitLeaf({ boxes, links, order }: Tree, node: number, corners: Float64Array): void {
  const start = links[node * 2]
  const end = start + links[node * 2 + 1]
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity
    let greatest = -Infinity
    for (let place = start; place < end; place++) {
      const first = order[place] * TRIANGLE_SIZE + axis
      for (let at = first; at < first + TRIANGLE_SIZE; at += 3) {
        if (corners[at] < least) least = corners[at]
        if (corners[at] > greatest) greatest = corners[at]
      }
    }
    boxes[node * BOX_SIZE + axis] = least - Math.abs(least) * 2e-7 - 1e-7
    boxes[node * BOX_SIZE + MAX + axis] = greatest + Math.abs(greatest) * 2e-7 + 1e-7
  }
}

function fitBranch({ boxes, links }: Tree, node: number): void {
  const at = node * BOX_SIZE
  const first = at + BOX_SIZE
  const second = links[node * 2] * BOX_SIZE
  for (let low = 0, high = MAX; low < MAX; low++, high++) {
    boxes[at + low] = Math.min(boxes[first + low], boxes[second + low])
    boxes[at + high] = Math.max(boxes[first + high], boxes[second + high])
  }
}
