import type { BakedLevel } from '../../play/baked.ts'
import { madeOn, runGameReplay, type Replay } from '../../play/replay.ts'
import { simulationOf } from '../../play/version.ts'
import { DEFAULT_BUDGET, type Checked, type CheckOptions } from '../check-baked.ts'
import { namingCrates } from '../crates/spots.ts'
import { assumptionsOf } from '../findings/assumptions.ts'
import { findAll } from '../findings/find-all.ts'
import type { Overview } from '../findings/overview.ts'
import { replayFromStart, type Results } from '../findings/results.ts'
import { playSolutions } from '../findings/solutions.ts'
import { settle, type Inquiry } from '../inquiry.ts'
import type { InvestigationOptions } from '../investigate.ts'
import { LevelCheck } from '../level-check.ts'
import { warning, worstFirst, type Explored, type Finding, type LevelReport } from '../report.ts'
import { verdictOf } from '../verdict.ts'
import { arrivalsAt, linksFrom } from './links.ts'
import { Liveness } from './sharing.ts'
import { surveyGame } from './survey.ts'

type OfLevel = 'accepted' | 'earlier' | 'solutions' | 'playtests' | 'memory' | 'expandAll'

/** A level of a game, baked with the game's declarations. */
export interface GameLevel extends Pick<CheckOptions, OfLevel> {
  path: string
  baked: BakedLevel
  /** Where its search is kept for the next check. It must be emptied when the level or the options change. */
  kept?: { search?: { inquiry: Inquiry; options: InvestigationOptions } }
}

/** `budget` is for each level. */
export type GameOptions = Omit<CheckOptions, OfLevel>

/** Plays a game of many levels every way that it can, and reports what goes wrong. */
export async function checkBakedGame(levels: GameLevel[], options: GameOptions = {}): Promise<Checked> {
  const { onProgress, onFinding } = options
  const paths = levels.map(({ path }) => path)
  const [newest] = levels.map(({ baked }) => baked.logic).sort((a, b) => simulationOf(b) - simulationOf(a))
  const checks: LevelCheck[] = []
  for (const [at, { path, baked, accepted, earlier }] of levels.entries()) {
    const finish = ({ replay, ...finding }: Finding): Finding => ({
      ...namingCrates(finding),
      // A spawn is tried by itself, and only the first is where the game starts.
      replay: replay && (at === 0 || finding.kind !== 'bad-spawn') ? madeOn(newest, replay) : null,
      level: path,
    })
    checks.push(await LevelCheck.of(baked, { accepted, earlier, onFinding, finish }))
  }
  const overview = checks.every(({ mayStart }) => mayStart)
    ? await search(levels, checks, options)
    : undefined
  const tell = ({ level }: Results, finding: Finding): void => {
    checks[level].tell(finding)
    onProgress?.({ stage: 'Making replays' })
  }
  onProgress?.({ stage: 'Making replays' })
  for (const results of overview?.levels ?? []) {
    checks[results.level].tellErrorsAndLeaks(results)
    for (const finding of findStrayLevel(results, levels[results.level])) tell(results, finding)
  }
  const accounts = overview && (await findAll(overview, tell))
  const walkthrough = overview && (await provenWalkthrough(overview, levels, tell))

  const measures = checks.map((check, at) => check.measure(overview?.levels[at]))
  const findings = checks.map((check) => check.findings)
  const explored = together(measures.map((measure) => measure.explored))
  const grounds = {
    findings: worstFirst(findings.flat()),
    walkthrough: walkthrough ? madeOn(newest, walkthrough) : null,
  }
  const verdict = verdictOf({ ...grounds, explored })
  // Dead ends are looked for only in a game that can be won.
  const isSearched = overview?.isSure && (verdict === 'pass' || overview.walkthrough || !overview.hasGoal)
  const reports = levels.map(({ path, baked }, at): LevelReport => {
    const results = overview?.levels[at]
    const own = verdictOf({ ...grounds, findings: findings[at], explored: measures[at].explored })
    // A level says nothing of itself if the search did not get to it, or could not tell what lies beyond it.
    const isJudged = results?.path !== undefined && isSearched
    return {
      level: path,
      name: baked.logic.name,
      verdict: own === 'pass' && !isJudged ? 'undecided' : own,
      unlocks: accounts?.[at].unlocks ?? { nodes: [], edges: [] },
      explored: measures[at].explored,
      arrivals: results ? arrivalsAt(results) : [],
    }
  })
  const rest = namingCrates({
    steps: overview?.walkthrough?.steps ?? [],
    unlocks: reports[0].unlocks,
    explored,
    assumptions: overview ? assumptionsIn(overview, options) : [],
    races: accounts?.flatMap(({ races }, at) => races.map((race) => ({ ...race, level: paths[at] }))) ?? [],
    levels: reports,
    links: overview?.levels.flatMap((results) => linksFrom(results, paths)) ?? [],
  })
  return {
    report: { verdict, ...grounds, ...rest },
    extras: measures[0].extras,
    levelExtras: measures.map(({ extras }) => extras),
  }
}

