import { readJson } from './manifest.ts'

const MESHOPT = 'EXT_meshopt_compression'

/** Where a buffer view's bytes are. */
export interface BytesPlace {
  buffer: number
  byteOffset?: number
  byteLength: number
}

/** As much of glTF as says where its bytes are. */
export interface BufferedModel {
  buffers?: object[]
  bufferViews?: (BytesPlace & { extensions?: { [MESHOPT]?: BytesPlace } })[]
}

/** A compressed view has its bytes where its extension says, and is itself in a buffer that has none. */
export function placesOfBytes({ bufferViews = [] }: BufferedModel): BytesPlace[] {
  return bufferViews.map((view) => view.extensions?.[MESHOPT] ?? view)
}

/** One GLB from a game's `level.gltf` and the files of its first buffers. */
export function joinModel(gltf: Uint8Array, files: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const model = readJson(gltf) as BufferedModel | undefined
  if (!model) throw new Error('it is not JSON')
  const padded = (length: number): number => length + (-length & 3)
  const starts = [0]
  for (const [number, { length }] of files.entries()) starts.push(starts[number] + padded(length))
  const binaryLength = starts[files.length]
  for (const place of new Set([...placesOfBytes(model), ...(model.bufferViews ?? [])])) {
    if (place.buffer >= files.length) place.buffer -= files.length - 1
    else Object.assign(place, { buffer: 0, byteOffset: starts[place.buffer] + (place.byteOffset ?? 0) })
  }
  if (files.length > 0) model.buffers?.splice(0, files.length, { byteLength: binaryLength })

  const ascii = (text: string): Uint8Array => new TextEncoder().encode(text)
  const json = ascii(JSON.stringify(model))
  const jsonEnd = 20 + padded(json.length)
  const glb = new Uint8Array(jsonEnd + (files.length > 0 ? 8 + binaryLength : 0))
  const words = new DataView(glb.buffer)
  glb.set(ascii('glTF\x02\0\0\0\0\0\0\0\0\0\0\0JSON'))
  words.setUint32(8, glb.length, true)
  words.setUint32(12, jsonEnd - 20, true)
  glb.fill(0x20, 20, jsonEnd).set(json, 20)
  if (files.length === 0) return glb
  words.setUint32(jsonEnd, binaryLength, true)
  glb.set(ascii('BIN'), jsonEnd + 4)
  files.forEach((file, number) => glb.set(file, jsonEnd + 8 + starts[number]))
  return glb
}
