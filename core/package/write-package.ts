import { zipSync, type Zippable } from 'fflate'
import { InputError } from '../level/input-error.ts'
import {
  FILES,
  filesOfLevel,
  PACKAGE_FORMAT,
  PACKAGE_VERSIONS,
  type Manifest,
  type Part,
} from './manifest.ts'
import { MAX_MANIFEST_BYTES, MAX_PACKAGE_BYTES, MAX_PACKAGE_FILES, mostUnpacked } from './read-zip.ts'
import { sha256 } from './sha256.ts'

/** A zip holds local time, and a date with no zone is read as that. So this is the same bytes everywhere. */
const MODIFIED = '2000-01-01T12:00:00'
const ALREADY_PACKED = /\.(png|jpe?g|webp|ogg|mp3|flac|m4a|opus|zip)$/i

export type Description = Omit<Manifest, 'format' | 'version' | 'files'>

export function jsonBytes(value: unknown, indent?: number): Uint8Array {
  return new TextEncoder().encode(`${JSON.stringify(value, null, indent)}\n`)
}

type Entries = [path: string, bytes: Uint8Array][]

/** The same files always give the same bytes, in whatever order they come. */
export async function writePackage(
  description: Description,
  files: ReadonlyMap<string, Uint8Array>,
): Promise<Uint8Array> {
  const { manifest, sorted } = await describe(description, files)
  return zipOf([[FILES.manifest, jsonBytes(manifest, 2)], ...sorted])
}

/**
 * For a site: a package whose levels' files lie in `parts` beside it. Files that the same levels use share a part,
 * which is named after its bytes, so a browser can keep it for as long as it stays the same.
 */
export async function writeInParts(
  description: Description,
  files: ReadonlyMap<string, Uint8Array>,
): Promise<{ zip: Uint8Array; parts: Map<string, Uint8Array> }> {
  const { manifest, sorted } = await describe(description, files)
  const users = new Map<string, string>()
  for (const [number, level] of (description.levels ?? []).entries())
    for (const path of new Set(filesOfLevel(level))) users.set(path, `${users.get(path) ?? ''} ${number}`)
  const groups = new Map<string | undefined, Entries>()
  for (const entry of sorted)
    groups.set(users.get(entry[0]), [...(groups.get(users.get(entry[0])) ?? []), entry])

  const parts = new Map<string, Uint8Array>()
  const listed: Part[] = []
  for (const [levels, entries] of groups) {
    if (levels === undefined) continue
    const zip = zipOf(entries)
    const file = `parts/${(await sha256(zip)).slice(0, 16)}.zip`
    parts.set(file, zip)
    listed.push({ file, bytes: zip.length, holds: entries.map(([path]) => path) })
  }
  const whole = listed.length > 0 ? { ...manifest, parts: listed } : manifest
  return { zip: zipOf([[FILES.manifest, jsonBytes(whole, 2)], ...(groups.get(undefined) ?? [])]), parts }
}

async function describe(
  description: Description,
  files: ReadonlyMap<string, Uint8Array>,
): Promise<{ manifest: Manifest; sorted: Entries }> {
  const sorted = [...files].sort(([a], [b]) => (a < b ? -1 : 1))
  if (sizeOf(sorted) > MAX_PACKAGE_BYTES - MAX_MANIFEST_BYTES || sorted.length >= MAX_PACKAGE_FILES)
    throw new InputError(description.name, `a package can hold at most 2 GB, in ${MAX_PACKAGE_FILES} files.`)
  const version = description.levels ? PACKAGE_VERSIONS.game : PACKAGE_VERSIONS.level
  const manifest: Manifest = { format: PACKAGE_FORMAT, version, ...description, files: {} }
  for (const [path, bytes] of sorted)
    manifest.files[path] = { bytes: bytes.length, sha256: await sha256(bytes) }
  return { manifest, sorted }
}

function sizeOf(entries: Entries): number {
  return entries.reduce((sum, [, bytes]) => sum + bytes.length, 0)
}

function zipOf(sorted: Entries): Uint8Array {
  const zip = (level: 0 | 6): Uint8Array => {
    const entries: Zippable = {}
    for (const [path, bytes] of sorted)
      entries[path] = [bytes, { level: ALREADY_PACKED.test(path) ? 0 : level }]
    return zipSync(entries, { mtime: MODIFIED })
  }
  const packed = zip(6)
  // A reader would take a long silence, packed, for a bomb.
  return sizeOf(sorted) > mostUnpacked(packed.length) / 2 ? zip(0) : packed
}
