import { Archive } from '../../core/package/archive.ts'
import { MAX_PACKAGE_BYTES } from '../../core/package/read-zip.ts'
import { readWithin } from '../project/project-files.ts'

export async function openPackage(file: string): Promise<{ archive: Archive; bytes: Buffer }> {
  const bytes = await readWithin(file, MAX_PACKAGE_BYTES)
  return { archive: new Archive(bytes, file), bytes }
}
