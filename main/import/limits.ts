import { InputError } from '../../core/level/input-error.ts'

export const MEGABYTE = 2 ** 20

/** Each is well above real use. The size of a mesh file is limited by its format, in `formats.ts`. */
export const LIMITS = {
  /** As placed, with every instance counted. */
  triangles: 20_000_000,
  vertices: 60_000_000,
  /** In all the accessors of a glTF file together. */
  accessorItems: 240_000_000,
  polygonCorners: 100_000,
  nodes: 500_000,
  nesting: 256,
  /** Metres from the origin. */
  reach: 1e9,
  /** All the buffers, materials and textures of one mesh. */
  companionBytes: 1536 * MEGABYTE,
  textureBytes: 256 * MEGABYTE,
  textureSide: 16_384,
  brushFaces: 1024,
  archiveEntries: 50_000,
  archiveBytes: 4096 * MEGABYTE,
  /** Unpacked size over packed size, for an archive that unpacks to more than `archiveSmallBytes`. */
  archiveExpansion: 200,
  archiveSmallBytes: 256 * MEGABYTE,
  cacheBytes: 4096 * MEGABYTE,
} as const

export function checkCount(file: string, count: number, limit: number, things: string): void {
  if (count <= limit) return
  const most = limit.toLocaleString('en')
  throw new InputError(file, `has more ${things} than the limit of ${most}. Simplify it or split it up.`)
}

export function checkBytes(file: string, bytes: number, limit: number, verb = 'is'): void {
  if (bytes <= limit) return
  const [size, most] = [bytes, limit].map((count) => Math.ceil(count / MEGABYTE).toLocaleString('en'))
  throw new InputError(
    file,
    `${verb} ${size} MB, over the limit of ${most} MB. Make it smaller or split it up.`,
  )
}
