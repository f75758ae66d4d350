import type { Surface } from '../scene.ts'
import { gather } from './gather.ts'

/** A surface made of copies of these vertices of another. `indices` refer to the copies. */
export function pickVertices(surface: Surface, picks: Uint32Array, indices: Uint32Array): Surface {
  const { positions, normals, uvs, secondUvs, colours, joints, weights, targets } = surface
  return {
    ...surface,
    indices,
    positions: gather(positions, 3, picks),
    ...(normals && { normals: gather(normals, 3, picks) }),
    ...(uvs && { uvs: gather(uvs, 2, picks) }),
    ...(secondUvs && { secondUvs: gather(secondUvs, 2, picks) }),
    ...(colours && { colours: gather(colours, 4, picks) }),
    ...(joints && weights && { joints: gather(joints, 4, picks), weights: gather(weights, 4, picks) }),
    ...(targets && {
      targets: targets.map((target) => ({
        positions: gather(target.positions, 3, picks),
        normals: gather(target.normals, 3, picks),
      })),
    }),
  }
}

/** Vertices that no triangle uses would otherwise count towards its size. */
export function withoutLooseVertices(surface: Surface): Surface {
  const { positions, indices } = surface
  // Each vertex's new number plus one, so that 0 is unused.
  const numbers = new Uint32Array(positions.length / 3)
  const picks = new Uint32Array(Math.min(numbers.length, indices.length))
  let used = 0
  for (let corner = 0; corner < indices.length; corner++) {
    if (numbers[indices[corner]] > 0) continue
    picks[used] = indices[corner]
    numbers[indices[corner]] = ++used
  }
  if (used === numbers.length) return surface
  return pickVertices(
    surface,
    picks.subarray(0, used),
    indices.map((vertex) => numbers[vertex] - 1),
  )
}
