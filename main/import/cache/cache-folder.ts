import { randomBytes } from 'node:crypto'
import { mkdir, open, readdir, rm, stat, utimes, writeFile } from 'node:fs/promises'
import { dirname, join, relative, sep } from 'node:path'
import { cacheFolder } from '../../files/cache-folder.ts'
import { fileError } from '../../files/file-error.ts'
import { renamePatiently } from '../../files/write-atomically.ts'
import { LIMITS, MEGABYTE } from '../limits.ts'

const MINUTE_MS = 60_000
/** Something used this lately may be open in another process, so it stays even if the cache is over its size. */
const IN_USE_MS = 10 * MINUTE_MS
const WRITTEN_BETWEEN_PRUNES = 128 * MEGABYTE

export const UNPACKED_SUFFIX = '.unpacked'

let writtenSincePrune = 0

/** Everything in the cache's folder is one entry, which is kept or removed as a whole. */
export function cachePath(...parts: string[]): string {
  return join(cacheFolder('imports'), ...parts)
}

/** The folder of the unpacked archive that a file is in, if it is in one. Its meshes may see nothing else. */
export function unpackedFolderOf(file: string): string | undefined {
  const [entry] = relative(cachePath(), file).split(sep)
  return entry.endsWith(UNPACKED_SUFFIX) ? cachePath(entry) : undefined
}

/** Others see the whole file or none of it. It is not flushed, since a damaged entry is made again. */
export async function writeCacheFile(file: string, pieces: Uint8Array[]): Promise<void> {
  const draft = join(dirname(file), `${randomBytes(6).toString('hex')}.tmp`)
  try {
    await mkdir(dirname(file), { recursive: true })
    const handle = await open(draft, 'wx')
    try {
      const size = pieces.reduce((sum, piece) => sum + piece.length, 0)
      const { bytesWritten } = await handle.writev(pieces)
      if (bytesWritten < size) throw new Error('the disk is full')
      writtenSincePrune += size
    } finally {
      await handle.close()
    }
    await renamePatiently(draft, file)
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined)
    throw fileError(file, 'written', error)
  }
}

export async function markUsed(entry: string): Promise<void> {
  const now = new Date()
  await utimes(entry, now, now).catch(() => undefined)
}

/** Measuring the cache takes a while, so a run of small imports does it only now and then. */
export async function pruneIfDue(): Promise<void> {
  const marker = cachePath('pruned')
  const last = (await stat(marker).catch(() => undefined))?.mtimeMs ?? 0
  if (writtenSincePrune < WRITTEN_BETWEEN_PRUNES && Date.now() - last < MINUTE_MS) return
  writtenSincePrune = 0
  await writeFile(marker, '').catch(() => undefined)
  await prune(LIMITS.cacheBytes)
}

/** Removes the entries that were used longest ago, until the rest fit. */
export async function prune(limit: number): Promise<void> {
  const names = await readdir(cachePath()).catch(() => [])
  const entries = await Promise.all(names.map((name) => measure(cachePath(name))))
  let total = entries.reduce((sum, { size }) => sum + size, 0)
  for (const { path, size, used } of entries.sort((a, b) => a.used - b.used)) {
    if (total <= limit || Date.now() - used < IN_USE_MS) return
    await rm(path, { recursive: true, force: true }).catch(() => undefined)
    total -= size
  }
}

async function measure(path: string): Promise<{ path: string; size: number; used: number }> {
  const stats = await stat(path).catch(() => undefined)
  const names = stats?.isDirectory() ? await readdir(path).catch(() => []) : []
  const inside = await Promise.all(names.map((name) => measure(join(path, name))))
  return {
    path,
    used: stats?.mtimeMs ?? 0,
    size: inside.reduce((sum, { size }) => sum + size, stats?.size ?? 0),
  }
}
