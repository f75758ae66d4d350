import { z } from 'zod'
import { InputError } from '../../core/level/input-error.ts'
import { cacheFolder } from '../files/cache-folder.ts'
import { isInside } from '../files/containment.ts'
import { stampOf } from './file-watcher.ts'
import { hashOf, isFile, pathBelow, readIfPresent } from './project-files.ts'
import { userStore } from './user-store.ts'

const MAX_LINKS = 5000

/** A file that was brought into a project. */
export interface CopiedFile {
  /** In the project. */
  path: string
  /** Where it came from, and then the files that it needs there. */
  originals: string[]
}

const linkSchema = z.object({
  folder: z.string(),
  path: z.string(),
  originals: z.array(z.string()),
  /** Of the originals and of the copy, when it was made. */
  stamp: z.string(),
  hash: z.string(),
})
export type OriginalLink = z.infer<typeof linkSchema>

/** These name places on one user's machine, so they are kept with the settings and not in the level. */
const links = userStore('originals', z.array(linkSchema), [])

const stampOfAll = async (files: string[]): Promise<string> =>
  (await Promise.all(files.map(stampOf))).join(' ')

async function hashOfCopy(folder: string, path: string): Promise<string> {
  return hashOf((await readIfPresent(pathBelow(folder, path))) ?? '')
}

export async function linksOf(folder: string): Promise<OriginalLink[]> {
  return (await links.read()).filter((link) => link.folder === folder)
}

export async function rememberOriginal(folder: string, { path, originals }: CopiedFile): Promise<void> {
  const link = {
    folder,
    path,
    originals,
    stamp: await stampOfAll(originals),
    hash: await hashOfCopy(folder, path),
  }
  await links.update((all) => {
    const old = all.find((other) => isFor(other, folder, path))
    // An upload lasts only as long as its page, so the same file dropped again must not end a lasting link.
    if (old?.hash === link.hash && isUpload(link) && !isUpload(old)) return all
    return [...all.filter((other) => other !== old), link].slice(-MAX_LINKS)
  })
}

/** The copies in another folder follow the same originals. */
export async function shareLinks(
  from: string,
  to: string,
  newPathOf: (path: string) => string,
): Promise<void> {
  const shared = (await linksOf(from)).map((link) => ({ ...link, folder: to, path: newPathOf(link.path) }))
  if (shared.length === 0) return
  await links.update((all) => [
    ...all.filter((link) => !shared.some(({ path }) => isFor(link, to, path))),
    ...shared,
  ])
}

/** Whether the original has changed since it was copied. Throws, and ends the link, if the copy has too. */
export async function needsCopying({ folder, path, originals, stamp, hash }: OriginalLink): Promise<boolean> {
  if (!(await isFile(originals[0])) || (await stampOfAll(originals)) === stamp) return false
  if (!(await isFile(pathBelow(folder, path)))) return false
  if ((await hashOfCopy(folder, path)) === hash) return true
  await links.update((all) => all.filter((link) => !isFor(link, folder, path)))
  throw new InputError(
    path,
    `both it and its original, ${originals[0]}, have changed. The project's copy was kept.`,
  )
}

function isUpload({ originals }: OriginalLink): boolean {
  return isInside(cacheFolder('drops'), originals[0])
}

function isFor(link: OriginalLink, folder: string, path: string): boolean {
  return link.folder === folder && link.path === path
}
