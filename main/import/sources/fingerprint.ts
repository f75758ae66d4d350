import { createHash } from 'node:crypto'
import { createReadStream, type Stats } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { InputError } from '../../../core/level/input-error.ts'
import { fileError } from '../../files/file-error.ts'
import { checkBytes, MEGABYTE } from '../limits.ts'

/** The coarsest clock of a common file system. A file this fresh could change again and keep its times. */
const CLOCK_TICK_MS = 2000

/** Enough to tell later whether a file has changed, usually without reading it. */
export interface Fingerprint {
  path: string
  hash: string
  /** Its size and times, or empty when they could not be trusted. */
  stamp: string
}

export function hashOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 32)
}

async function hashOfFile(path: string): Promise<string> {
  const hash = createHash('sha256')
  for await (const chunk of createReadStream(path, { highWaterMark: MEGABYTE })) hash.update(chunk as Buffer)
  return hash.digest('hex').slice(0, 32)
}

export function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return [size, mtimeMs, ctimeMs, ino].join()
}

function settledStamp(stats: Stats): string {
  return Math.abs(Date.now() - stats.mtimeMs) > CLOCK_TICK_MS ? stampOf(stats) : ''
}

export async function readFingerprinted(
  path: string,
  limit: number,
): Promise<{ bytes: Buffer; fingerprint: Fingerprint }> {
  try {
    const stats = await stat(path)
    // Reading a pipe or a device might never end.
    if (!stats.isFile() && !stats.isDirectory()) throw new InputError(path, 'is not an ordinary file.')
    checkBytes(path, stats.size, limit)
    const stamp = settledStamp(stats)
    const bytes = await readFile(path)
    return { bytes, fingerprint: { path, stamp, hash: hashOf(bytes) } }
  } catch (error) {
    throw fileError(path, 'read', error)
  }
}

/** The fingerprint as it is now, if the content is the same. */
export async function confirm(known: Fingerprint): Promise<Fingerprint | undefined> {
  try {
    const stats = await stat(known.path)
    if (stampOf(stats) === known.stamp) return known
    const stamp = settledStamp(stats)
    return stats.isFile() && (await hashOfFile(known.path)) === known.hash ? { ...known, stamp } : undefined
  } catch {
    return undefined
  }
}
