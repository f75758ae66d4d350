import { unzipSync, type UnzipFileFilter, type Unzipped } from 'fflate'
import { decodeText } from '../level/decode-text.ts'
import { InputError } from '../level/input-error.ts'

const MB = 1024 * 1024
export const MAX_PACKAGE_BYTES = 2047 * MB
export const MAX_MANIFEST_BYTES = 32 * MB
export const MAX_PACKAGE_FILES = 60_000
/** Up to this size, a package may be packed as tightly as it likes. */
const SMALL_BYTES = 64 * MB
const MOST_EXPANSION = 100
const [STORED, DEFLATED] = [0, 8]

export function mostUnpacked(packedBytes: number): number {
  return Math.min(MAX_PACKAGE_BYTES, Math.max(SMALL_BYTES, packedBytes * MOST_EXPANSION))
}

const unzip = (zip: Uint8Array, filter: UnzipFileFilter): Unzipped =>
  unzipSync(zip, { filter, filenameDecoder: decodeText })

/** The size of each file in a zip, having refused one that is unsafe to unpack. `file` is only for messages. */
export function listZip(zip: Uint8Array, file: string): Map<string, number> {
  const refusal = (reason: string): InputError => new InputError(file, reason)
  const sizes = new Map<string, number>()
  const most = mostUnpacked(zip.length)
  let [count, total] = [0, 0]
  const list: UnzipFileFilter = ({ name, compression, size, originalSize }) => {
    if (++count > MAX_PACKAGE_FILES) throw refusal(`a package can hold at most ${MAX_PACKAGE_FILES} files.`)
    if (climbsOut(name)) throw refusal(`"${name}" in this package would land outside its folder.`)
    if (sizes.has(name)) throw refusal(`this package holds "${name}" twice.`)
    if (compression !== STORED && compression !== DEFLATED)
      throw refusal(`"${name}" is not packed with Deflate.`)
    if ((total += Math.max(size, originalSize)) > most)
      throw refusal(
        `this would unpack to over ${Math.round(most / MB)} MB, the limit for a package of its size.`,
      )
    if (!name.endsWith('/')) sizes.set(name, originalSize)
    return false
  }
  try {
    unzip(zip, list)
    return sizes
  } catch (error) {
    if (error instanceof InputError) throw error
    throw decodeText(zip.subarray(0, 2)) === 'PK'
      ? refusal(
          'this package is truncated or damaged: its list of files cannot be read. Copy or download it again.',
        )
      : refusal('this is not a Foothold package, since it is not a zip.')
  }
}

/**
 * Unpacks files of a zip that has been listed, or names the first that cannot be. None comes out longer than
 * the list says. Each call goes through the whole list, so ask for many files at once.
 */
export function unpackZip(zip: Uint8Array, paths: Set<string>): Unzipped | string {
  let last = ''
  try {
    return unzip(zip, ({ name }) => paths.has((last = name)))
  } catch {
    return last
  }
}

function climbsOut(path: string): boolean {
  return /^([/\\]|[a-z]:)/i.test(path) || path.includes('\0') || path.split(/[/\\]/).includes('..')
}
