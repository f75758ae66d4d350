import { placesOfBytes, type BufferedModel } from '../../../core/package/join-model.ts'
import { GAME_FOLDERS } from '../../../core/package/manifest.ts'
import { jsonBytes } from '../../../core/package/write-package.ts'
import { hashOf } from '../../project/project-files.ts'
import type { Share } from '../sizes.ts'
import { splitGlb } from './glb-file.ts'
import type { Model } from './write-model.ts'

/** From a level's folder to the top of the package. */
const TOP = '../../'

export interface SharedModels {
  /** For each level, its `level.gltf` and the files of that one's buffers. */
  models: { gltf: Uint8Array; buffers: string[] }[]
  /** By their paths in the package. */
  buffers: Map<string, Uint8Array>
  /** What each stored piece of data adds. */
  sizes: Share[]
}

/** The bytes of a buffer view, which any number of levels may have. */
interface Piece {
  bytes: Uint8Array
  asset: string
  levels: Set<number>
  /** Where it is stored. */
  file: string
  byteOffset: number
}

/**
 * Stores once what a game's models have in common. Data that the same levels use goes in one buffer, so a level
 * loads nothing that it does not draw. `joinModel` makes a GLB of each again.
 */
export function shareModels(models: Model[]): SharedModels {
  const byHash = new Map<string, Piece>()
  const levels = models.map(({ glb, sizes }, level) => {
    const { json, binary } = splitGlb(glb)
    const model: BufferedModel = json
    const pieces = placesOfBytes(model).map(({ byteOffset = 0, byteLength }, view) => {
      const bytes = binary.subarray(byteOffset, byteOffset + byteLength)
      const hash = hashOf(bytes)
      const piece = byHash.get(hash) ?? {
        bytes,
        asset: sizes[view].name,
        levels: new Set<number>(),
        file: '',
        byteOffset: 0,
      }
      byHash.set(hash, piece)
      piece.levels.add(level)
      return piece
    })
    return { model, pieces }
  })
  const buffers = store([...byHash.values()])
  return {
    models: levels.map(({ model, pieces }) => pointAt(model, pieces, buffers)),
    buffers,
    sizes: Array.from(byHash.values(), ({ asset, bytes }) => ({ name: asset, bytes: bytes.length })),
  }
}

/** Gives the buffers, and tells each piece its place in them. */
function store(pieces: Piece[]): Map<string, Uint8Array> {
  const groups = new Map<string, Piece[]>()
  for (const piece of pieces) {
    const users = [...piece.levels].join()
    if (!groups.has(users)) groups.set(users, [])
    groups.get(users)?.push(piece)
  }
  const buffers = new Map<string, Uint8Array>()
  for (const group of groups.values()) {
    let length = 0
    for (const piece of group) {
      piece.byteOffset = length
      length += piece.bytes.length + (-piece.bytes.length & 3)
    }
    const buffer = new Uint8Array(length)
    for (const { bytes, byteOffset } of group) buffer.set(bytes, byteOffset)
    const file = `${GAME_FOLDERS.buffers}${hashOf(buffer).slice(0, 16)}.bin`
    for (const piece of group) piece.file = file
    buffers.set(file, buffer)
  }
  return buffers
}

/** The files take the place of the model's first buffer. Any other has no bytes, and comes after them. */
function pointAt(
  model: BufferedModel,
  pieces: Piece[],
  stored: Map<string, Uint8Array>,
): SharedModels['models'][number] {
  const buffers = [...new Set(pieces.map(({ file }) => file))]
  for (const view of model.bufferViews ?? []) if (view.buffer > 0) view.buffer += buffers.length - 1
  placesOfBytes(model).forEach((place, view) => {
    const { file, byteOffset } = pieces[view]
    Object.assign(place, { buffer: buffers.indexOf(file), byteOffset })
  })
  model.buffers?.splice(
    0,
    1,
    ...buffers.map((file) => ({ uri: TOP + file, byteLength: stored.get(file)?.length })),
  )
  return { gltf: jsonBytes(model), buffers }
}
