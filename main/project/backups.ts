import { existsSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { userFolder } from '../files/user-folders.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { hashOf, isFile, pathBelow, stemOf } from './project-files.ts'

const KEPT_LATEST = 20
/** So that a day of saving every minute does not push out yesterday. */
const KEPT_DAYS = 14
const DAY_MS = 86_400_000

export interface Backup {
  /** When it was replaced, in milliseconds since 1970. */
  time: number
  /** An ordinary level file, with its scripts beside it. */
  path: string
}

function backupFolder(levelPath: string): string {
  return join(
    userFolder('data'),
    'backups',
    `${stemOf(levelPath).slice(0, 60)}-${hashOf(levelPath).slice(0, 12)}`,
  )
}

/** Keeps files that are about to be replaced, byte for byte. The level comes last: it marks the backup as whole. */
export async function keepBackup(
  levelPath: string,
  files: (readonly [path: string, content: Uint8Array])[],
  now = Date.now(),
): Promise<void> {
  const folderAt = (time: number): string => join(backupFolder(levelPath), String(time))
  const times = [now, ...(await listBackups(levelPath)).map(({ time }) => time)]
  while (existsSync(folderAt(times[0]))) times[0]++
  for (const [path, content] of files) await writeAtomically(pathBelow(folderAt(times[0]), path), content)

  const firstOfEachDay = new Map(times.map((time) => [Math.floor(time / DAY_MS), time]))
  const kept = new Set([...times.slice(0, KEPT_LATEST), ...[...firstOfEachDay.values()].slice(0, KEPT_DAYS)])
  for (const time of times) if (!kept.has(time)) await rm(folderAt(time), { recursive: true, force: true })
}

/** Newest first. Anything else in their folder is left alone. */
export async function listBackups(levelPath: string): Promise<Backup[]> {
  const backups: Backup[] = []
  for (const name of await readdir(backupFolder(levelPath)).catch(() => [])) {
    const path = join(backupFolder(levelPath), name, basename(levelPath))
    if (/^[1-9]\d*$/.test(name) && (await isFile(path))) backups.push({ time: Number(name), path })
  }
  return backups.sort((a, b) => b.time - a.time)
}
