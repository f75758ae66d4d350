import { groupBy } from '../append.ts'
import { Prospects, situationsBefore } from '../puzzle/prospects.ts'
import type { Way } from '../puzzle/situations.ts'
import { warning } from '../report.ts'
import type { Overview } from './overview.ts'
import { whereOf, type Found } from './results.ts'

const MOST_TOLD = 3

/** The search takes a race to be won if it might be. Each that is the only way on from somewhere has to be played. */
export function* findCloseRaces({ levels, graphs, hasGoal, prospects }: Overview): Generator<Found> {
  const played = new Map<Way['run'], boolean>()
  let left = levels.flatMap((results) =>
    results
      .waysWhere((way) => way.run?.takesSkill === true && (way.wins || !!way.to) && prospects.leadsOn(way))
      .map((way) => ({ results, way })),
  )
  if (left.length === 0) return
  const sure = new Prospects(graphs, hasGoal, ({ run }) => !run?.takesSkill || played.get(run) === true)
  const isNeeded = (way: Way): boolean => situationsBefore(way).some((one) => !sure.hopeful.has(one))
  // A race that goes on as the player comes back into a level is played from the start of the game, so it is the last resort.
  for (const withReturns of [false, true])
    for (let count = -1; count !== sure.hopeful.size + played.size;) {
      count = sure.hopeful.size + played.size
      left = left.filter(({ way }) => isNeeded(way))
      for (const { results, way } of left.toReversed()) {
        if ((way.exits && !withReturns) || !isNeeded(way) || !sure.leadsOn(way)) continue
        if (!played.has(way.run)) played.set(way.run, results.replays.canRun(way))
        if (played.get(way.run)) sure.addHopeBefore(way)
      }
    }
  const failed = left.filter(({ way }) => isNeeded(way) && played.get(way.run) === false)
  const groups = groupBy(failed, ({ results, way: { doing } }) =>
    [results.level, doing.cause?.key ?? doing.wait?.key].join(),
  )
  for (const [{ results, way }] of groups.slice(0, MOST_TOLD)) {
    const what = way.doing.cause?.thing ?? way.doing.wait?.lift
    const finding = warning({
      kind: hasGoal ? 'undecided' : 'trap',
      message: `The only way on from here is a race${what ? ` that "${what.id}" starts` : ''}. It may just be won, but the checker could not win it. Leave more time, or record a solution that runs it.`,
      position: whereOf(results, way),
      objects: what ? [what.id] : [],
    })
    yield { results, finding }
  }
}
