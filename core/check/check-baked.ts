import type { Accepted } from '../level/schema/level.ts'
import type { BakedLevel } from '../play/baked.ts'
import { cratesOf } from '../play/crates/crate.ts'
import { madeOn } from '../play/replay.ts'
import { loadScripts } from '../play/scripts/load-scripts.ts'
import { Simulation } from '../play/simulation.ts'
import { Stage } from '../play/stage.ts'
import { markAccepted } from './accept.ts'
import { investigateCrates } from './crates/investigate-crates.ts'
import { namingCrates } from './crates/spots.ts'
import { assumptionsOf } from './findings/assumptions.ts'
import { findBypasses } from './findings/bypasses.ts'
import { coverageOf, NO_COVERAGE } from './findings/coverage.ts'
import { findLeaks } from './findings/leaks.ts'
import { findLongFalls } from './findings/long-falls.ts'
import { Reach } from './findings/reach.ts'
import { findBadSafePoints } from './findings/safe-points.ts'
import { suggestSafePoints } from './findings/safe-suggestions.ts'
import { faultKey, findScriptErrors, scriptError } from './findings/script-errors.ts'
import { findSnags } from './findings/snags.ts'
import { playSolutions } from './findings/solutions.ts'
import { findBadSpawn } from './findings/spawn.ts'
import { findLimits } from './findings/undecided.ts'
import { unlocksOf } from './findings/unlocks.ts'
import { findUnreached } from './findings/unreached.ts'
import { judgeWinning } from './findings/winning.ts'
import type { ExpandAll } from './ground/explorer.ts'
import { gaugeOf } from './ground/gauge.ts'
import { Investigation, type InvestigationOptions } from './investigate.ts'
import type { SearchOptions } from './options.ts'
import { worstFirst, type Extras, type Finding, type Report, type Verdict } from './report.ts'
import { verdictOf } from './verdict.ts'

const DEFAULT_BUDGET = 40_000_000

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
}

/** Plays a level every way that it can, and reports what goes wrong. */
export async function checkBaked(baked: BakedLevel, options: CheckOptions = {}): Promise<Checked> {
  const { budget = DEFAULT_BUDGET, accepted = [], earlier = [], onProgress, onFinding } = options
  const { logic } = baked
  const findings = [...earlier]
  const hasCrates = cratesOf(logic).length > 0
  const named = <T>(value: T): T => (hasCrates ? namingCrates(value) : value)
  const stamped = (finding: Finding): Finding => ({
    ...named(finding),
    replay: finding.replay && madeOn(logic, finding.replay),
  })
  const announce = (finding: Finding): void => onFinding?.(markAccepted({ accepted }, [stamped(finding)])[0])
  const tell = (found: Iterable<Finding | undefined>): void => {
    for (const finding of found) {
      if (!finding) continue
      findings.push(finding)
      announce(finding)
      onProgress?.({ stage: 'Making replays' })
    }
  }
  const conclude = (more: Partial<Report>, extras: Extras): Checked => {
    const marked = worstFirst(markAccepted({ accepted }, findings.map(stamped)))
    const explored = { area: 0, resolution: resolutionOf(baked), steps: 0, states: 0, complete: false }
    const report = {
      verdict: 'pass' as Verdict,
      findings: marked,
      walkthrough: null,
      steps: [],
      unlocks: { nodes: [], edges: [] },
      explored,
      assumptions: [],
      races: [],
      ...named(more),
    }
    return { report: { ...report, verdict: verdictOf(report) }, extras }
  }

  const stage = new Stage(baked)
  const scripts = await loadScripts(logic)
  const game = new Simulation(stage, scripts)
  const faults = scripts?.faults ?? []
  const badSpawn = findBadSpawn(game)
  if (logic.spawn || !earlier.some(({ kind }) => kind === 'bad-spawn')) tell([badSpawn])
  tell([...faults.map((fault) => scriptError(fault)), ...findBadSafePoints(logic)])
  const mayStart = !badSpawn || markAccepted({ accepted }, [badSpawn])[0].accepted !== undefined
  if (!logic.spawn || !mayStart) return conclude({}, { coverage: NO_COVERAGE, safeSuggestions: [] })

  const solutions = playSolutions(game, options.solutions ?? [])
  tell(solutions.findings)
  // A long search stops now and then to tell of leaks. The last look at each may place it a little otherwise.
  const early = new Set<number>()
  const investigation: InvestigationOptions = {
    ...options,
    budget,
    rests: solutions.rests,
    onSteps: (steps) => onProgress?.({ stage: 'Exploring', fraction: Math.min(1, steps / budget) }),
    onPause(sofar) {
      for (const { finding } of findLeaks(sofar, early, 'new')) if (finding.replay) announce(finding)
    },
  }
  const results = await (hasCrates
    ? investigateCrates(baked, scripts, investigation)
    : new Investigation(game, scripts, investigation).run())
  const { limit, search } = results
  const steps = results.budget.spent

  onProgress?.({ stage: 'Making replays' })
  if (limit) results.findWalkthrough()
  tell(findScriptErrors(results, new Set(faults.map(faultKey))))
  for (const { finding, isNew } of findLeaks(results, early, 'all')) {
    if (isNew) tell([finding])
    else findings.push(finding)
  }
  tell(findLimits(results))
  const reach = new Reach(results)
  const { coverage, area } = coverageOf(results)
  const isSure = !limit && !results.doubts?.length
  const winning = !isSure ? undefined : await judgeWinning(results)
  if (winning) tell(winning.findings)
  if (isSure) tell([...findUnreached(results, reach), ...findLongFalls(results)])
  tell(findBypasses(results))
  tell(findSnags(results))

  const states = new Set(search.situations.map(({ state }) => state)).size
  return conclude(
    {
      walkthrough: results.walkthrough?.replay ?? null,
      steps: results.walkthrough?.steps ?? [],
      unlocks: unlocksOf(results, reach),
      explored: { area, resolution: resolutionOf(baked), steps, states, complete: !limit },
      assumptions: assumptionsOf(results, options),
      races: winning?.races ?? [],
    },
    { coverage, safeSuggestions: suggestSafePoints(results) },
  )
}

function resolutionOf({ logic }: BakedLevel): number {
  return Math.round(gaugeOf(logic.player).spacing * 1000) / 1000
}
