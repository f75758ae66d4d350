import { blankPixels, opaqueIfBlank, unpackPixel } from './packed-pixels.ts'
import type { Pixels } from './png.ts'

const FILE_HEADER_BYTES = 14
const [PLAIN, BIT_FIELDS] = [0, 3]
const USUAL_RED_MASK = 0xff0000

/** Reads the uncompressed kinds, which are what paint programs save. */
export function decodeBmp(bytes: Buffer): Pixels | undefined {
  if (bytes.toString('latin1', 0, 2) !== 'BM') return undefined
  const start = bytes.readUInt32LE(10)
  const palette = FILE_HEADER_BYTES + bytes.readUInt32LE(14)
  const signedHeight = bytes.readInt32LE(22)
  const depth = bytes.readUInt16LE(28)
  const packing = bytes.readUInt32LE(30)
  const plain = packing === PLAIN || (packing === BIT_FIELDS && bytes.readUInt32LE(54) === USUAL_RED_MASK)
  if (!plain || ![1, 4, 8, 16, 24, 32].includes(depth)) return undefined
  const pixels = blankPixels(bytes.readInt32LE(18), Math.abs(signedHeight))
  if (!pixels) return undefined

  const { width, height } = pixels
  const stride = Math.ceil((width * depth) / 32) * 4
  for (let row = 0; row < height; row++) {
    const first = (signedHeight < 0 ? row : height - 1 - row) * width
    for (let column = 0; column < width; column++) {
      const bit = column * depth
      const at = start + row * stride + (bit >> 3)
      if (depth > 8) unpackPixel(bytes, at, depth / 8, pixels, first + column)
      else {
        const entry = (bytes.readUInt8(at) >> (8 - depth - (bit & 7))) & ((1 << depth) - 1)
        unpackPixel(bytes, palette + entry * 4, 3, pixels, first + column)
      }
    }
  }
  return opaqueIfBlank(pixels)
}
