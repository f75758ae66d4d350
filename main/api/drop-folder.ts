import { randomUUID } from 'node:crypto'
import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { cacheFolder } from '../files/cache-folder.ts'
import { isInside } from '../files/containment.ts'
import { fileError } from '../files/file-error.ts'
import { pathBelow } from '../project/project-files.ts'

const LEFT_BEHIND_MS = 7 * 86_400_000

const dropsPath = (...parts: string[]): string => join(cacheFolder('drops'), ...parts)

export function wasUploaded(path: string): boolean {
  return isInside(dropsPath(), path)
}

/** A browser gives a page the content of dropped files but not their paths, so they are uploaded to here. */
export class DropFolder {
  private readonly folder = dropsPath(randomUUID())

  /** Files of one drop lie together, as a mesh and its materials did. Returns the folder of that drop. */
  async store(drop: string, path: string, content: AsyncIterable<Uint8Array> | string): Promise<string> {
    // A kit's folder in a project is named after the folder that it came from.
    const root = pathBelow(this.folder, join(drop, 'dropped'))
    const file = pathBelow(root, path)
    await mkdir(dirname(file), { recursive: true })
      .then(() => writeFile(file, content))
      .catch((error) => Promise.reject(fileError(path, 'written', error)))
    return root
  }

  /** Also clears away what editors that crashed left behind. */
  async remove(): Promise<void> {
    for (const name of await readdir(dropsPath()).catch(() => [])) {
      const folder = dropsPath(name)
      const age = await stat(folder).then(
        ({ mtimeMs }) => Date.now() - mtimeMs,
        () => 0,
      )
      if (folder === this.folder || age > LEFT_BEHIND_MS)
        await rm(folder, { recursive: true, force: true }).catch(() => undefined)
    }
  }
}
