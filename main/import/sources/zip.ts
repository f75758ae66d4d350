import { buffer } from 'node:stream/consumers'
import { crc32 } from 'node:zlib'
import { fromBufferPromise, type Entry, type ZipFile } from 'yauzl'
import { decodeText } from '../../../core/level/decode-text.ts'
import { InputError } from '../../../core/level/input-error.ts'
import { cutShort, damaged } from '../faults.ts'
import { checkCount, LIMITS } from '../limits.ts'

export interface ZipEntry {
  name: string
  size: number
  checksum: number
  /** Never gives more than `size` bytes, whatever the data holds. */
  unpack: () => Promise<Buffer>
}

/** Reads a zip's directory. Nothing is unpacked until it is asked for. */
export async function listZip(file: string, bytes: Buffer): Promise<ZipEntry[]> {
  // Left to decode names, yauzl refuses those that climb out of the zip, which we only put back in.
  const zip = await fromBufferPromise(bytes, { decodeStrings: false }).catch(() => {
    throw bytes[0] === 0x50
      ? cutShort(file, 'its list of files is missing')
      : damaged(file, 'it is not a zip')
  })
  checkCount(file, zip.entryCount, LIMITS.archiveEntries, 'files')
  const entries: ZipEntry[] = []
  try {
    for await (const entry of zip.eachEntry()) entries.push(entryOf(file, zip, entry))
  } catch {
    throw damaged(file, 'its list of files cannot be read')
  }
  return entries
}

function entryOf(file: string, zip: ZipFile, entry: Entry): ZipEntry {
  const name = decodeText(entry.fileNameRaw)
  async function unpack(): Promise<Buffer> {
    if (!entry.canDecodeFileData()) {
      const cause = entry.isEncrypted() ? 'needs a password' : 'is packed in an unsupported way'
      throw new InputError(file, `${cause}. Unpack it yourself, and import the folder.`)
    }
    const bytes = await zip
      .openReadStreamPromise(entry)
      .then(buffer)
      .catch(() => undefined)
    if (bytes && (bytes.length === 0 || crc32(bytes) === entry.crc32)) return bytes
    throw damaged(file, `"${name}" in it cannot be unpacked`)
  }
  return { name, size: entry.uncompressedSize, checksum: entry.crc32, unpack }
}
