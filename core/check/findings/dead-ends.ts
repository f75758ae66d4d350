import { append } from '../append.ts'
import { isCrateAct } from '../crates/acts.ts'
import type { Evidence } from '../evidence/replays.ts'
import { NONE } from '../ground/ground.ts'
import { fewClustersOf } from '../places.ts'
import { Prospects } from '../puzzle/prospects.ts'
import type { Situation, Way } from '../puzzle/situations.ts'
import { warning, type Finding } from '../report.ts'
import { describeLock } from './soft-locks.ts'
import { MOST_ROWS, positionOf, whereOf, type Results } from './results.ts'
import { soundIslands } from './coverage.ts'
import { describeTrap } from './traps.ts'

const MOST_TRAPS = 24
const MOST_TRIED = 6

/** Traps and soft-locks. The search must have been complete, and have found a way to win if there is a goal. */
export function* findDeadEnds(results: Results): Generator<Finding> {
  const { doomed, survey, ground, search } = results
  // A slip is a way from where all is still well to where it is not.
  const slips = results.waysWhere(
    ({ from, to, story }) => (to ? doomed.has(to) : story.isLimbo === true) && !doomed.has(from),
  )
  const sound = soundIslands(results, doomed)
  const { states, model } = search.parts
  const isSameState = ({ from, state }: Way): boolean =>
    states.facts.every(
      (fact) =>
        fact === model.facts.safePoint || states.valueIn(from.state, fact) === states.valueIn(state, fact),
    )
  const isTrap = (slip: Way): boolean =>
    slip.to !== undefined &&
    !slip.doing.cause &&
    !slip.run &&
    !sound.has(ground.islandAt(slip.to.region.main)) &&
    (isSameState(slip) || slip.doing.recorded !== undefined)
  const pitOf = pitsOf(results)
  const puzzling = slips.length > 0 ? askingForPlayer(results) : new Set<Situation>()

  const traps = groupBy(slips.filter(isTrap), ({ to }) => pitOf(to))
  const crowds = fewClustersOf(
    traps,
    ([{ place }]) => survey.feetAt(place),
    3 * survey.gauge.radius,
    MOST_TRAPS,
  )
  const causeOf = ({ doing: { cause, wait }, story, to }: Way): string =>
    story.isLimbo
      ? 'limbo'
      : ((cause && JSON.stringify(cause.command)) ??
        wait?.key ??
        (story.entered.slice(0, 1).join() || `to ${pitOf(to)}`))
  // Whatever can be done wrong can also be done while a door closes that a crate has set going.
  const plainly = new Set(slips.flatMap(({ run, to }) => (run ? [] : to)))
  const isRoundabout = ({ run, doing, to }: Way): boolean =>
    run !== undefined && isCrateAct(results, doing.cause?.thing) && plainly.has(to)
  const locks = groupBy(
    slips.filter((slip) => !isTrap(slip) && !isRoundabout(slip)),
    causeOf,
  ).slice(0, MOST_ROWS)
  const groups = [
    ...crowds.map((crowd) => ({ ways: crowd.flat(), describe: describeTrap })),
    ...locks.map((ways) => ({ ways, describe: describeLock })),
  ]
  const doubts: Finding[] = []
  let isShown = false
  for (const { ways, describe } of groups) {
    const certain = ways.filter(({ to }) => !to || !puzzling.has(to))
    const shown = showOne(results, certain)
    isShown ||= shown !== undefined
    if (shown) yield describe(results, ...shown)
    else doubts.push(doubt(results, ways[0], certain.length > 0))
  }
  // Once a real one has been mended, the others are looked at again.
  yield* isShown && results.hasGoal ? doubts.slice(0, 1) : doubts
  if (!isShown) yield* findCloseRaces(results)
}

function groupBy<T>(items: T[], keyOf: (item: T) => string | number): T[][] {
  const groups = new Map<string | number, T[]>()
  for (const item of items) append(groups, keyOf(item), item)
  return [...groups.values()]
}

