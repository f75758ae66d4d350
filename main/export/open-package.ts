import { dirname, join } from 'node:path'
import { InputError } from '../../core/level/input-error.ts'
import { Archive } from '../../core/package/archive.ts'
import { MAX_PACKAGE_BYTES } from '../../core/package/read-zip.ts'
import { kindOf, readWithin } from '../project/project-files.ts'

const isZip = (bytes: Buffer): boolean => bytes.toString('latin1', 0, 2) === 'PK'

/** The package of a game's web export finds its parts beside it. */
export async function openPackage(file: string): Promise<{ archive: Archive; bytes: Buffer }> {
  const kind = kindOf(file)
  const bytes = await readWithin(file, MAX_PACKAGE_BYTES)
  if ((kind === 'level' || kind === 'game') && !isZip(bytes))
    throw new InputError(
      file,
      `this is a ${kind} file, not a package. Make one of it with "foothold export".`,
    )
  const archive = new Archive(bytes, file, (part) => readWithin(join(dirname(file), part), MAX_PACKAGE_BYTES))
  return { archive, bytes }
}
