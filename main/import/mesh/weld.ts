import type { TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import { gather } from './gather.ts'

/** Joins vertices that are at exactly the same place. */
export function weld({ positions, indices }: TriangleMesh): TriangleMesh {
  const { numbers, firsts } = findTwins(positions)
  return { positions: gather(positions, 3, firsts), indices: indices.map((vertex) => numbers[vertex]) }
}

/** Numbers the distinct places: `numbers` has each vertex's place, `firsts` each place's first vertex. */
function findTwins(positions: Float32Array | Float64Array): {
  numbers: Uint32Array
  firsts: Uint32Array
} {
  const count = positions.length / 3
  const numbers = new Uint32Array(count)
  const firsts = new Uint32Array(count)
  const bits = Math.ceil(Math.log2(count * 1.25 + 2))
  // Each slot holds a vertex number plus one, so that 0 is free.
  const slots = new Uint32Array(2 ** bits)
  const mask = slots.length - 1
  const point = new Float64Array(3)
  const words = new Int32Array(point.buffer)
  let places = 0
  for (let vertex = 0; vertex < count; vertex++) {
    // Adding zero turns -0 into 0, which is the same place with other bits.
    const x = (point[0] = positions[vertex * 3] + 0)
    const y = (point[1] = positions[vertex * 3 + 1] + 0)
    const z = (point[2] = positions[vertex * 3 + 2] + 0)
    let hash = 0
    for (let word = 0; word < 6; word++) hash = Math.imul(hash ^ (hash >>> 15) ^ words[word], 0x9e3779b1)
    for (let slot = hash >>> (32 - bits); ; slot = (slot + 1) & mask) {
      const twin = slots[slot] - 1
      if (twin < 0) {
        slots[slot] = vertex + 1
        firsts[places] = vertex
        numbers[vertex] = places++
        break
      }
      if (positions[twin * 3] === x && positions[twin * 3 + 1] === y && positions[twin * 3 + 2] === z) {
        numbers[vertex] = numbers[twin]
        break
      }
    }
  }
  return { numbers, firsts: firsts.subarray(0, places) }
}
