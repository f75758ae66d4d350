import { crc32, inflateRawSync } from 'node:zlib'
import { decodeText } from '../../../core/level/decode-text.ts'
import { InputError } from '../../../core/level/input-error.ts'
import { cutShort, damaged } from '../faults.ts'
import { checkCount, LIMITS } from '../limits.ts'

const [STORED, DEFLATED] = [0, 8]
const ENCRYPTED_BIT = 1
/** In a 32-bit field, this sends a reader to the 64-bit one. */
const SEE_ZIP64 = 0xffffffff

export interface ZipEntry {
  name: string
  size: number
  checksum: number
  /** Never gives more than `size` bytes, whatever the data holds. */
  unpack: () => Buffer
}

/** Reads a zip's directory. Nothing is unpacked until it is asked for. */
export function listZip(file: string, zip: Buffer): ZipEntry[] {
  const end = zip.lastIndexOf('PK\x05\x06', undefined, 'latin1')
  if (end < 0)
    throw zip[0] === 0x50 ? cutShort(file, 'its list of files is missing') : damaged(file, 'it is not a zip')
  try {
    const wide = end >= 20 && zip.toString('latin1', end - 20, end - 16) === 'PK\x06\x07'
    const wideEnd = wide ? Number(zip.readBigUInt64LE(end - 12)) : 0
    const count = wide ? Number(zip.readBigUInt64LE(wideEnd + 32)) : zip.readUInt16LE(end + 10)
    checkCount(file, count, LIMITS.archiveEntries, 'files')
    let at = wide ? Number(zip.readBigUInt64LE(wideEnd + 48)) : zip.readUInt32LE(end + 16)
    return Array.from({ length: count }, () => {
      const entry = readEntry(file, zip, at)
      at += 46 + zip.readUInt16LE(at + 28) + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32)
      return entry
    })
  } catch (error) {
    throw error instanceof InputError ? error : damaged(file, 'its list of files cannot be read')
  }
}

function readEntry(file: string, zip: Buffer, at: number): ZipEntry {
  if (zip.toString('latin1', at, at + 4) !== 'PK\x01\x02') throw new RangeError('No entry starts here.')
  const nameEnd = at + 46 + zip.readUInt16LE(at + 28)
  const name = decodeText(zip.subarray(at + 46, nameEnd))
  const [flags, method, checksum] = [
    zip.readUInt16LE(at + 8),
    zip.readUInt16LE(at + 10),
    zip.readUInt32LE(at + 16),
  ]
  let wide = nameEnd
  const extrasEnd = nameEnd + zip.readUInt16LE(at + 30)
  while (wide < extrasEnd && zip.readUInt16LE(wide) !== 1) wide += 4 + zip.readUInt16LE(wide + 2)
  wide -= 4
  const [size, packedSize, start] = [24, 20, 42].map((field) => {
    const value = zip.readUInt32LE(at + field)
    return value === SEE_ZIP64 ? Number(zip.readBigUInt64LE((wide += 8))) : value
  })

  function unpack(): Buffer {
    if (flags & ENCRYPTED_BIT || (method !== STORED && method !== DEFLATED)) {
      const cause = flags & ENCRYPTED_BIT ? 'needs a password' : 'is packed in an unsupported way'
      throw new InputError(file, `${cause}. Unpack it yourself, and import the folder.`)
    }
    try {
      const data = start + 30 + zip.readUInt16LE(start + 26) + zip.readUInt16LE(start + 28)
      const packed = zip.subarray(data, data + packedSize)
      const bytes = method === STORED ? packed : inflateRawSync(packed, { maxOutputLength: size + 1 })
      if (bytes.length === size && (size === 0 || crc32(bytes) === checksum)) return bytes
    } catch {
      // Data that cannot be inflated is the same fault as data that inflates wrongly.
    }
    throw damaged(file, `"${name}" in it cannot be unpacked`)
  }
  return { name, size, checksum, unpack }
}
