import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { InputError } from '../../core/level/input-error.ts'
import { fileError } from '../files/file-error.ts'
import { userFolder } from '../files/user-folders.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { loadLevel } from './load-level.ts'
import { hashOf, isFile, kindOf, listProjectFiles, pathBelow, stemOf } from './project-files.ts'

const keptCopyOf = (folder: string, source: string): string =>
  pathBelow(join(userFolder('data'), 'removed', hashOf(folder).slice(0, 12)), source)

/** The two folders may be on different drives. */
async function move(from: string, to: string): Promise<void> {
  const content = await readFile(from).catch((error) => Promise.reject(fileError(from, 'read', error)))
  await writeAtomically(to, content)
  await rm(from).catch((error) => Promise.reject(fileError(from, 'written', error)))
}

/**
 * Moves a mesh out of a project, to where it can be had back. Its materials and textures stay, since others may
 * share them. It is refused while any level there but `ownLevel` uses it.
 */
export async function removeMesh(
  folder: string,
  source: string,
  ownLevel: string | undefined,
): Promise<void> {
  if (kindOf(source) !== 'mesh') throw new InputError(source, 'this is not a mesh.')
  const users: string[] = []
  for (const file of (await listProjectFiles(folder)).level.map((name) => join(folder, name))) {
    const other = file === ownLevel ? undefined : await loadLevel(file).catch(() => undefined)
    if (other?.document.level.objects.some(({ shape }) => shape?.type === 'mesh' && shape.source === source))
      users.push(`"${stemOf(file)}"`)
  }
  if (users.length > 0)
    throw new InputError(source, `it was not removed, because it is used in ${users.join(', ')}.`)
  await move(pathBelow(folder, source), keptCopyOf(folder, source))
}

/** Puts back a mesh that was removed, if nothing has taken its place. */
export async function restoreMesh(folder: string, source: string): Promise<void> {
  const [file, kept] = [pathBelow(folder, source), keptCopyOf(folder, source)]
  if (!(await isFile(file)) && (await isFile(kept))) await move(kept, file)
}
