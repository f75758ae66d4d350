import { isFinalWin } from '../puzzle/prospects.ts'
import { findShortfalls } from '../races/shortfalls.ts'
import { warning, type Finding, type Race } from '../report.ts'
import { findCloseRaces } from './close-races.ts'
import { findDeadEnds } from './dead-ends.ts'
import { describeMargin } from './margins.ts'
import type { Overview } from './overview.ts'
import { whereOf, type Found, type Results } from './results.ts'
import { findBadSpawn } from './spawn.ts'
import { describeUnwinnable } from './unwinnable.ts'

type Tell = (results: Results, finding: Finding) => void

/** Whether it can be won, and from everywhere. The search must have been complete. Gives the margins of the races. */
export async function judgeWinning(overview: Overview, tell: Tell): Promise<Map<Results, Race[]>> {
  const { levels, walkthrough, hasGoal, prospects } = overview
  const last = levels[levels.length - 1]
  if (walkthrough || (!hasGoal && last.winning === 'no')) {
    const message =
      'The level has no goal, and nothing in it wins. Add a goal, or a wire or script that wins.'
    if (!walkthrough) tell(last, warning({ kind: 'no-goal', message, position: last.spawn.position }))
    judgeDeadEnds(overview, tell)
    return new Map(levels.map((one) => [one, one.walkthrough?.margins.map(describeMargin) ?? []]))
  }

  const doubt = doubtAboutWinning(overview)
  if (doubt) tell(doubt.results, doubt.finding)
  // A counter or a race that was not followed to its end has been told of.
  if (doubt || prospects.hopeful.size > 0) return new Map()
  const furthest = levels.findLast(({ search }) => search.root.ways.length > 0) ?? last
  const { races, islands, ground, game } = furthest
  const short = races
    ? await findShortfalls(races.parts, races.firstHeats, (place) => islands.has(ground.islandAt(place)))
    : []
  const margins = short.map(describeMargin)
  tell(furthest, describeUnwinnable(furthest, margins))
  const badSpawn = furthest.level === 0 ? findBadSpawn(game, true) : undefined
  if (badSpawn) tell(furthest, badSpawn)
  return new Map([[furthest, margins]])
}

function judgeDeadEnds(overview: Overview, tell: Tell): void {
  let isShown = false
  for (const results of overview.levels) {
    for (const finding of findDeadEnds(results)) {
      isShown ||= finding.replay !== null
      tell(results, finding)
    }
  }
  if (!isShown) for (const { results, finding } of findCloseRaces(overview)) tell(results, finding)
}

/** Why the search, which has no walkthrough, cannot say that there is none. */
function doubtAboutWinning({ levels, tour: { paths } }: Overview): Found | undefined {
  const last = levels[levels.length - 1]
  const undecided = (results: Results, message: string, position = results.spawn.position): Found => ({
    results,
    finding: warning({ kind: 'undecided', message, position }),
  })
  const unsure = levels.find(({ winning, search }) => winning === 'perhaps' && search.root.ways.length > 0)
  if (unsure)
    return undecided(
      unsure,
      'The level has no goal. A script might win it, but the search found no way to. Record a solution, or add a goal.',
    )

  const win = last.waysWhere(isFinalWin).at(0)
  if (win) {
    const race = [...paths.barred, ...paths.waysTo(win.from), win].find(({ run }) => run?.takesSkill)
    const stuck = race ?? paths.barred.at(0)
    const holder = levels.find(
      ({ search }) => stuck && (search.root === stuck.from || search.situations.includes(stuck.from)),
    )
    const why = race
      ? 'It needs a race that may just be won. Leave more time, or record a solution'
      : 'It may need a fall out of the world, or finer moves than the checker has. Record a solution'
    return undecided(
      holder ?? last,
      `The search found a way to win, but could not play it. ${why}.`,
      stuck && whereOf(holder ?? last, stuck),
    )
  }
  for (const results of levels) {
    const asking = results.waysWhere(({ story }) => story.askedForPlayer === true).at(0)
    if (asking)
      return undecided(
        results,
        'The search found no way to win, but a script asks where the player stands or looks, which it cannot guess. Walk the level, win it, and keep that walk as a solution.',
        whereOf(results, asking),
      )
  }
  return undefined
}
