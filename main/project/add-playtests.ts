import { basename, join } from 'node:path'
import { InputError } from '../../core/level/input-error.ts'
import { placesOf, type KnownLevel } from '../../core/playtest/known-level.ts'
import { PLAYTEST_SUFFIX, type Playtest } from '../../core/playtest/playtest.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { stampOf } from './file-watcher.ts'
import { loadLevel } from './load-level.ts'
import {
  keepOutline,
  knownLevel,
  loadOutlines,
  playtestPath,
  readPlaytest,
  type Outline,
  type Refusal,
} from './playtest-files.ts'
import { listProjectFiles } from './project-files.ts'

export interface Added {
  /** Their names in the project. One may have taken the place of an earlier file from the same player. */
  added: string[]
  /** How many the project already had, as they are or with more play in them. */
  known: number
  refused: Refusal[]
}

/** Copies into the project each file that is a sound playtest of this level, or of another in its folder. */
export async function addPlaytests(
  folder: string,
  level: KnownLevel,
  paths: string[],
  onProgress: (progress: { stage: string; fraction: number }) => void,
): Promise<Added> {
  const { outlines, refused: broken } = await loadOutlines(folder, onProgress)
  const byId = new Map(outlines.map((outline) => [outline.id, outline]))
  const taken = new Set([...outlines, ...broken].map(({ file }) => file.toLowerCase()))
  const result: Added = { added: [], known: 0, refused: [] }
  let others: Promise<KnownLevel[]> | undefined
  for (const [at, path] of paths.entries()) {
    onProgress({ stage: `Reading ${basename(path)}`, fraction: at / paths.length })
    try {
      const { playtest, bytes } = await readPlaytest(path)
      const isOf = (known: KnownLevel): boolean => placesOf(known, playtest.levels).length > 0
      if (playtest.attempts.length === 0) throw new InputError(path, 'nothing was played in it.')
      if (!isOf(level) && !(await (others ??= levelsIn(folder))).some(isOf))
        throw new InputError(path, whyForeign(playtest, level))
      const earlier = byId.get(playtest.id)
      if (earlier && !goesFurther(playtest, earlier)) {
        result.known++
        continue
      }
      const file = earlier?.file ?? freeName(basename(path), taken)
      const copy = playtestPath(folder, file)
      await writeAtomically(copy, bytes)
      byId.set(playtest.id, await keepOutline(copy, playtest, await stampOf(copy)))
      if (!result.added.includes(file)) result.added.push(file)
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      result.refused.push({ file: basename(path), reason: error.reason })
    }
  }
  return result
}

async function levelsIn(folder: string): Promise<KnownLevel[]> {
  const levels: KnownLevel[] = []
  for (const file of (await listProjectFiles(folder)).level) {
    const loaded = await loadLevel(join(folder, file)).catch(() => undefined)
    if (loaded) levels.push(await knownLevel(folder, loaded.document.level, file))
  }
  return levels
}

function whyForeign({ name }: Playtest, level: KnownLevel): string {
  return name === level.name
    ? `it was recorded in another level called "${name}", which has few of this one's objects.`
    : `it was recorded in "${name}", which is not a level of this project.`
}

/** A player may save their recording, play on, and save it again. */
function goesFurther({ attempts }: Playtest, earlier: Outline): boolean {
  const sizeOf = (visits: Playtest['attempts'][number]['visits']): number =>
    visits.reduce((sum, { ticks, remarks }) => sum + ticks + remarks.length, 0)
  return sizeOf(attempts.flatMap(({ visits }) => visits)) > sizeOf(earlier.visits.map(({ visit }) => visit))
}

/** A name that any system can hold. It is then taken. */
function freeName(name: string, taken: Set<string>): string {
  const plain = name.replace(/(\.json)?(\.txt)?$/i, '').replace(/\.playtest\b/i, '')
  const stem = plain.replace(/[<>:"/\\|?*\p{Cc}]|^\./gu, '-').slice(0, 60) || 'player'
  for (let number = 1; ; number++) {
    const file = `${stem}${number > 1 ? `-${number}` : ''}${PLAYTEST_SUFFIX}`
    if (taken.size < taken.add(file.toLowerCase()).size) return file
  }
}
