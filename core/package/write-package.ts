import { zipSync, type Zippable } from 'fflate'
import { InputError } from '../level/input-error.ts'
import { FILES, PACKAGE_FORMAT, PACKAGE_VERSION, type Manifest } from './manifest.ts'
import { MAX_PACKAGE_BYTES, MAX_PACKAGE_FILES, mostUnpacked } from './read-zip.ts'
import { sha256 } from './sha256.ts'

/** A zip holds local time, and a date with no zone is read as that. So this is the same bytes everywhere. */
const MODIFIED = '2000-01-01T12:00:00'
const ALREADY_PACKED = /\.(png|jpe?g|webp|ogg|mp3|flac|m4a|opus|zip)$/i

export type Description = Omit<Manifest, 'format' | 'version' | 'files'>

export function jsonBytes(value: unknown, indent?: number): Uint8Array {
  return new TextEncoder().encode(`${JSON.stringify(value, null, indent)}\n`)
}

/** The same files always give the same bytes, in whatever order they come. */
export async function writePackage(
  description: Description,
  files: ReadonlyMap<string, Uint8Array>,
): Promise<Uint8Array> {
  const sorted = [...files].sort(([a], [b]) => (a < b ? -1 : 1))
  const manifest: Manifest = {
    format: PACKAGE_FORMAT,
    version: PACKAGE_VERSION,
    ...description,
    files: {},
  }
  for (const [path, bytes] of sorted)
    manifest.files[path] = { bytes: bytes.length, sha256: await sha256(bytes) }
  sorted.unshift([FILES.manifest, jsonBytes(manifest, 2)])

  const total = sorted.reduce((sum, [, bytes]) => sum + bytes.length, 0)
  if (total > MAX_PACKAGE_BYTES || sorted.length > MAX_PACKAGE_FILES)
    throw new InputError(description.name, `a package can hold at most 2 GB, in ${MAX_PACKAGE_FILES} files.`)
  const zip = (level: 0 | 6): Uint8Array => {
    const entries: Zippable = {}
    for (const [path, bytes] of sorted)
      entries[path] = [bytes, { level: ALREADY_PACKED.test(path) ? 0 : level }]
    return zipSync(entries, { mtime: MODIFIED })
  }
  const packed = zip(6)
  // A reader would take a long silence, packed, for a bomb.
  return total > mostUnpacked(packed.length) / 2 ? zip(0) : packed
}
