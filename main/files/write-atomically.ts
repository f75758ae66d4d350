import { randomBytes } from 'node:crypto'
import { constants } from 'node:fs'
import { access, open, realpath, rename, rm, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { errorCode, fileError } from './file-error.ts'
import { makeFolder } from './make-folder.ts'

const RENAME_TRIES = 8

/** Replaces a file in one step: whatever goes wrong, it is either wholly old or wholly new. */
export async function writeAtomically(file: string, content: string | Uint8Array): Promise<void> {
  // Follow a link, so that the file it names is replaced and the link stays.
  const target = await realpath(file).catch(() => file)
  const draft = join(
    dirname(target),
    `.${basename(target).slice(0, 64)}.${randomBytes(4).toString('hex')}.tmp`,
  )
  try {
    await makeFolder(dirname(target))
    const old = await stat(target).catch(() => undefined)
    // A rename would replace a read-only file, which version control uses to mean "locked".
    if (old) await access(target, constants.W_OK)
    const handle = await open(draft, 'wx', old?.mode)
    try {
      await handle.writeFile(content)
      await handle.sync()
    } finally {
      await handle.close()
    }
    await renamePatiently(draft, target)
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined)
    throw fileError(file, 'written', error)
  }
}

/** On Windows, virus scanners and indexers hold a new file for a moment. */
export async function renamePatiently(from: string, to: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await rename(from, to)
    } catch (error) {
      const held =
        process.platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(errorCode(error) ?? '')
      if (!held || attempt === RENAME_TRIES) throw error
      await sleep(attempt * 25)
    }
  }
}
