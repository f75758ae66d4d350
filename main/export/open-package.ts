import { dirname, join } from 'node:path'
import { Archive } from '../../core/package/archive.ts'
import { MAX_PACKAGE_BYTES } from '../../core/package/read-zip.ts'
import { readWithin } from '../project/project-files.ts'

/** The package of a game's web export finds its parts beside it. */
export async function openPackage(file: string): Promise<{ archive: Archive; bytes: Buffer }> {
  const bytes = await readWithin(file, MAX_PACKAGE_BYTES)
  const archive = new Archive(bytes, file, (part) => readWithin(join(dirname(file), part), MAX_PACKAGE_BYTES))
  return { archive, bytes }
}
