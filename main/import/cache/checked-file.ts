import { readFile, stat } from 'node:fs/promises'
import { crc32 } from 'node:zlib'
import { stampOf } from '../sources/fingerprint.ts'
import { writeCacheFile } from './cache-folder.ts'

/** Shows whether a file is as it was written. It is read for that only if its size or times have changed. */
export interface FileCheck {
  stamp: string
  checksum: number
}

export async function writeChecked(file: string, pieces: Uint8Array[]): Promise<FileCheck> {
  await writeCacheFile(file, pieces)
  return { stamp: stampOf(await stat(file)), checksum: checksumOf(pieces) }
}

export async function isIntact(file: string, { stamp, checksum }: FileCheck): Promise<boolean> {
  try {
    return stampOf(await stat(file)) === stamp || checksumOf([await readFile(file)]) === checksum
  } catch {
    return false
  }
}

function checksumOf(pieces: Uint8Array[]): number {
  return pieces.reduce((sum, piece) => (piece.length > 0 ? crc32(piece, sum) : sum), 0)
}
