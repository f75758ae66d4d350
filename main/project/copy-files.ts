import { readFile } from 'node:fs/promises'
import { join, posix } from 'node:path'
import { isInside, toProjectPath } from '../files/containment.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { isFile, kindOf, pathBelow, readIfPresent } from './project-files.ts'

export interface Copying {
  from: string
  to: string
  /** Names the subfolder for files whose place is taken. */
  name: string
  /** The full paths of the files that a mesh needs. */
  companionsOf: (path: string) => Promise<string[]>
}

/**
 * Copies meshes, images and sounds between projects, and gives the path that each now has. Nothing is
 * overwritten: one whose place is taken goes into a subfolder, with all it needs. Missing ones are left out.
 */
export async function copyFiles(
  paths: Iterable<string>,
  { from, to, name, companionsOf }: Copying,
): Promise<Map<string, string>> {
  const copied = new Map<string, string>()
  for (const path of new Set(paths)) {
    const needed = [join(from, path)]
    if (!isInside(from, needed[0]) || !(await isFile(needed[0]))) continue
    if (kindOf(path) === 'mesh') needed.push(...(await companionsOf(path)))
    const files = new Map<string, Buffer>()
    for (const file of needed)
      if (isInside(from, file) && (await isFile(file)))
        files.set(toProjectPath(from, file), await readFile(file))

    const subfolder = await findRoom(to, name, files, (there, content) => there.equals(content))
    for (const [each, content] of files) {
      const target = join(to, subfolder, each)
      if (!(await isFile(target))) await writeAtomically(target, content)
    }
    copied.set(path, posix.join(subfolder, path))
  }
  return copied
}

/** The first of the folder itself, `name`, `name-2` and so on, where no other file is in the way of these. */
export async function findRoom<Content>(
  folder: string,
  name: string,
  files: Map<string, Content>,
  isSame: (there: Buffer, content: Content) => boolean,
): Promise<string> {
  for (let attempt = 0; ; attempt++) {
    const subfolder = ['', name].at(attempt) ?? `${name}-${attempt}`
    const fits = await Promise.all(
      [...files].map(async ([path, content]) => {
        const there = await readIfPresent(pathBelow(folder, join(subfolder, path)))
        return !there || isSame(there, content)
      }),
    )
    if (fits.every(Boolean)) return subfolder
  }
}
