import { basename, extname, join } from 'node:path'
import { InputError } from '../../core/level/input-error.ts'
import { isInside, toProjectPath } from '../files/containment.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { kindOf, pathBelow, readIfPresent, readWithin } from './project-files.ts'

const MAX_MEDIA_BYTES = 256 * 2 ** 20

export function isMedia(file: string): boolean {
  return kindOf(file) === 'image' || kindOf(file) === 'sound'
}

/** Copies an image or a sound into a project, and returns its path there. Only `replace` is ever overwritten. */
export async function copyMedia(file: string, folder: string, replace?: string): Promise<string> {
  if (isInside(folder, file)) return toProjectPath(folder, file)
  const content = await readWithin(file, MAX_MEDIA_BYTES)
  if (content.length === 0) throw new InputError(file, 'the file is empty.')
  if (replace !== undefined) {
    await writeAtomically(pathBelow(folder, replace), content)
    return replace
  }
  const shelf = kindOf(file) === 'image' ? 'textures' : 'sounds'
  for (let attempt = 1; ; attempt++) {
    const path = `${shelf}/${basename(file, extname(file))}${attempt > 1 ? `-${attempt}` : ''}${extname(file)}`
    const there = await readIfPresent(join(folder, path))
    if (!there) await writeAtomically(join(folder, path), content)
    if (!there || there.equals(content)) return path
  }
}
