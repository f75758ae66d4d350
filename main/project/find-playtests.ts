import { open, readdir, stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { decodeText } from '../../core/level/decode-text.ts'
import { PLAYTEST_FORMAT } from '../../core/playtest/playtest.ts'
import { byName, kindOf } from './project-files.ts'

/** A dropped folder may be a home folder. */
const MOST_FOLDERS = 2000
const CLUTTER = /^\.|^(node_modules|__MACOSX)$/

/** The JSON files among these files and in these folders, or none if nothing there looks like a playtest. */
export async function findPlaytests(paths: string[]): Promise<string[]> {
  const files: string[] = []
  const folders: string[] = []
  for (const path of paths)
    ((await stat(path).catch(() => undefined))?.isDirectory() ? folders : files).push(path)
  const picked = files.length
  for (let at = 0; at < Math.min(folders.length, MOST_FOLDERS); at++)
    for (const entry of await readdir(folders[at], { withFileTypes: true }).catch(() => []))
      if (!CLUTTER.test(entry.name))
        (entry.isDirectory() ? folders : files).push(join(folders[at], entry.name))
  // Mail programs and browsers change names, as to "vault.playtest (1).json" or "vault.playtest.json.txt".
  const isCandidate = (file: string, at: number): boolean =>
    kindOf(file) === undefined &&
    (/\.json$|\.playtest\b/i.test(basename(file)) || (at < picked && /\.txt$/i.test(file)))
  const candidates = files.filter(isCandidate).sort(byName)
  for (const file of candidates)
    if (/\.playtest\b/i.test(basename(file)) || (await beginsAsOne(file))) return candidates
  return []
}

async function beginsAsOne(file: string): Promise<boolean> {
  const handle =
    (await stat(file).catch(() => undefined))?.isFile() && (await open(file).catch(() => undefined))
  if (!handle) return false
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(256)).finally(() => handle.close())
  return decodeText(buffer.subarray(0, bytesRead)).includes(PLAYTEST_FORMAT)
}
