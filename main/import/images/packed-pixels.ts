import { LIMITS } from '../limits.ts'
import type { Pixels } from './png.ts'

export function blankPixels(width: number, height: number): Pixels | undefined {
  const fits = Math.min(width, height) > 0 && Math.max(width, height) <= LIMITS.textureSide
  return fits ? { width, height, rgba: new Uint8Array(width * height * 4) } : undefined
}

/** Copies one pixel as TGA and BMP pack it: grey in 1 byte, 5 bits a colour in 2, or blue first in 3 or 4. */
export function unpackPixel(bytes: Buffer, at: number, size: number, { rgba }: Pixels, pixel: number): void {
  const packed = bytes.readUIntLE(at, size)
  for (let channel = 0; channel < 3; channel++) {
    const place = 2 - channel
    rgba[pixel * 4 + channel] =
      size === 1 ? packed : size === 2 ? (((packed >> (place * 5)) & 31) * 255) / 31 : packed >> (place * 8)
  }
  rgba[pixel * 4 + 3] = size === 4 ? packed >>> 24 : 255
}

/** A fourth byte that is zero throughout is padding, not alpha. */
export function opaqueIfBlank(pixels: Pixels): Pixels {
  const { rgba } = pixels
  for (let at = 3; at < rgba.length; at += 4) if (rgba[at] > 0) return pixels
  for (let at = 3; at < rgba.length; at += 4) rgba[at] = 255
  return pixels
}
