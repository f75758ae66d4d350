import { encode } from 'fast-png'

/** Red, green, blue and alpha bytes, from the top left. */
export interface Pixels {
  width: number
  height: number
  rgba: Uint8Array
}

export function encodePng({ width, height, rgba }: Pixels): Buffer {
  return Buffer.from(encode({ width, height, data: rgba }))
}
