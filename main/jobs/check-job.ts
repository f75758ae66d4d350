import type { Checked } from '../../core/check/check-baked.ts'
import { warning, worstFirst, type Finding } from '../../core/check/report.ts'
import { verdictOf } from '../../core/check/verdict.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import type { GameToCheck } from '../check/check-game.ts'
import type { BakedProject } from '../project/bake-project.ts'
import type { JobContext } from './job.ts'

// What the editor's check and the command's share. The parent loads this too, so heavy code is imported late.

export interface CheckSettings {
  budget?: number
  threads?: number
  margin?: number
  /** Names the level or game, to keep what is learnt for the next check of it. Without it, the check is cold. */
  warmAs?: string
}

export type CheckNews =
  /** The level has been read, and these full paths are what a later check would read. Only a warm one lists them. */
  | { type: 'read'; files: string[] }
  /** It has been baked, so a limit that ends it from here on is no fault of the input. */
  | { type: 'searching' }
  | { type: 'finding'; finding: Finding }

interface CheckTask extends CheckSettings {
  folder: string
  file?: string
  document: LevelDocument
  /** Makes a mesh that is missing or broken an error of input, and not a finding. */
  needsEveryMesh?: boolean
}

type GameCheckTask = GameToCheck & CheckSettings & Pick<CheckTask, 'needsEveryMesh'>

export async function runCheck(task: CheckTask, context: JobContext<CheckNews>): Promise<Checked> {
  const { folder, document, needsEveryMesh, warmAs, ...settings } = task
  const [{ bakeProject }, { checkProject }, { warmthsFor }] = await Promise.all([
    import('../project/bake-project.ts'),
    import('../check/check-project.ts'),
    import('../check/warmth.ts'),
  ])
  const onProgress = cancellingProgress(context)
  const warmth = warmAs === undefined ? undefined : warmthsFor(warmAs, [''])[0]
  const project = await bakeProject(folder, document, onProgress, warmth?.baking)
  if (needsEveryMesh) for (const fault of project.faults.values()) throw fault
  context.partial({ type: 'searching' })
  const { report, extras } = await checkProject(folder, document, {
    ...settings,
    project,
    warmth,
    onProgress,
    onFinding: (finding) => context.partial({ type: 'finding', finding }),
  })
  return { report, extras }
}

export async function runGameCheck(task: GameCheckTask, context: JobContext<CheckNews>): Promise<Checked> {
  const { game, levels, needsEveryMesh, warmAs, ...settings } = task
  const [{ bakeProject }, { checkGame }, { warmthsFor }] = await Promise.all([
    import('../project/bake-project.ts'),
    import('../check/check-game.ts'),
    import('../check/warmth.ts'),
  ])
  const onProgress = cancellingProgress(context)
  const warmths = warmAs === undefined ? undefined : warmthsFor(warmAs, game.levels)
  const projects: BakedProject[] = []
  for (const [at, { folder, document }] of levels.entries()) {
    projects.push(await bakeProject(folder, document, onProgress, warmths?.[at].baking))
    if (needsEveryMesh) for (const fault of projects[at].faults.values()) throw fault
  }
  context.partial({ type: 'searching' })
  const onFinding = (finding: Finding): void => context.partial({ type: 'finding', finding })
  const { report, extras, levelExtras } = await checkGame(
    { game, levels },
    { ...settings, projects, warmths, onProgress, onFinding },
  )
  return { report, extras, levelExtras }
}

function cancellingProgress(context: JobContext<CheckNews>): typeof context.progress {
  return (progress) => {
    context.signal.throwIfAborted()
    context.progress(progress)
  }
}

/** The report of a check that was ended from outside: undecided, unless it had already found an error. */
export function checkedSoFar(message: string, news: CheckNews[]): Checked | undefined {
  if (!news.some(({ type }) => type === 'searching')) return undefined
  const found = news.flatMap((one) => (one.type === 'finding' ? one.finding : []))
  const report = {
    findings: worstFirst([...found, warning({ kind: 'undecided', message })]),
    walkthrough: null,
    steps: [],
    unlocks: { nodes: [], edges: [] },
    explored: { area: 0, resolution: 0, steps: 0, states: 0, complete: false },
    assumptions: ['Only what had been found before the check was stopped is listed.'],
    races: [],
  }
  return {
    report: { verdict: verdictOf(report), ...report },
    extras: {
      coverage: {
        cell: 0,
        positions: new Float32Array(),
        origin: [0, 0, 0],
        kinds: new Uint8Array(),
        needs: new Uint8Array(),
      },
      safeSuggestions: [],
    },
  }
}
