import { markAccepted } from '../../core/check/accept.ts'
import { checkBaked, type Checked, type CheckOptions } from '../../core/check/check-baked.ts'
import { worstFirst } from '../../core/check/report.ts'
import { mentionsIn } from '../../core/check/rules/rule.ts'
import { runRules } from '../../core/check/rules/run-rules.ts'
import { soundsPlayedBy } from '../../core/check/rules/script-sounds.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { isFileReference } from '../../core/level/references.ts'
import type { Accepted } from '../../core/level/schema/level.ts'
import type { BakedLevel } from '../../core/play/baked.ts'
import { bakeProject, type BakedProject } from '../project/bake-project.ts'
import { isFile, listProjectFiles, pathBelow } from '../project/project-files.ts'
import { loadPlaytests } from './load-playtests.ts'
import { loadSolutions } from './load-solutions.ts'
import { defaultThreads, ThreadPool } from './thread-pool.ts'
import { unreadableFiles } from './unreadable-files.ts'
import { unlessKnown, type Warmth } from './warmth.ts'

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
  const { warmth, threads, hiresAtOnce, onProgress, onFinding, budget, roam, without, plainUpTo } = options
  const level = await inputsFor({ folder, file: options.file, document, project }, options)
  const { baked, accepted, earlier } = level
  for (const finding of earlier) onFinding?.(finding)
  const inputs = { ...level, budget, roam, without, plainUpTo }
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
  const result = await withMargins(
    { baked: [baked], accepted: [accepted] },
    checked,
    options,
    ([other], who) => checkOnThreads(other, { budget, threads, roam, without, accepted, onProgress: who }),
  )
  return { ...result, baked }
}

interface LevelToCheck {
  folder: string
  file: string | undefined
  document: LevelDocument
  project: BakedProject
  /** In a game, the documents of all its levels. */
  game?: LevelDocument[]
}

type Inputs = Required<Pick<CheckOptions, 'earlier' | 'solutions' | 'playtests'>> &
  Pick<CheckOptions, 'accepted'> & { baked: BakedLevel }

/** All that a level's search is given: what its files hold, and what the quick rules have found. */
export async function inputsFor(
  { folder, file, document, project, game }: LevelToCheck,
  { onProgress }: Pick<CheckOptions, 'onProgress'>,
): Promise<Inputs> {
  const missing = await missingFiles(folder, document)
  const { baked, assets } = project
  const { level } = document
  const { solutions, findings } = await loadSolutions(folder, level)
  const { playtests, findings: unread } = await loadPlaytests(folder, level, { file, onProgress })
  // The levels of a game share their playtests, so the first tells of those that cannot be read.
  const told = game && game[0] !== document ? [] : unread
  const earlier = [
    ...runRules(document, { missing, assets, game }),
    ...markAccepted(level, [...unreadableFiles(level, project, missing), ...findings, ...told]),
  ]
  return { baked, earlier, solutions, playtests, accepted: level.accepted }
}

/** Adds only warnings, so the verdict stays the plain player's. Both lists are by level. */
export async function withMargins(
  { baked, accepted }: { baked: BakedLevel[]; accepted: (Accepted[] | undefined)[] },
  plain: Checked,
  { margin, onProgress }: Pick<ProjectOptions, 'margin' | 'onProgress'>,
  check: (baked: BakedLevel[], onProgress: CheckOptions['onProgress']) => Promise<Checked>,
): Promise<Checked> {
  const { report } = plain
  if (margin === undefined || report.explored.area === 0) return plain
  const { findFragile } = await import('../../core/check/margins/fragile.ts')
  const { findings, assumptions } = await findFragile(baked, plain, margin, (others, who) =>
    check(others, (progress) => onProgress?.({ ...progress, stage: `${who}: ${progress.stage}` })),
  )
  const marked = accepted.flatMap((reasons, at) =>
    markAccepted(
      { accepted: reasons },
      findings.filter(({ level }) => level === report.levels?.[at].level),
    ),
  )
  return {
    ...plain,
    report: {
      ...report,
      findings: worstFirst([...report.findings, ...marked]),
      assumptions: [...report.assumptions, ...assumptions],
    },
  }
}

/** The search alone, which needs no project. */
export async function checkOnThreads(baked: BakedLevel, options: ThreadedOptions = {}): Promise<Checked> {
  const { threads = defaultThreads() } = options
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
