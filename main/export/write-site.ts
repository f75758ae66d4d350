import { readdir, readFile, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { InputError } from '../../core/level/input-error.ts'
import { readJson } from '../../core/package/manifest.ts'
import { jsonBytes } from '../../core/package/write-package.ts'
import { isInside, toProjectPath } from '../files/containment.ts'
import { fileError } from '../files/file-error.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { installedPath } from '../project/installation.ts'
import { hashOf, isFile, readIfPresent } from '../project/project-files.ts'
import type { Files } from './project-content.ts'

/** Every host serves a zip, and some refuse an ending that they do not know. */
export const SITE_PACKAGE = 'level.zip'
const PAGE = 'index.html'
/** Each names files that must be there before it is. */
const LAST = [SITE_PACKAGE, PAGE]
/** Lists what an export wrote, which is all that the next may replace or delete. */
const RECEIPT = 'foothold-site.json'

const receiptSchema = z.object({ version: z.literal(1), files: z.array(z.tuple([z.string(), z.string()])) })
/** A path, and the hash of what was written there. */
type Written = [path: string, hash: string]

export function playerFolder(): string {
  return installedPath('out', 'player')
}

export async function readPlayer(from = playerFolder()): Promise<Files> {
  const files: Files = new Map()
  const names = await readdir(from, { recursive: true }).catch((error) => {
    throw fileError(from, 'read', error)
  })
  for (const file of names.map((name) => join(from, name)).sort())
    if (await isFile(file)) files.set(toProjectPath(from, file), await readFile(file))
  return files
}

/** Throws if writing these files there would replace someone else's. Gives what earlier exports wrote. */
export async function requireRoom(folder: string, files: Files): Promise<Written[]> {
  if ((await stat(folder).catch(() => undefined))?.isDirectory() === false)
    throw new InputError(folder, 'this is a file, and a site needs a folder.')
  const stored = await readIfPresent(join(folder, RECEIPT))
  const written = receiptSchema.safeParse(stored && readJson(stored)).data?.files ?? []
  for (const path of new Set([...files.keys(), SITE_PACKAGE])) {
    const there = await readIfPresent(join(folder, path))
    const wanted = files.get(path)
    if (!there || (wanted && there.equals(wanted)) || isListed(written, path, there)) continue
    const reason =
      'this is not as an export left it, so it was not replaced. Move it, or choose another folder.'
    throw new InputError(join(folder, path), reason)
  }
  return written
}

/** Until the last moment the folder holds a site that works, old or new. */
export async function writeSite(folder: string, others: Files, zip: Uint8Array): Promise<void> {
  const files: Files = new Map([...others, [SITE_PACKAGE, zip]])
  const earlier = await requireRoom(folder, files)
  const now = [...files].map(([path, bytes]): Written => [path, hashOf(bytes)])
  const record = (written: Written[]): Promise<void> =>
    writeAtomically(join(folder, RECEIPT), jsonBytes({ version: 1, files: written }))

  await record([...earlier, ...now])
  for (const [path, bytes] of [...files].sort(([a], [b]) => LAST.indexOf(a) - LAST.indexOf(b)))
    await writeAtomically(join(folder, path), bytes)
  for (const [path] of earlier) {
    const file = join(folder, path)
    const there = files.has(path) || !isInside(folder, file) ? undefined : await readIfPresent(file)
    if (there && isListed(earlier, path, there)) await rm(file)
  }
  await record(now)
}

function isListed(written: Written[], path: string, content: Uint8Array): boolean {
  return written.some(([listed, hash]) => listed === path && hash === hashOf(content))
}
