import { Inflate } from 'fflate'
import { decodeText } from '../level/decode-text.ts'
import { InputError } from '../level/input-error.ts'

const MB = 1024 * 1024
export const MAX_PACKAGE_BYTES = 2047 * MB
export const MAX_PACKAGE_FILES = 60_000
/** Up to this size, a package may be packed as tightly as it likes. */
const SMALL_BYTES = 64 * MB
const MOST_EXPANSION = 100

const SIGNATURES = { file: 0x04034b50, entry: 0x02014b50, end: 0x06054b50 }
const [END_BYTES, MOST_COMMENT_BYTES] = [22, 0xffff]
const [STORED, DEFLATED] = [0, 8]
const ENCRYPTED_BIT = 1
/** Deflate swells at most a thousandfold, so a piece this long cannot take long. */
const PIECE_BYTES = 32 * 1024

export interface ZipEntry {
  path: string
  bytes: number
  /** Nothing if it is damaged. It stops as soon as there is more than the zip said. */
  unpack: () => Uint8Array<ArrayBuffer> | undefined
}

export function mostUnpacked(packedBytes: number): number {
  return Math.min(MAX_PACKAGE_BYTES, Math.max(SMALL_BYTES, packedBytes * MOST_EXPANSION))
}

/** Lists a zip's files, having refused one that is unsafe to unpack. `file` is only for messages. */
export function readZip(zip: Uint8Array, file: string): Map<string, ZipEntry> {
  const refusal = (reason: string): InputError => new InputError(file, reason)
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length)
  const end = findEnd(view)
  if (end === undefined) {
    throw zip.length >= 4 && view.getUint32(0, true) === SIGNATURES.file
      ? refusal('this package is truncated: its list of files is missing. Copy or download it again.')
      : refusal('this is not a Foothold package, since it is not a zip.')
  }
  const count = view.getUint16(end + 10, true)
  if (count > MAX_PACKAGE_FILES) throw refusal(`a package can hold at most ${MAX_PACKAGE_FILES} files.`)

  const entries = new Map<string, ZipEntry>()
  let total = 0
  for (let number = 0, at = view.getUint32(end + 16, true); number < count; number++) {
    if (at + 46 > end || view.getUint32(at, true) !== SIGNATURES.entry)
      throw refusal('this package is damaged: its list of files cannot be read.')
    const [flags, method, nameBytes, extraBytes, commentBytes] = [8, 10, 28, 30, 32].map((field) =>
      view.getUint16(at + field, true),
    )
    const [packedBytes, bytes, start] = [20, 24, 42].map((field) => view.getUint32(at + field, true))
    const path = decodeText(zip.subarray(at + 46, at + 46 + nameBytes))
    at += 46 + nameBytes + extraBytes + commentBytes

    if (climbsOut(path)) throw refusal(`"${path}" in this package would land outside its folder.`)
    if (entries.has(path)) throw refusal(`this package holds "${path}" twice.`)
    if (flags & ENCRYPTED_BIT) throw refusal('this is not a Foothold package, since it needs a password.')
    if (method !== STORED && method !== DEFLATED) throw refusal(`"${path}" is not packed with Deflate.`)
    total += Math.max(bytes, packedBytes)
    if (total > mostUnpacked(zip.length))
      throw refusal(
        `this would unpack to over ${Math.round(mostUnpacked(zip.length) / MB)} MB, the limit for a package of its size.`,
      )

    function unpack(): Uint8Array<ArrayBuffer> | undefined {
      try {
        const from = start + 30 + view.getUint16(start + 26, true) + view.getUint16(start + 28, true)
        const packed = zip.subarray(from, from + packedBytes)
        return method === STORED ? new Uint8Array(packed) : inflate(packed, bytes)
      } catch {
        return undefined
      }
    }
    if (!path.endsWith('/')) entries.set(path, { path, bytes, unpack })
  }
  return entries
}

function findEnd(view: DataView): number | undefined {
  const last = view.byteLength - END_BYTES
  for (let at = last; at >= Math.max(0, last - MOST_COMMENT_BYTES); at--)
    if (view.getUint32(at, true) === SIGNATURES.end) return at
  return undefined
}

function climbsOut(path: string): boolean {
  return /^([/\\]|[a-z]:)/i.test(path) || path.includes('\0') || path.split(/[/\\]/).includes('..')
}

function inflate(packed: Uint8Array, size: number): Uint8Array<ArrayBuffer> | undefined {
  const bytes = new Uint8Array(size)
  let filled = 0
  // `set` throws at the first piece that does not fit.
  const stream = new Inflate((piece) => {
    bytes.set(piece, filled)
    filled += piece.length
  })
  for (let at = 0; at < packed.length; at += PIECE_BYTES)
    stream.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length)
  return filled === size ? bytes : undefined
}
