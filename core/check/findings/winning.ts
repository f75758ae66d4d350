import { findShortfalls } from '../races/shortfalls.ts'
import { warning, type Finding, type Race } from '../report.ts'
import { findDeadEnds } from './dead-ends.ts'
import { describeMargin } from './margins.ts'
import { whereOf, type Results } from './results.ts'
import { findBadSpawn } from './spawn.ts'
import { describeUnwinnable } from './unwinnable.ts'

/** Whether the level can be won, and from everywhere. The search must have been complete. */
export async function judgeWinning(
  results: Results,
): Promise<{ findings: Iterable<Finding | undefined>; races: Race[] }> {
  const { winning, walkthrough, spawn, game, ground, islands, races, search, doomed } = results
  const { position } = spawn
  const undecided = (message: string, at = position): { findings: Finding[]; races: Race[] } => ({
    findings: [warning({ kind: 'undecided', message, position: at })],
    races: [],
  })
  if (walkthrough) return { findings: findDeadEnds(results), races: walkthrough.margins.map(describeMargin) }

  const asking = results.waysWhere(({ story }) => story.askedForPlayer === true).at(0)
  if (winning === 'perhaps')
    return undecided(
      'The level has no goal. A script might win it, but the search found no way to. Record a solution, or add a goal.',
    )
  if (winning === 'no') {
    const message =
      'The level has no goal, and nothing in it wins. Add a goal, or a wire or script that wins.'
    return {
      findings: [warning({ kind: 'no-goal', message, position }), ...findDeadEnds(results)],
      races: [],
    }
  }
  const win = results.waysWhere((way) => way.wins).at(0)
  if (win) {
    const { plans } = results.replays
    const race = [...plans.barred, ...plans.waysTo(win.from), win].find(({ run }) => run?.takesSkill)
    const why = race
      ? 'It needs a race that may just be won. Leave more time, or record a solution'
      : 'It may need a fall out of the world, or finer moves than the checker has. Record a solution'
    return undecided(
      `The search found a way to win, but could not play it. ${why}.`,
      race && whereOf(results, race),
    )
  }
  if (asking)
    return undecided(
      'The search found no way to win, but a script asks where the player stands or looks, which it cannot guess. Walk the level, win it, and keep that walk as a solution.',
      whereOf(results, asking),
    )
  // A counter or a race that was not followed to its end has been told of.
  if (doomed.size < search.situations.length) return { findings: [], races: [] }
  const short = races
    ? await findShortfalls(races.parts, races.firstHeats, (place) => islands.has(ground.islandAt(place)))
    : []
  const margins = short.map(describeMargin)
  return { findings: [describeUnwinnable(results, margins), findBadSpawn(game, true)], races: margins }
}
