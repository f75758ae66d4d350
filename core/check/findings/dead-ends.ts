import { distance, fromTriple } from '../../geometry/vec3.ts'
import { groupBy } from '../append.ts'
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
  const slips = results.waysWhere((way) => isSlip(results, way))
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
  const puzzling = slips.length > 0 ? askingForPlayer(results) : undefined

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
  const told: Finding[] = []
  for (const { ways, describe } of groups) {
    const certain = ways.filter((way) => !puzzling?.leadsOn(way))
    const shown = showOne(results, certain)
    const finding = shown && describe(results, ...shown)
    if (!finding) doubts.push(doubt(results, ways[0], certain.length > 0))
    else if (!told.some((other) => isSameFault(finding, other, survey.gauge.reach))) {
      told.push(finding)
      yield finding
    }
  }
  // Once a real one has been mended, the others are looked at again.
  yield* told.length > 0 && results.hasGoal ? doubts.slice(0, 1) : doubts
}

function isSameFault(one: Finding, other: Finding, within: number): boolean {
  return (
    one.message === other.message && distance(fromTriple(one.position), fromTriple(other.position)) < within
  )
}

/** A way from where all is still well to where it is not, which may be in the next level. */
function isSlip({ doomed, overview: { prospects } }: Results, way: Way): boolean {
  const { from, to, story, exits, departure } = way
  const isLost = to
    ? doomed.has(to)
    : departure?.to.type === 'level'
      ? !prospects.leadsOn(way)
      : story.isLimbo === true
  return isLost && (exits ? exits.some((exit) => prospects.leadsOn(exit)) : !doomed.has(from))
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

/** Gives hope to the doomed situations from which a script that asks where the player is can still be run. */
function askingForPlayer({ overview }: Results): Prospects | undefined {
  const { graphs, levels, prospects } = overview
  const asking = levels.flatMap(({ doomed }) =>
    [...doomed].filter(({ ways }) => ways.some(({ story }) => story.askedForPlayer)),
  )
  if (asking.length === 0) return undefined
  const puzzling = new Prospects(graphs, true, (way) => !prospects.leadsOn(way))
  for (const situation of asking) puzzling.addHope(situation)
  return puzzling
}

/** Its replay must end in the very state that cannot be won. */
function showOne({ replays, observer, overview }: Results, slips: Way[]): [Way, Evidence] | undefined {
  for (const slip of slips.slice(0, MOST_TRIED)) {
    const evidence = slip.departure
      ? overview.tour.origins.leave(slip)
      : replays.show(slip, {
          shown: ({ outcome }, game, planned) => outcome !== 'won' && observer.finds(game.state, planned),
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
