import type { Accepted } from '../level/schema/level.ts'
import type { BakedLevel, Stance } from '../play/baked.ts'
import { loadScripts } from '../play/scripts/load-scripts.ts'
import { Simulation } from '../play/simulation.ts'
import { Stage } from '../play/stage.ts'
import { markAccepted } from './accept.ts'
import { gaugeOf } from './explore/gauge.ts'
import { findBypasses } from './findings/bypasses.ts'
import { coverageOf, NO_COVERAGE } from './findings/coverage.ts'
import { findDeadEnds } from './findings/dead-ends.ts'
import type { Inquiry } from './findings/inquiry.ts'
import { findLeaks } from './findings/leaks.ts'
import { findLongFalls } from './findings/long-falls.ts'
import { findBadSafePoints } from './findings/safe-points.ts'
import { suggestSafePoints } from './findings/safe-suggestions.ts'
import { faultKey, findScriptErrors, scriptError } from './findings/script-errors.ts'
import { findSnags } from './findings/snags.ts'
import { findBadSpawn } from './findings/spawn.ts'
import { unlocksOf } from './findings/unlocks.ts'
import { findUnreached } from './findings/unreached.ts'
import { describeUnwinnable } from './findings/unwinnable.ts'
import { inquire, type InquiryOptions } from './inquire.ts'
import type { SearchOptions } from './options.ts'
import { warning, worstFirst, type Extras, type Finding, type Report, type Verdict } from './report.ts'
import { isWin } from './search/prospects.ts'
import type { Solution } from './search/solve.ts'
import { verdictOf } from './verdict.ts'

const DEFAULT_BUDGET = 40_000_000

export interface CheckOptions extends SearchOptions, Pick<InquiryOptions, 'hire' | 'mostExact'> {
  /** The most ticks to simulate while exploring. */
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
  const announce = (finding: Finding): void => onFinding?.(markAccepted({ accepted }, [finding])[0])
  const tell = (found: Iterable<Finding | undefined>): void => {
    for (const finding of found) {
      if (!finding) continue
      findings.push(finding)
      announce(finding)
      onProgress?.({ stage: 'Making replays' })
    }
  }
  const conclude = (more: Partial<Report>, extras: Extras): Checked => {
    const marked = worstFirst(markAccepted({ accepted }, findings))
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
      ...more,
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

  // A long search stops now and then to tell of leaks. The last look at each may place it a little otherwise.
  const early = new Set<number>()
  const { inquiry, limit } = await inquire(game, scripts, logic.spawn, {
    ...options,
    budget,
    onSteps: (steps) => onProgress?.({ stage: 'Exploring', fraction: Math.min(1, steps / budget) }),
    onPause(sofar) {
      for (const { finding } of findLeaks(sofar, early, 'new')) if (finding.replay) announce(finding)
    },
  })

  onProgress?.({ stage: 'Making replays' })
  tell(findScriptErrors(inquiry, new Set(faults.map(faultKey))))
  for (const { finding, isNew } of findLeaks(inquiry, early, 'all')) {
    if (isNew) tell([finding])
    else findings.push(finding)
  }
  tell(limit ? [stoppedBy(limit, budget, logic.spawn)] : judgeWinning(inquiry, game))
  if (!limit) tell([...findUnreached(inquiry), ...findLongFalls(inquiry)])
  tell(findBypasses(inquiry))
  tell(findSnags(inquiry))

  const { coverage, area } = coverageOf(inquiry)
  const states = new Set(inquiry.search.situations.map(({ state }) => state)).size
  return conclude(
    {
      walkthrough: inquiry.walkthrough?.replay ?? null,
      steps: inquiry.walkthrough?.steps ?? [],
      unlocks: unlocksOf(inquiry),
      explored: {
        area,
        resolution: resolutionOf(baked),
        steps: inquiry.explorer.steps,
        states,
        complete: !limit,
      },
    },
    { coverage, safeSuggestions: suggestSafePoints(inquiry) },
  )
}

function resolutionOf({ logic }: BakedLevel): number {
  return Math.round(gaugeOf(logic.player).spacing * 1000) / 1000
}

function* judgeWinning(inquiry: Inquiry, game: Simulation): Generator<Finding | undefined> {
  const { hasGoal, walkthrough, ways, spawn } = inquiry
  const { position } = spawn
  if (hasGoal && !walkthrough && !ways.some(isWin)) {
    yield describeUnwinnable(inquiry)
    yield findBadSpawn(game, true)
    return
  }
  if (hasGoal && !walkthrough) {
    const message =
      'The search found a way to win, but could not play it. It may need closer timing than the checker has, or a fall out of the world.'
    yield warning({ kind: 'undecided', message, position })
  }
  yield* findDeadEnds(inquiry)
}

function stoppedBy(limit: NonNullable<Solution['limit']>, budget: number, { position }: Stance): Finding {
  const messages = {
    budget: `The search used up its budget of ${budget} steps before it had been everywhere. Raise the budget, or fence the level in.`,
    area: 'The search stopped before it had been everywhere: there is more ground than it can hold. Fence the level in.',
    states:
      'The puzzle has more states than the search can hold. Look for variables or switches that can be set in very many ways.',
  }
  return warning({ kind: 'undecided', message: messages[limit], position })
}
