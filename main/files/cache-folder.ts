import { accessSync, constants, lstatSync, mkdirSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { InputError } from '../../core/level/input-error.ts'
import { userFolder } from './user-folders.ts'

const chosen = new Map<string, string>()

/**
 * A folder of the cache. Where that cannot be written, one among the system's temporary files stands in. The
 * editor and its jobs are separate processes, so each must come to the same one.
 */
export function cacheFolder(name: 'imports' | 'drops'): string {
  const usual = join(userFolder('cache'), name)
  const folder = chosen.get(usual) ?? (canWrite(usual) ? usual : standInFor(usual, name))
  chosen.set(usual, folder)
  return folder
}

function standInFor(usual: string, name: string): string {
  const user = process.getuid?.()
  const home = join(tmpdir(), `foothold-cache-${user ?? 'user'}`)
  // Others can write to the temporary folder, and must not be able to plant a conversion.
  const isOurs = (): boolean =>
    user === undefined || (lstatSync(home).uid === user && lstatSync(home).isDirectory())
  if (canWrite(home, 0o700) && isOurs()) return join(home, name)
  const reason = `the cache cannot be written here, nor in ${home}. Set FOOTHOLD_HOME to a folder that can be written.`
  throw new InputError(usual, reason)
}

function canWrite(folder: string, mode?: number): boolean {
  try {
    mkdirSync(folder, { recursive: true, mode })
    accessSync(folder, constants.W_OK)
    return true
  } catch {
    return false
  }
}
