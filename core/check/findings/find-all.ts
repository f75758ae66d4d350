import type { Finding, Race, Report } from '../report.ts'
import { findBypasses } from './bypasses.ts'
import { findLongFalls } from './long-falls.ts'
import { Necessity } from './necessity.ts'
import type { Overview } from './overview.ts'
import { Reach } from './reach.ts'
import type { Results } from './results.ts'
import { findSkips } from './skips.ts'
import { findSnags } from './snags.ts'
import { findLimits } from './undecided.ts'
import { unlocksOf } from './unlocks.ts'
import { findUnreached } from './unreached.ts'
import { judgeWinning } from './winning.ts'

/** Tells all that a search has found apart from leaks and script errors, and gives each level's account of its puzzle. */
export async function findAll(
  overview: Overview,
  tell: (results: Results, finding: Finding) => void,
): Promise<Pick<Report, 'unlocks' | 'races'>[]> {
  const { levels, isSure, walkthrough } = overview
  const tellAll = (results: Results, findings: Iterable<Finding>): void => {
    for (const finding of findings) tell(results, finding)
  }
  for (const results of levels) tellAll(results, findLimits(results))
  const races = isSure ? await judgeWinning(overview, tell) : new Map<Results, Race[]>()
  const necessity = walkthrough && new Necessity(overview.graphs)
  return levels.map((results) => {
    const reach = new Reach(results)
    if (necessity) tellAll(results, findSkips(results, necessity))
    if (results.search.root.ways.length > 0) {
      if (isSure) tellAll(results, [...findUnreached(results, reach), ...findLongFalls(results)])
      tellAll(results, findBypasses(results))
      tellAll(results, findSnags(results))
    }
    return { unlocks: unlocksOf(results, reach, necessity), races: races.get(results) ?? [] }
  })
}
