import type { Accepted } from '../level/schema/level.ts'
import type { BakedLevel } from '../play/baked.ts'
import { madeOn } from '../play/replay.ts'
import { namingCrates } from './crates/spots.ts'
import { assumptionsOf } from './findings/assumptions.ts'
import { findAll } from './findings/find-all.ts'
import { Overview } from './findings/overview.ts'
import { playSolutions } from './findings/solutions.ts'
import type { ExpandAll } from './ground/explorer.ts'
import { settle } from './inquiry.ts'
import { LevelCheck } from './level-check.ts'
import type { SearchOptions } from './options.ts'
import { worstFirst, type Extras, type Finding, type Report } from './report.ts'
import { verdictOf } from './verdict.ts'

export const DEFAULT_BUDGET = 40_000_000

export interface CheckOptions extends SearchOptions {
  /** Spreads the exploring over threads. Without it, all is done on this one. */
  expandAll?: ExpandAll
  /** The most work to do in searching, in simulated ticks. */
  budget?: number
  accepted?: Accepted[]
  /** Those of the quick rules, to be reported with the rest. */
  earlier?: Finding[]
  /** It may throw, to cancel. */
  onProgress?: (progress: { stage: string; fraction?: number }) => void
  /** Called for each finding of the search, as it is confirmed. */
  onFinding?: (finding: Finding) => void
}

export interface Checked {
  report: Report
  extras: Extras
  /** In a game, by level. `extras` are then those of the first. */
  levelExtras?: Extras[]
}

/** Plays a level every way that it can, and reports what goes wrong. */
export async function checkBaked(baked: BakedLevel, options: CheckOptions = {}): Promise<Checked> {
  const { budget = DEFAULT_BUDGET, onProgress } = options
  const check = await LevelCheck.of(baked, {
    ...options,
    finish: (finding) => ({
      ...namingCrates({ ...finding, replay: null }),
      replay: finding.replay && madeOn(baked.logic, finding.replay),
    }),
  })
  const overview = check.mayStart ? await search(check, { ...options, budget }) : undefined
  const results = overview?.levels[0]
  onProgress?.({ stage: 'Making replays' })
  if (results) check.tellErrorsAndLeaks(results)
  const accounts =
    overview &&
    (await findAll(overview, (_, finding) => {
      check.tell(finding)
      onProgress?.({ stage: 'Making replays' })
    }))
  const { unlocks = { nodes: [], edges: [] }, races = [] } = accounts?.[0] ?? {}
  const { explored, extras } = check.measure(results)
  const grounds = {
    findings: worstFirst(check.findings),
    walkthrough: overview?.walkthrough?.replay ?? null,
    ...namingCrates({
      steps: overview?.walkthrough?.steps ?? [],
      unlocks,
      explored,
      assumptions: results ? assumptionsOf(results, options) : [],
      races,
    }),
  }
  return { report: { verdict: verdictOf(grounds), ...grounds }, extras }
}

function search(check: LevelCheck, options: CheckOptions & { budget: number }): Promise<Overview> {
  const { budget, solutions = [], onProgress } = options
  for (const finding of playSolutions(check.game, solutions).findings) check.tell(finding)
  const inquiry = check.investigate({
    ...options,
    onSteps: (steps) => onProgress?.({ stage: 'Exploring', fraction: Math.min(1, steps / budget) }),
    onPause: (sofar) => check.tellEarlyLeaks(new Overview([sofar]).levels[0]),
  })
  return settle([inquiry], async () => new Overview([await inquiry.search([undefined])]))
}
