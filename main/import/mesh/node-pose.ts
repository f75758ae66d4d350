import { determinant, type Transform } from '../../../core/geometry/transform.ts'
import { dot, length, normalize, scale, toTriple, vec3 } from '../../../core/geometry/vec3.ts'

/** Axes further from square than this cosine are sheared. */
const SQUARE = 1e-5

/** A transform as a glTF node states it. */
export interface NodePose {
  translation?: ArrayLike<number>
  /** A quaternion: x, y, z, w. */
  rotation?: ArrayLike<number>
  scale?: ArrayLike<number>
}

export function fromNodePose({
  translation = [0, 0, 0],
  rotation = [0, 0, 0, 1],
  scale: size = [1, 1, 1],
}: NodePose): Transform {
  const [x, y, z, w] = Array.from(rotation)
  const twice = 2 / (x * x + y * y + z * z + w * w || 1)
  return {
    x: scale(vec3(1 - twice * (y * y + z * z), twice * (x * y + z * w), twice * (x * z - y * w)), size[0]),
    y: scale(vec3(twice * (x * y - z * w), 1 - twice * (x * x + z * z), twice * (y * z + x * w)), size[1]),
    z: scale(vec3(twice * (x * z + y * w), twice * (y * z - x * w), 1 - twice * (x * x + y * y)), size[2]),
    origin: vec3(translation[0], translation[1], translation[2]),
  }
}

/** A sheared or flattened transform has none. */
export function toNodePose(transform: Transform): NodePose | undefined {
  const mirror = Math.sign(determinant(transform))
  const [x, y, z] = [scale(transform.x, mirror), transform.y, transform.z].map(normalize)
  if (!mirror || [dot(x, y), dot(y, z), dot(z, x)].some((cosine) => Math.abs(cosine) > SQUARE))
    return undefined
  // Each row is the quaternion times one of its parts. The one with the largest part is the most exact.
  const rows = [
    [1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y],
    [x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
    [z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x],
    [y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z],
  ]
  const parts = rows.map((row, at) => row[at])
  const best = rows[parts.indexOf(Math.max(...parts))]
  const size = Math.sqrt(best.reduce((sum, part) => sum + part * part, 0))
  return {
    translation: toTriple(transform.origin),
    rotation: best.map((part) => part / size),
    scale: [mirror * length(transform.x), length(transform.y), length(transform.z)],
  }
}
