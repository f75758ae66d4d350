import { randomUUID } from 'node:crypto'
import { mkdir, readdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { formatLevel } from '../../core/level/file/format-level.ts'
import { formatGame } from '../../core/level/game/game-file.ts'
import type { GameFile } from '../../core/level/game/schema.ts'
import { InputError } from '../../core/level/input-error.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { isRecord } from '../../core/level/schema/tree.ts'
import { fileError } from '../files/file-error.ts'
import { userFolder } from '../files/user-folders.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { loadLevel } from './load-level.ts'
import { isFile } from './project-files.ts'
import { readGameFile } from './read-game-file.ts'

const HEARTBEAT_MS = 5000
/** Process ids are reused, above all after a restart, so a live id alone does not show a live owner. */
const SILENT_OWNER_MS = 30_000
const ABANDONED_MS = 86_400_000

/** Only its outline: work in progress is kept even if it is not yet a valid level. */
export const documentSchema = z.custom<LevelDocument>(
  (value) =>
    isRecord(value) && isRecord(value.level) && Array.isArray(value.level.objects) && isRecord(value.scripts),
)

export const gameOutlineSchema = z.custom<GameFile>((value) => isRecord(value) && Array.isArray(value.levels))

const workSchema = z.object({
  name: z.string(),
  /** Absent if it was never saved. */
  path: z.string().optional(),
  baseline: z.array(z.tuple([z.string(), z.string()])),
})
const levelWorkSchema = workSchema.extend({ document: documentSchema })
const gameWorkSchema = workSchema.extend({
  game: gameOutlineSchema,
  /** Of the game file itself. */
  isUnsaved: z.boolean(),
  /** Those with unsaved work, by their path in the game. */
  levels: z.array(z.tuple([z.string(), levelWorkSchema])),
})
const stamp = { version: z.literal(1), time: z.number() }
const entrySchema = z.union([levelWorkSchema.extend(stamp), gameWorkSchema.extend(stamp)])

export type LevelWork = z.infer<typeof levelWorkSchema>
export type GameWork = z.infer<typeof gameWorkSchema>
type JournalEntry = z.infer<typeof entrySchema>

export interface UnsavedWork extends Pick<JournalEntry, 'time' | 'name' | 'path'> {
  id: string
}

/** Where an open level keeps its unsaved work: a journal of its own, or its part of a game's. */
export interface LevelJournal extends Pick<Journal, 'id' | 'scratchFolder' | 'claim' | 'clear' | 'release'> {
  readLevel: () => Promise<LevelWork>
  write: (work: LevelWork) => Promise<void>
}

const journalPath = (...parts: string[]): string => join(userFolder('data'), 'unsaved', ...parts)

/** One open level's or game's folder apart from its project: its unsaved work and, until it is first saved, its files. */
export class Journal {
  readonly id: string
  readonly scratchFolder: string
  private heartbeat: NodeJS.Timeout | undefined

  constructor(id: string = randomUUID()) {
    this.id = id
    this.scratchFolder = journalPath(id, 'project')
  }

  /** Marks the folder as in use, so that no other editor offers it back. */
  async claim(): Promise<void> {
    if (this.heartbeat) return
    const owner = journalPath(this.id, 'owner')
    await mkdir(this.scratchFolder, { recursive: true })
      .then(() => writeFile(owner, String(process.pid)))
      .catch((error) => Promise.reject(fileError(owner, 'written', error)))
    const beat = (): void => void utimes(owner, new Date(), new Date()).catch(() => undefined)
    this.heartbeat = setInterval(beat, HEARTBEAT_MS).unref()
  }

  async read(): Promise<JournalEntry> {
    const file = journalPath(this.id, 'journal.json')
    const entry = await readFile(file, 'utf8')
      .then((text) => entrySchema.parse(JSON.parse(text)))
      .catch(() => undefined)
    if (!entry) throw new InputError(file, 'this unsaved work can no longer be read.')
    return entry
  }

  async readLevel(): Promise<LevelWork> {
    return levelWorkSchema.parse(await this.read())
  }

  async write(entry: LevelWork | GameWork): Promise<void> {
    await this.claim()
    await writeAtomically(
      journalPath(this.id, 'journal.json'),
      JSON.stringify({ version: 1, time: Date.now(), ...entry }),
    )
  }

  /** There is no unsaved work any more. */
  async clear(): Promise<void> {
    await rm(journalPath(this.id, 'journal.json'), { force: true })
  }

  /** Lets go of the folder. Unsaved work stays, to be offered back. */
  async release(): Promise<void> {
    clearInterval(this.heartbeat)
    const hasWork = await isFile(journalPath(this.id, 'journal.json'))
    await rm(journalPath(this.id, hasWork ? 'owner' : ''), { recursive: true, force: true, maxRetries: 3 })
  }

  async discard(): Promise<void> {
    await this.clear()
    await this.release()
  }
}

/** What editors that are no longer running left unsaved, newest first. Folders with nothing to offer are removed. */
export async function listUnsavedWork(): Promise<UnsavedWork[]> {
  const found: UnsavedWork[] = []
  for (const id of await readdir(journalPath()).catch(() => [])) {
    if (await hasLiveOwner(id)) continue
    const journal = new Journal(id)
    const entry = await journal.read().catch(() => undefined)
    if (entry && (await wasSaved(entry))) await journal.discard()
    else if (entry) found.push({ id, time: entry.time, name: entry.name, path: entry.path })
    else if (((await ageOf(journalPath(id, 'owner'))) ?? (await ageOf(journalPath(id))) ?? 0) > ABANDONED_MS)
      await journal.release()
  }
  return found.sort((a, b) => b.time - a.time)
}

async function ageOf(path: string): Promise<number | undefined> {
  return stat(path).then(
    ({ mtimeMs }) => Date.now() - mtimeMs,
    () => undefined,
  )
}

async function hasLiveOwner(id: string): Promise<boolean> {
  const owner = journalPath(id, 'owner')
  try {
    const pid = Number(await readFile(owner, 'utf8'))
    return pid > 0 && process.kill(pid, 0) && ((await ageOf(owner)) ?? Infinity) < SILENT_OWNER_MS
  } catch {
    return false
  }
}

/** The editor may have died between saving and clearing its journal. */
async function wasSaved(work: LevelWork | GameWork): Promise<boolean> {
  if ('game' in work) {
    for (const [, level] of work.levels) if (!(await wasSaved(level))) return false
    const saved = work.path && (await readGameFile(work.path).catch(() => undefined))
    return Boolean(saved && formatGame(saved.game) === formatGame(work.game))
  }
  const { path, document } = work
  const saved = path && (await loadLevel(path).catch(() => undefined))?.document
  if (!saved || formatLevel(saved.level) !== formatLevel(document.level)) return false
  return Object.entries(document.scripts).every(([script, text]) => saved.scripts[script] === text)
}
