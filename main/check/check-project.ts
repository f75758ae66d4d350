import { availableParallelism } from 'node:os'
import { markAccepted } from '../../core/check/accept.ts'
import { checkBaked, type Checked, type CheckOptions } from '../../core/check/check-baked.ts'
import { worstFirst } from '../../core/check/report.ts'
import { mentionsIn } from '../../core/check/rules/rule.ts'
import { runRules } from '../../core/check/rules/run-rules.ts'
import { soundsPlayedBy } from '../../core/check/rules/script-sounds.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { isFileReference } from '../../core/level/references.ts'
import type { Level } from '../../core/level/schema/level.ts'
import type { BakedLevel } from '../../core/play/baked.ts'
import { bakeProject, type BakedProject } from '../project/bake-project.ts'
import { isFile, listProjectFiles, pathBelow } from '../project/project-files.ts'
import { loadPlaytests } from './load-playtests.ts'
import { loadSolutions } from './load-solutions.ts'
import { ThreadPool } from './thread-pool.ts'
import { unreadableFiles } from './unreadable-files.ts'
import { unlessKnown, type Warmth } from './warmth.ts'

/** Each holds its own copy of the world, and past this many they mostly wait for the one that keeps the graph. */
const MOST_THREADS = 16

export interface ThreadedOptions extends Omit<CheckOptions, 'expandAll'> {
  /** By default, one for each core. The report is the same on any number. */
  threads?: number
  /** Waits for the threads before exploring, where otherwise they join a search that proves long. */
  hiresAtOnce?: boolean
}

export interface ProjectOptions extends Omit<
  ThreadedOptions,
  'accepted' | 'earlier' | 'solutions' | 'playtests' | 'memory'
> {
  /** The level's, by which the playtests of a game know it. */
  file?: string
  /** The same document, if it has been baked already. */
  project?: BakedProject
  /** Also checks players who are this many percent weaker and stronger. */
  margin?: number
  /** What earlier checks of this level left. Without it, the check is cold. */
  warmth?: Warmth
}

/** The whole check: imports and bakes the level, runs the quick rules, and searches it. Nothing is written in `folder`. */
export async function checkProject(
  folder: string,
  document: LevelDocument,
  options: ProjectOptions = {},
): Promise<Checked & { baked: BakedLevel }> {
  const project =
    options.project ?? (await bakeProject(folder, document, options.onProgress, options.warmth?.baking))
  const missing = await missingFiles(folder, document)
  const { baked, assets } = project
  const { level } = document
  const { solutions, findings } = await loadSolutions(folder, level)
  const { playtests, findings: unread } = await loadPlaytests(folder, level, options)
  const earlier = [
    ...runRules(document, { missing, assets }),
    ...markAccepted(level, [...unreadableFiles(level, project, missing), ...findings, ...unread]),
  ]
  for (const finding of earlier) options.onFinding?.(finding)
  const { warmth, threads, hiresAtOnce, onProgress, onFinding, budget, roam, without, plainUpTo } = options
  const inputs = {
    baked,
    earlier,
    solutions,
    playtests,
    accepted: level.accepted,
    budget,
    roam,
    without,
    plainUpTo,
  }
  const checked = await unlessKnown(warmth, inputs, ({ baked: searched, ...settings }) =>
    checkOnThreads(searched, {
      ...settings,
      threads,
      hiresAtOnce,
      onProgress,
      onFinding,
      memory: warmth?.memory,
    }),
  )
  return { ...(await withMargins(baked, checked, level, options)), baked }
}

/** Adds only warnings, so the verdict stays the plain player's. */
async function withMargins(
  baked: BakedLevel,
  plain: Checked,
  level: Level,
  { margin, budget, threads, roam, without, onProgress }: ProjectOptions,
): Promise<Checked> {
  const { report } = plain
  if (margin === undefined || report.explored.area === 0) return plain
  const { findFragile } = await import('../../core/check/margins/fragile.ts')
  const { findings, assumptions } = await findFragile(baked, plain, margin, (other, who) =>
    checkOnThreads(other, {
      ...{ budget, threads, roam, without, accepted: level.accepted },
      onProgress: (progress) => onProgress?.({ ...progress, stage: `${who}: ${progress.stage}` }),
    }),
  )
  return {
    ...plain,
    report: {
      ...report,
      findings: worstFirst([...report.findings, ...markAccepted(level, findings)]),
      assumptions: [...report.assumptions, ...assumptions],
    },
  }
}

/** The search alone, which needs no project. */
export async function checkOnThreads(baked: BakedLevel, options: ThreadedOptions = {}): Promise<Checked> {
  const { threads = Math.min(MOST_THREADS, availableParallelism()) } = options
  const pool = new ThreadPool(baked, threads)
  try {
    if (options.hiresAtOnce) await pool.start()
    return await checkBaked(baked, { ...options, expandAll: (batches, here) => pool.expand(batches, here) })
  } finally {
    await pool.stop()
  }
}

async function missingFiles(folder: string, { level, scripts }: LevelDocument): Promise<Set<string>> {
  const missing = new Set<string>()
  for (const path of new Set(
    mentionsIn(level)
      .filter(isFileReference)
      .map(({ target }) => target),
  )) {
    if (!Object.hasOwn(scripts, path) && !(await isFile(pathBelow(folder, path)))) missing.add(path)
  }
  const played = soundsPlayedBy(scripts)
  const sounds = played.length > 0 ? (await listProjectFiles(folder)).sound : []
  for (const { path } of played) if (!sounds.includes(path)) missing.add(path)
  return missing
}
