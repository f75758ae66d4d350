import { readFile } from 'node:fs/promises'
import { basename, extname, join, resolve } from 'node:path'
import { crc32 } from 'node:zlib'
import { InputError } from '../../core/level/input-error.ts'
import { cachePath, markUsed, pruneIfDue, UNPACKED_SUFFIX, writeCacheFile } from './cache/cache-folder.ts'
import { checkHasContent } from './faults.ts'
import { ARCHIVE_BYTES, formatOf } from './formats.ts'
import { checkBytes, LIMITS } from './limits.ts'
import { listImportable } from './list-importable.ts'
import { readFingerprinted, type Fingerprint } from './sources/fingerprint.ts'
import { isCompanion } from './sources/locate.ts'
import { listZip } from './sources/zip.ts'

/** Unpacks a zip into the cache, and returns the meshes in it. */
export async function unpackArchive(zip: string): Promise<string[]> {
  return (await openArchive(resolve(zip))).meshes
}

export async function openArchive(
  zip: string,
): Promise<{ folder: string; meshes: string[]; fingerprint: Fingerprint }> {
  const { bytes, fingerprint } = await readFingerprinted(zip, ARCHIVE_BYTES)
  checkHasContent(zip, bytes)
  const entries = (await listZip(zip, bytes)).filter(({ name }) => formatOf(name) ?? isCompanion(name))
  const total = entries.reduce((sum, { size }) => sum + size, 0)
  const allowed = Math.max(LIMITS.archiveSmallBytes, bytes.length * LIMITS.archiveExpansion)
  checkBytes(zip, total, Math.min(allowed, LIMITS.archiveBytes), 'would unpack to')

  // The inner folder is named after the zip, since a kit's folder in a project is named after its source.
  const entry = cachePath(`${fingerprint.hash}${UNPACKED_SUFFIX}`)
  const folder = join(entry, ...safeSteps(basename(zip, extname(zip))))
  for (const { name, size, checksum, unpack } of entries) {
    if (name.endsWith('/')) continue
    const file = join(folder, ...safeSteps(name))
    const there = await readFile(file).catch(() => undefined)
    if (there?.length !== size || (size > 0 && crc32(there) !== checksum))
      await writeCacheFile(file, [await unpack()])
  }
  await markUsed(entry)
  await pruneIfDue()
  const meshes = (await listImportable([folder])).filter((file) => file !== folder && formatOf(file))
  if (meshes.length === 0)
    throw new InputError(zip, 'holds no mesh in a supported format. Add a glTF, FBX or OBJ file.')
  return { folder, meshes, fingerprint }
}

/** Steps that stay inside a folder and make lawful names on every system, whatever a zip calls a file. */
function safeSteps(name: string): string[] {
  return name
    .split(/[/\\]/)
    .filter((step) => !/^[. ]*$/.test(step))
    .map((step) =>
      step.replace(/[<>:"|?*\p{Cc}]/gu, '_').replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '$1_'),
    )
}
