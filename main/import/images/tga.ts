import { blankPixels, opaqueIfBlank, unpackPixel } from './packed-pixels.ts'
import type { Pixels } from './png.ts'

const HEADER_BYTES = 18
const [PALETTE, TRUE_COLOUR, GREY, RUN_LENGTH_BIT] = [1, 2, 3, 8]
const [RIGHT_FIRST_BIT, TOP_FIRST_BIT, REPEAT_BIT] = [16, 32, 128]

/** TGA has no signature, so anything with an unlikely header is taken to be something else. */
export function decodeTga(bytes: Buffer): Pixels | undefined {
  if (bytes.length < HEADER_BYTES) return undefined
  const [idLength, hasPalette, type] = bytes
  const [depth, flags] = bytes.subarray(16)
  const kind = type & ~RUN_LENGTH_BIT
  const likely = hasPalette <= 1 && [PALETTE, TRUE_COLOUR, GREY].includes(kind)
  if (!likely || ![8, 15, 16, 24, 32].includes(depth)) return undefined
  const pixels = blankPixels(bytes.readUInt16LE(12), bytes.readUInt16LE(14))
  if (!pixels) return undefined

  const { width, height } = pixels
  const size = Math.ceil(depth / 8)
  const entrySize = Math.ceil(bytes[7] / 8)
  const palette = HEADER_BYTES + idLength - bytes.readUInt16LE(3) * entrySize
  let at = HEADER_BYTES + idLength + hasPalette * bytes.readUInt16LE(5) * entrySize
  for (let done = 0; done < width * height;) {
    const packet = type & RUN_LENGTH_BIT ? bytes.readUInt8(at++) : 0
    const end = Math.min(done + (packet & ~REPEAT_BIT) + 1, width * height)
    for (; done < end; done++) {
      const [row, column] = [Math.floor(done / width), done % width]
      const pixel =
        (flags & TOP_FIRST_BIT ? row : height - 1 - row) * width +
        (flags & RIGHT_FIRST_BIT ? width - 1 - column : column)
      if (kind === PALETTE)
        unpackPixel(bytes, palette + bytes.readUIntLE(at, size) * entrySize, entrySize, pixels, pixel)
      else unpackPixel(bytes, at, kind === GREY ? 1 : size, pixels, pixel)
      if (!(packet & REPEAT_BIT) || done === end - 1) at += size
    }
  }
  return opaqueIfBlank(pixels)
}
