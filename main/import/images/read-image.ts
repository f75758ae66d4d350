import { isLfsPointer } from '../faults.ts'
import { LIMITS } from '../limits.ts'
import type { Image } from '../scene.ts'
import { decodeBmp } from './bmp.ts'
import { encodePng } from './png.ts'
import { decodeTga } from './tga.ts'

type Size = Image['size']

const PNG_COLOUR_TYPE_AT = 25
const PNG_ALPHA_BIT = 4

/** An image in a form that browsers and glTF take, going by its content; or why it cannot be used. */
export function readImage(bytes: Buffer): Image | { fault: string } {
  try {
    const kept = identify(bytes)
    if (kept) {
      if (Math.max(...kept.size) <= LIMITS.textureSide) return { bytes, ...kept }
      return { fault: `is over the limit of ${LIMITS.textureSide} pixels a side. Make it smaller` }
    }
    const pixels = decodeBmp(bytes) ?? decodeTga(bytes)
    if (pixels) return { bytes: encodePng(pixels), type: 'image/png', size: [pixels.width, pixels.height] }
  } catch (error) {
    // Reading past the end of a buffer is how a truncated image shows.
    if (!(error instanceof RangeError)) throw error
    return { fault: 'is damaged or truncated. Save it again' }
  }
  if (isLfsPointer(bytes)) return { fault: 'is a Git LFS pointer. Run "git lfs pull" to fetch it' }
  return { fault: 'is not a PNG, JPEG, WebP, TGA or BMP image that can be read. Save it as PNG' }
}

export function hasAlpha({ type, bytes }: Image): boolean {
  return type === 'image/webp' || (type === 'image/png' && (bytes[PNG_COLOUR_TYPE_AT] & PNG_ALPHA_BIT) > 0)
}

function identify(bytes: Buffer): Omit<Image, 'bytes'> | undefined {
  const head = bytes.toString('latin1', 0, 16)
  if (head.startsWith('\x89PNG\r\n')) return { type: 'image/png', size: pngSize(bytes) }
  if (head.startsWith('\xff\xd8\xff')) return { type: 'image/jpeg', size: jpegSize(bytes) }
  if (/^RIFF.{4}WEBP/s.test(head)) return { type: 'image/webp', size: webpSize(bytes, head.slice(12)) }
  return undefined
}

function pngSize(bytes: Buffer): Size {
  if (bytes.lastIndexOf('IEND') < 0) throw new RangeError('The image has no end.')
  return [bytes.readUInt32BE(16), bytes.readUInt32BE(20)]
}

function jpegSize(bytes: Buffer): Size {
  for (let at = 2; ;) {
    const marker = bytes.readUInt8(at + 1)
    const startsFrame = marker >= 0xc0 && marker <= 0xcf && ![0xc4, 0xc8, 0xcc].includes(marker)
    if (startsFrame) return [bytes.readUInt16BE(at + 7), bytes.readUInt16BE(at + 5)]
    at += marker === 0xff ? 1 : 2 + bytes.readUInt16BE(at + 2)
  }
}

function webpSize(bytes: Buffer, kind: string): Size {
  if (bytes.readUInt32LE(4) + 8 > bytes.length) throw new RangeError('The image has no end.')
  if (kind === 'VP8X') return [bytes.readUIntLE(24, 3) + 1, bytes.readUIntLE(27, 3) + 1]
  if (kind === 'VP8 ') return [bytes.readUInt16LE(26) & 0x3fff, bytes.readUInt16LE(28) & 0x3fff]
  const packed = bytes.readUInt32LE(21)
  return [(packed & 0x3fff) + 1, ((packed >> 14) & 0x3fff) + 1]
}
