import { readFile } from 'node:fs/promises'
import { hashOf } from '../sources/fingerprint.ts'
import { writeCacheFile } from './cache-folder.ts'

/** Writes JSON after a line with its hash, so that any damage shows. */
export async function writeSealed(file: string, value: unknown): Promise<void> {
  const text = JSON.stringify(value)
  await writeCacheFile(file, [Buffer.from(`${hashOf(text)}\n${text}`)])
}

/** What was written, or nothing if it is missing or damaged. */
export async function readSealed<Value>(file: string): Promise<Value | undefined> {
  const [hash, text = ''] = (await readFile(file, 'utf8').catch(() => '')).split('\n')
  return hash === hashOf(text) ? (JSON.parse(text) as Value) : undefined
}