/** Numbers doomed situations alike if walking leads from one to the other. */
function pitsOf({ doomed }: Results): (situation: Situation | undefined) => number {
  const leaders = new Map<number, number>()
  const leaderOf = (island: number): number => {
    let leader = island
    for (let next = leaders.get(leader); next !== undefined; next = leaders.get(leader)) leader = next
    if (leader !== island) leaders.set(island, leader)
    return leader
  }
  for (const from of doomed) {
    for (const { to, doing, story } of from.ways) {
      if (!to || !doing.exit || story.isCarried) continue
      const [one, other] = [leaderOf(from.region.main), leaderOf(to.region.main)]
      if (one !== other) leaders.set(one, other)
    }
  }
  return (situation) => (situation ? leaderOf(situation.region.main) : NONE)
}

/** The doomed situations from which a script that asks where the player is can still be run. */
function askingForPlayer({ search, doomed }: Results): Set<Situation> {
  const prospects = new Prospects(search, true, ({ from, wins }) => doomed.has(from) && !wins)
  for (const situation of doomed)
    if (situation.ways.some(({ story }) => story.askedForPlayer)) prospects.addHope(situation)
  return prospects.hopeful
}

/** Its replay must end in the very state that cannot be won. */
function showOne({ replays }: Results, slips: Way[]): [Way, Evidence] | undefined {
  for (const slip of slips.slice(0, MOST_TRIED)) {
    const evidence = replays.show(slip, {
      shown: ({ outcome }, game, planned) => outcome !== 'won' && replays.observer.finds(game.state, planned),
    })
    if (evidence) return [slip, evidence]
  }
  return undefined
}

function doubt(results: Results, slip: Way, isCertain: boolean): Finding {
  const why = !isCertain
    ? 'unless a script that asks where the player stands or looks gives one. Record a solution that goes this way'
    : slip.run?.takesSkill
      ? 'but getting here takes closer timing than the checker could play. Try it by hand, or leave more or less time'
      : 'but no replay could be made of getting here. Try it by hand'
  return warning({
    kind: results.hasGoal ? 'undecided' : 'trap',
    message: `There seems to be no way on from here, ${why}.`,
    position: slip.place === NONE ? whereOf(results, slip) : positionOf(results, slip.place),
  })
}

/** The search takes a race to be won if it might be. Each that is the only way on from somewhere has to be played. */
function* findCloseRaces(results: Results): Generator<Finding> {
  const { search, hasGoal, doomed, replays } = results
  const played = new Map<Way['run'], boolean>()
  const sure = new Prospects(search, hasGoal, ({ run }) => !run?.takesSkill || played.get(run) === true)
  let left = results.waysWhere(
    ({ run, from, to, wins }) =>
      run?.takesSkill === true && !doomed.has(from) && (wins || (to !== undefined && !doomed.has(to))),
  )
  for (let count = -1; count !== sure.hopeful.size;) {
    count = sure.hopeful.size
    left = left.filter(({ from }) => !sure.hopeful.has(from))
    for (const way of left.toReversed()) {
      if (sure.hopeful.has(way.from) || !(way.wins || (way.to && sure.hopeful.has(way.to)))) continue
      if (!played.has(way.run)) played.set(way.run, replays.canRun(way))
      if (played.get(way.run)) sure.addHope(way.from)
    }
  }
  const failed = left.filter(({ from, run }) => !sure.hopeful.has(from) && played.get(run) === false)
  for (const [way] of groupBy(failed, ({ doing }) => doing.cause?.key ?? doing.wait?.key ?? 'move').slice(
    0,
    3,
  )) {
    const what = way.doing.cause?.thing ?? way.doing.wait?.lift
    yield warning({
      kind: hasGoal ? 'undecided' : 'trap',
      message: `The only way on from here is a race${what ? ` that "${what.id}" starts` : ''}. It may just be won, but the checker could not win it. Leave more time, or record a solution that runs it.`,
      position: whereOf(results, way),
      objects: what ? [what.id] : [],
    })
  }
}
