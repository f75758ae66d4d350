import { readdir } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { InputError } from '../../core/level/input-error.ts'
import { UNTITLED } from '../../core/level/schema/level.ts'
import { placesOf, type KnownLevel } from '../../core/playtest/known-level.ts'
import type { FoundVisit } from '../../core/playtest/overview.ts'
import { parsePlaytest } from '../../core/playtest/parse-playtest.ts'
import { LIMITS, PLAYTESTS_FOLDER, startOf, type Playtest } from '../../core/playtest/playtest.ts'
import { lengthOf } from '../../core/play/replay.ts'
import { cachePath, markUsed } from '../import/cache/cache-folder.ts'
import { readSealed, writeSealed } from '../import/cache/sealed-json.ts'
import { stampOf } from './file-watcher.ts'
import { byName, hashOf, kindOf, pathBelow, readWithin } from './project-files.ts'

/** A playtest without its inputs, which are nearly all of its size. */
export interface Outline extends Omit<Playtest, 'attempts'> {
  /** Its name in the project's folder of playtests. */
  file: string
  visits: FoundVisit[]
}

export interface Refusal {
  file: string
  reason: string
}

/** Raised when an outline changes its form. */
const OUTLINE_VERSION = 1

/** By path, for the last folder that was read. */
let held = new Map<string, { stamp: string; outline: Outline | Refusal }>()

export function playtestPath(folder: string, file: string): string {
  return pathBelow(join(folder, PLAYTESTS_FOLDER), file)
}

export async function listPlaytests(folder: string): Promise<string[]> {
  const names = await readdir(join(folder, PLAYTESTS_FOLDER)).catch(() => [])
  return names.filter((name) => /^[^.].*\.json$/is.test(name)).sort(byName)
}

export async function readPlaytest(path: string): Promise<{ playtest: Playtest; bytes: Buffer }> {
  const bytes = await readWithin(path, LIMITS.bytes)
  return { playtest: parsePlaytest(bytes, basename(path)), bytes }
}

/** Every playtest in the project. A file is read once, and after that its outline comes from the cache. */
export async function loadOutlines(
  folder: string,
  onProgress?: (progress: { stage: string; fraction: number }) => void,
): Promise<{ outlines: Outline[]; refused: Refusal[] }> {
  const files = await listPlaytests(folder)
  const now: typeof held = new Map()
  for (const [at, file] of files.entries()) {
    const path = playtestPath(folder, file)
    const [stamp, known] = [await stampOf(path), held.get(path)]
    if (known?.stamp !== stamp) onProgress?.({ stage: `Reading ${file}`, fraction: at / files.length })
    now.set(path, known?.stamp === stamp ? known : { stamp, outline: await loadOutline(path, stamp) })
  }
  held = now
  const all = [...now.values()].map(({ outline }) => outline)
  return { outlines: all.filter((one) => 'visits' in one), refused: all.filter((one) => 'reason' in one) }
}

async function loadOutline(path: string, stamp: string): Promise<Outline | Refusal> {
  const cached = await readSealed<Outline>(entryOf(path, stamp))
  if (cached) return markUsed(entryOf(path, stamp)).then(() => cached)
  try {
    return await keepOutline(path, (await readPlaytest(path)).playtest, stamp)
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return { file: basename(path), reason: error.reason }
  }
}

export async function keepOutline(
  path: string,
  { attempts, ...about }: Playtest,
  stamp: string,
): Promise<Outline> {
  const visits = attempts.flatMap((one, attempt) => {
    const kept = one.replay ? lengthOf(one.replay) : 0
    return one.visits.map((visit, number) => ({
      attempt,
      number,
      visit,
      hasInputs: startOf(one, number) < kept,
    }))
  })
  const { format, version, id, name, date, levels } = about
  const outline = { format, version, id, name, date, levels, file: basename(path), visits }
  await writeSealed(entryOf(path, stamp), outline)
  return outline
}

function entryOf(path: string, stamp: string): string {
  return cachePath(`${hashOf(`${OUTLINE_VERSION} ${path} ${stamp}`)}.playtest`)
}

/** `file` is the level's, if it has been saved. */
export async function knownLevel(
  folder: string,
  { name = UNTITLED, objects }: { name?: string; objects: { id: string }[] },
  file?: string,
): Promise<KnownLevel> {
  const path = file && basename(file)
  const files = await readdir(folder).catch(() => [])
  const others = files.filter((other) => path !== undefined && other !== path && kindOf(other) === 'level')
  return { name, path, others, objects: new Set(objects.map(({ id }) => id)) }
}

export function visitsTo(level: KnownLevel, { levels, visits }: Outline): FoundVisit[] {
  const places = placesOf(level, levels)
  return visits.filter(({ visit }) => places.includes(visit.level))
}
