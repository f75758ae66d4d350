import type { Accepted } from '../level/schema/level.ts'
import type { BakedLevel, Stance } from '../play/baked.ts'
import { loadScripts } from '../play/scripts/load-scripts.ts'
import { Simulation } from '../play/simulation.ts'
import { Stage } from '../play/stage.ts'
import { markAccepted } from './accept.ts'
import { Witness, type Claim, type Evidence } from './evidence/witness.ts'
import { Explorer, type Crew } from './explore/explorer.ts'
import { gaugeOf } from './explore/gauge.ts'
import { findBypasses } from './findings/bypasses.ts'
import { coverageOf, NO_COVERAGE } from './findings/coverage.ts'
import { findDeadEnds } from './findings/dead-ends.ts'
import type { Inquiry } from './findings/inquiry.ts'
import { findLeaks } from './findings/leaks.ts'
import { faultKey, findLongFalls, findScriptErrors, findSnags, scriptError } from './findings/mishaps.ts'
import { suggestSafePoints } from './findings/safe-suggestions.ts'
import { findBadSafePoints, findBadSpawn, shellRoundSpawn } from './findings/spawn.ts'
import { unlocksOf } from './findings/unlocks.ts'
import { findUnreached } from './findings/unreached.ts'
import { describeUnwinnable } from './findings/unwinnable.ts'
import {
  error,
  failsLevel,
  warning,
  worstFirst,
  type Extras,
  type Finding,
  type Report,
  type Verdict,
} from './report.ts'
import { Consequences } from './search/consequences.ts'
import { Model } from './search/model.ts'
import { doomedIn, isWin } from './search/prospects.ts'
import { canBeWon, zoneKindsOf } from './search/rulebook.ts'
import type { Searching } from './search/search.ts'
import { Sites } from './search/sites.ts'
import { solve, type Solution } from './search/solve.ts'
import { WatchedPuzzle } from './search/watched-puzzle.ts'

export const DEFAULT_BUDGET = 40_000_000
const MOST_EXACT = 1500
/** Ways to win that are tried for a walkthrough. */
const MOST_WINS = 6

export interface CheckOptions {
  /** The most ticks to simulate while exploring. */
  budget?: number
  accepted?: Accepted[]
  /** Those of the quick rules, to be reported with the rest. */
  earlier?: Finding[]
  /** Spreads the work over threads. Without it, all is done on this one. */
  hire?: (zoneKinds: Uint8Array) => Crew
  /** Up to this many situations, a puzzle is searched in every order. */
  mostExact?: number
  /** It may throw, to cancel. */
  onProgress?: (progress: { stage: string; fraction?: number }) => void
  /** Called for each finding of the search, as it is confirmed. */
  onFinding?: (finding: Finding) => void
}

export interface Checked {
  report: Report
  extras: Extras
}

const alone: Crew = (batches, here) => Promise.resolve(batches.map((batch) => here.expand(batch)))

/** Plays a level every way that it can, and reports what goes wrong. */
export async function checkBaked(baked: BakedLevel, options: CheckOptions = {}): Promise<Checked> {
  const { budget = DEFAULT_BUDGET, accepted = [], earlier = [], onProgress, onFinding } = options
  const { logic } = baked
  const findings = [...earlier]
  const tell = (found: Iterable<Finding | undefined>): void => {
    for (const finding of found) {
      if (!finding) continue
      findings.push(finding)
      onFinding?.(markAccepted({ accepted }, [finding])[0])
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
      ...more,
    }
    const isSettled = report.explored.complete && !marked.some(({ kind }) => kind === 'undecided')
    return {
      report: { ...report, verdict: marked.some(failsLevel) ? 'fail' : isSettled ? 'pass' : 'undecided' },
      extras,
    }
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

  const puzzle = new WatchedPuzzle(stage, scripts)
  const zoneKinds = zoneKindsOf(logic, puzzle.wiring)
  const onWave = (): void =>
    onProgress?.({ stage: 'Exploring', fraction: Math.min(1, explorer.steps / budget) })
  const explorer: Explorer = new Explorer(stage, zoneKinds, {
    budget,
    crew: options.hire?.(zoneKinds) ?? alone,
    onWave,
  })
  const consequences = new Consequences(new Model(puzzle, explorer.layouts), explorer, zoneKinds)
  const context = { explorer, consequences, sites: new Sites(explorer), spawn: logic.spawn }
  const { inquiry, limit } = await inquire(context, game, zoneKinds, options.mostExact ?? MOST_EXACT, onWave)

  onProgress?.({ stage: 'Making replays' })
  tell(findScriptErrors(inquiry, new Set(faults.map(faultKey))))
  tell(findLeaks(inquiry))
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
      explored: { area, resolution: resolutionOf(baked), steps: explorer.steps, states, complete: !limit },
    },
    { coverage, safeSuggestions: suggestSafePoints(inquiry) },
  )
}

function resolutionOf({ logic }: BakedLevel): number {
  return Math.round(gaugeOf(logic.player).spacing * 1000) / 1000
}

/** Searches, and plays the walkthrough. If that shows that a timer cannot be beaten, it searches again knowing so. */
async function inquire(
  context: Searching,
  game: Simulation,
  zoneKinds: Uint8Array,
  mostExact: number,
  onPass: () => void,
): Promise<{ inquiry: Inquiry; limit: Solution['limit'] }> {
  const { logic } = game
  const { model } = context.consequences
  const hasGoal = canBeWon(logic)
  for (;;) {
    const { search, limit } = await solve(context, { hasGoal, mostExact, onPass })
    const witness = new Witness(context, search, game, zoneKinds)
    const ways = witness.plans.shortestFirst(search.situations.flatMap((situation) => situation.ways))
    const claim = {
      follows: ({ state }) => state.puzzle.won,
      shown: ({ outcome }) => outcome === 'won',
    } satisfies Claim
    let walkthrough: Evidence | undefined
    for (const way of isWin({ sequel: search.start }) ? [undefined] : ways.filter(isWin).slice(0, MOST_WINS))
      walkthrough ??= witness.show(way, claim)

    const unbeaten = [...witness.unbeaten].filter((fires) => !model.unbeatable.has(fires))
    for (const fires of walkthrough || limit ? [] : unbeaten) model.unbeatable.add(fires)
    if (!walkthrough && !limit && unbeaten.length > 0) continue
    const doomed = doomedIn(search, hasGoal)
    return {
      inquiry: {
        ...context,
        logic,
        graph: context.explorer.graph,
        search,
        witness,
        ways,
        hasGoal,
        doomed,
        walkthrough,
      },
      limit,
    }
  }
}

function* judgeWinning(inquiry: Inquiry, game: Simulation): Generator<Finding> {
  const { hasGoal, walkthrough, ways, spawn } = inquiry
  const { position } = spawn
  if (hasGoal && !walkthrough && !ways.some(isWin)) {
    const shell = shellRoundSpawn(game)
    yield describeUnwinnable(inquiry)
    if (shell !== undefined)
      yield error({
        kind: 'bad-spawn',
        message: `The player starts inside "${shell}".`,
        position,
        objects: [shell],
      })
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
