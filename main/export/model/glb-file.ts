import type { GLTF } from '@gltf-transform/core'

const JSON_AT = 20
const CHUNK_HEADER_BYTES = 8

/** One of our own GLB files, taken apart. */
export interface Glb {
  json: GLTF.IGLTF
  binary: Buffer
}

export function splitGlb(bytes: Uint8Array): Glb {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  const jsonEnd = JSON_AT + file.readUInt32LE(JSON_AT - CHUNK_HEADER_BYTES)
  return {
    json: JSON.parse(file.toString('utf8', JSON_AT, jsonEnd)) as GLTF.IGLTF,
    binary: file.subarray(jsonEnd + CHUNK_HEADER_BYTES),
  }
}

export function joinGlb({ json, binary }: Glb): Buffer {
  const chunk = (type: string, content: Buffer, filler: string): Buffer[] => {
    const padding = Buffer.alloc(-content.length & 3, filler)
    const header = Buffer.from(`\0\0\0\0${type}`)
    header.writeUInt32LE(content.length + padding.length)
    return content.length > 0 ? [header, content, padding] : []
  }
  const file = Buffer.concat([
    Buffer.from('glTF\x02\0\0\0\0\0\0\0'),
    ...chunk('JSON', Buffer.from(JSON.stringify(json)), ' '),
    ...chunk('BIN\0', binary, '\0'),
  ])
  file.writeUInt32LE(file.length, 8)
  return file
}

export function viewOf({ json, binary }: Glb, index = -1): Buffer {
  const { byteOffset = 0, byteLength } = itemOf(json.bufferViews, index)
  return binary.subarray(byteOffset, byteOffset + byteLength)
}

export function itemOf<Item>(list: Item[] | undefined, index = -1): Item {
  const item = list?.[index]
  if (item === undefined) throw new Error('A converted mesh refers to a part that it lacks.')
  return item
}