async function search(levels: GameLevel[], checks: LevelCheck[], options: GameOptions): Promise<Overview> {
  const { budget = DEFAULT_BUDGET, onProgress } = options
  const paths = levels.map(({ path }) => path)
  const searches = levels.map(({ path, kept, solutions, playtests, memory, expandAll }, at) => {
    const onSteps = (steps: number): void =>
      onProgress?.({
        stage: `Exploring ${path}`,
        fraction: (at + Math.min(1, steps / budget)) / levels.length,
      })
    const own = { ...options, solutions, playtests, memory, expandAll, budget, onSteps }
    const last = kept?.search
    // A search that is cancelled half way is of no use to the next check.
    delete kept?.search
    last?.inquiry.renew()
    return last
      ? { ...last, options: Object.assign(last.options, own) }
      : { inquiry: checks[at].investigate(own), options: own }
  })
  const inquiries = searches.map(({ inquiry }) => inquiry)
  const liveness = new Liveness(
    paths,
    levels.map(({ baked }) => baked.logic),
  )
  const overview = await settle(inquiries, () => surveyGame(paths, inquiries, liveness))
  levels.forEach(({ kept }, at) => kept && !overview.levels[at].limit && (kept.search = searches[at]))
  return overview
}

/** That nobody gets to the level, or that its solutions do not win it as the player comes in. */
function findStrayLevel(results: Results, { solutions = [] }: GameLevel): Finding[] {
  const { path, overview, logic, spawn, game, home } = results
  if (path === undefined && overview.isSure && overview.walkthrough) {
    const message = `Nobody can get to the level "${logic.name}", so it was not searched. Make a goal lead to it.`
    return [warning({ kind: 'unreachable', message, position: spawn.position })]
  }
  const stale = home ? game.from(home, () => playSolutions(game, solutions).findings) : []
  return stale.map(({ replay, ...finding }) => ({
    ...finding,
    replay: replay && replayFromStart(results, replay),
  }))
}

/** It was put together level by level, so it is played once more in the real game, from end to end. */
async function provenWalkthrough(
  { walkthrough, levels: [first] }: Overview,
  levels: GameLevel[],
  tell: (results: Results, finding: Finding) => void,
): Promise<Replay | undefined> {
  if (!walkthrough) return undefined
  const [paths, baked] = [levels.map(({ path }) => path), levels.map((level) => level.baked)]
  if ((await runGameReplay(paths, baked, walkthrough.replay)).outcome === 'won') return walkthrough.replay
  const message =
    'Each level of the walkthrough was won by itself, but not the game from end to end. Try it by hand.'
  tell(first, warning({ kind: 'undecided', message, position: first.spawn.position }))
  return undefined
}

function together(all: Explored[]): Explored {
  const sumOf = (field: 'area' | 'steps' | 'states'): number => all.reduce((sum, one) => sum + one[field], 0)
  return {
    area: Math.round(sumOf('area') * 10) / 10,
    resolution: Math.max(...all.map(({ resolution }) => resolution)),
    steps: sumOf('steps'),
    states: sumOf('states'),
    complete: all.every(({ complete }) => complete),
  }
}

/** One that does not hold for every level names those that it holds for. */
function assumptionsIn({ levels }: Overview, options: GameOptions): string[] {
  const reached = levels.filter(({ path }) => path !== undefined)
  const all = reached.map((results) => assumptionsOf(results, options))
  return [...new Set(all.flat())].map((text) => {
    const holders = reached.filter((_, at) => all[at].includes(text))
    return holders.length === reached.length ? text : `${holders.map(({ path }) => path).join(', ')}: ${text}`
  })
}
