import type { TriangleMesh } from '../geometry/triangle-mesh.ts'
import type { BakedLevel } from '../play/baked.ts'

// The layout is in docs/package-format.md. It is little-endian, as every machine that runs Node or a browser is.

export type BakedGeometry = Pick<BakedLevel, 'collision' | 'meshes'>

/** "FHCL". */
const MAGIC = 0x4c434846
const WORD = 4

/** Keeps every bit. A mesh is stored in single precision only if that loses nothing. */
export function encodeCollision({ collision, meshes }: BakedGeometry): Uint8Array {
  const all = [collision, ...meshes].map(({ positions, indices }) => ({
    positions: positions.every((value) => Math.fround(value) === value)
      ? new Float32Array(positions)
      : positions,
    indices,
  }))
  const table = all.flatMap(({ positions, indices }) => [
    positions.length / 3,
    indices.length / 3,
    positions.BYTES_PER_ELEMENT,
  ])
  const pieces = [
    Uint32Array.from([MAGIC, all.length].concat(table)),
    ...all.flatMap(({ positions, indices }) => [positions, indices]),
    collision.objects,
  ]
  const bytes = new Uint8Array(pieces.reduce((sum, { byteLength }) => sum + byteLength, 0))
  let at = 0
  for (const { buffer, byteOffset, byteLength } of pieces) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at)
    at += byteLength
  }
  return bytes
}

/** Throws, saying why, unless every mesh is whole and sound. */
export function decodeCollision(bytes: Uint8Array): BakedGeometry {
  let at = 0
  function take(length: number): ArrayBuffer {
    if (at + length > bytes.length) throw new Error('it ends too soon')
    return new Uint8Array(bytes.subarray(at, (at += length))).buffer
  }
  const words = (count: number): Uint32Array => new Uint32Array(take(count * WORD))

  const [magic, count] = words(2)
  if (magic !== MAGIC || count === 0) throw new Error('it is not a collision file')
  const table = words(count * 3)
  const [collision, ...meshes] = Array.from({ length: count }, (_, number): TriangleMesh => {
    const [vertices, triangles, width] = table.subarray(number * 3)
    if (width !== 4 && width !== 8) throw new Error('its coordinates are of an unknown size')
    const stored = take(vertices * 3 * width)
    const positions = new Float64Array(width === 4 ? new Float32Array(stored) : new Float64Array(stored))
    const indices = words(triangles * 3)
    if (!positions.every(Number.isFinite) || indices.some((index) => index >= vertices))
      throw new Error('a triangle has a corner that is nowhere')
    return { positions, indices }
  })
  return { collision: { ...collision, objects: words(collision.indices.length / 3) }, meshes }
}
