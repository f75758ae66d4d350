import { crc32, deflateSync } from 'node:zlib'

/** Red, green, blue and alpha bytes, from the top left. */
export interface Pixels {
  width: number
  height: number
  rgba: Uint8Array
}

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1')
const [BIT_DEPTH, RGBA, SUBTRACT_LEFT] = [8, 6, 1]

export function encodePng({ width, height, rgba }: Pixels): Buffer {
  const stride = width * 4
  const rows = new Uint8Array((stride + 1) * height)
  for (let from = 0, to = 0; from < rgba.length; from += stride) {
    rows[to++] = SUBTRACT_LEFT
    for (let at = 0; at < stride; at++) rows[to++] = rgba[from + at] - (at < 4 ? 0 : rgba[from + at - 4])
  }
  const header = Buffer.concat([bigEndian(width), bigEndian(height), Buffer.of(BIT_DEPTH, RGBA, 0, 0, 0)])
  return Buffer.concat([SIGNATURE, chunk('IHDR', header), chunk('IDAT', deflateSync(rows)), chunk('IEND')])
}

function chunk(name: string, data = Buffer.alloc(0)): Buffer {
  const named = Buffer.concat([Buffer.from(name), data])
  return Buffer.concat([bigEndian(data.length), named, bigEndian(crc32(named))])
}

function bigEndian(value: number): Buffer {
  const bytes = Buffer.alloc(4)
  bytes.writeUInt32BE(value)
  return bytes
}
