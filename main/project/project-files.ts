import { createHash } from 'node:crypto'
import { readdir, readFile, stat } from 'node:fs/promises'
import { basename, extname, join } from 'node:path'
import { GAME_SUFFIX } from '../../core/level/game/schema.ts'
import { InputError } from '../../core/level/input-error.ts'
import { LEVEL_SUFFIX } from '../../core/level/schema/level.ts'
import { isInside } from '../files/containment.ts'
import { errorCode, fileError } from '../files/file-error.ts'
import { IMPORT_EXTENSIONS } from '../import/import-extensions.ts'

export type FileKind = 'level' | 'game' | 'mesh' | 'image' | 'sound' | 'script' | 'replay'

/** A level may have been saved straight into a home folder, so a listing has to end somewhere. */
const MAX_LISTED_FOLDERS = 2000
const NOT_PROJECT_FOLDERS = /^\.|^(node_modules|__MACOSX)$/

/** In lower case, each with its dot. */
export const EXTENSIONS: Record<FileKind, readonly string[]> = {
  level: [LEVEL_SUFFIX],
  game: [GAME_SUFFIX],
  mesh: IMPORT_EXTENSIONS,
  image: ['.png', '.jpg', '.jpeg', '.webp', '.bmp', '.tga'],
  sound: ['.ogg', '.mp3', '.wav', '.flac', '.m4a', '.opus'],
  script: ['.ts', '.js'],
  replay: ['.replay.json'],
}

export function kindOf(path: string): FileKind | undefined {
  const name = path.toLowerCase()
  if (/\.d\.ts$|\.(js|css|ts)\.map$/.test(name)) return undefined
  return (Object.keys(EXTENSIONS) as FileKind[]).find((kind) =>
    EXTENSIONS[kind].some((end) => name.endsWith(end)),
  )
}

/** "vault" for "levels/vault.level.json" or "vault.obj". */
export function stemOf(path: string): string {
  const suffix = [LEVEL_SUFFIX, GAME_SUFFIX].find((end) => path.toLowerCase().endsWith(end))
  return basename(path, suffix ? path.slice(-suffix.length) : extname(path))
}

export function pathBelow(folder: string, path: string): string {
  const file = join(folder, path)
  if (!isInside(folder, file)) throw new InputError(path, "this lies outside the level's folder.")
  return file
}

/** Project paths by kind, in order of name. */
export async function listProjectFiles(folder: string): Promise<Record<FileKind, string[]>> {
  const found: Record<FileKind, string[]> = {
    level: [],
    game: [],
    mesh: [],
    image: [],
    sound: [],
    script: [],
    replay: [],
  }
  const prefixes = ['']
  for (let at = 0; at < Math.min(prefixes.length, MAX_LISTED_FOLDERS); at++) {
    for (const entry of await readdir(join(folder, prefixes[at]), { withFileTypes: true }).catch(() => [])) {
      if (NOT_PROJECT_FOLDERS.test(entry.name)) continue
      const path = prefixes[at] + entry.name
      const kind = kindOf(path)
      if (entry.isDirectory()) prefixes.push(`${path}/`)
      // A level or game further down has a project of its own.
      else if (kind && (at === 0 || (kind !== 'level' && kind !== 'game'))) found[kind].push(path)
    }
  }
  for (const paths of Object.values(found)) paths.sort(byName)
  return found
}

export const byName = new Intl.Collator('en', { numeric: true }).compare

export async function readWithin(file: string, maxBytes: number): Promise<Buffer> {
  try {
    const stats = await stat(file)
    if (stats.size > maxBytes)
      throw new InputError(file, `this is over the limit of ${maxBytes / 2 ** 20} MB.`)
    // A pipe or a device would never end.
    if (!stats.isFile() && !stats.isDirectory()) throw new InputError(file, 'this is not an ordinary file.')
    return await readFile(file)
  } catch (error) {
    throw fileError(file, 'read', error)
  }
}

export async function readIfPresent(file: string): Promise<Buffer | undefined> {
  return readFile(file).catch((error) => {
    if (['ENOENT', 'ENOTDIR'].includes(errorCode(error) ?? '')) return undefined
    throw fileError(file, 'read', error)
  })
}

export async function isFile(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isFile() ?? false
}

export function hashOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex')
}
