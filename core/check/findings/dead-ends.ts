import { boundsOf, centreOf, sizeOf } from '../../geometry/bounds.ts'
import { distance, fromTriple, toTriple, type Triple } from '../../geometry/vec3.ts'
import { tidyTriple } from '../../level/edits/objects.ts'
import { ABSENT, ON, packed } from '../search/flags.ts'
import type { Evidence } from '../evidence/witness.ts'
import { NONE } from '../explore/graph.ts'
import { SPOT } from '../explore/move.ts'
import { error, warning, type Finding, type Fix } from '../report.ts'
import type { Situation, Way } from '../search/search.ts'
import { append } from '../append.ts'
import { fewClustersOf } from './clusters.ts'
import { about, listed, MOST_ROWS, objectsAt, placeOf, type Inquiry } from './inquiry.ts'

/** A way from where all is still well to where it is not. */
type Slip = Way & { to: Situation }

const MOST_TRAPS = 24
const MOST_TRIED = 4
/** A pit up to this many radii across is marked in its middle, and a larger one where the player comes down. */
const WIDEST_PIT = 20

/** Traps and soft-locks. The search must have been complete, and have found a way to win if there is a goal. */
export function* findDeadEnds(inquiry: Inquiry): Generator<Finding> {
  const { search, doomed, ways, graph, explorer } = inquiry
  const slips = ways.filter(
    (way): way is Slip => way.to !== undefined && doomed.has(way.to) && !doomed.has(way.from),
  )
  const hopeful = new Set(search.situations.flatMap((one) => (doomed.has(one) ? [] : one.region)))
  const sound = new Set([...hopeful].flatMap(({ islands }) => islands))
  const isTrap = ({ act, from, to }: Slip): boolean =>
    !act &&
    !sound.has(to.region.main) &&
    inquiry.consequences.model.keys.areSameButForSafePoint(from.state.puzzle, to.state.puzzle)
  const pits = pitsOf(inquiry)

  const traps = groupBy(slips.filter(isTrap), ({ to }) => pits(to))
  const crowds = fewClustersOf(
    traps,
    ([{ sequel }]) => graph.feet(sequel.node),
    3 * explorer.scout.gauge.radius,
    MOST_TRAPS,
  )
  for (const crowd of crowds) yield report(inquiry, crowd.flat(), describeTrap)

  const causeOf = ({ act, sequel, to }: Slip): string =>
    act?.key ?? (sequel.entered.join() || `to ${pits(to)}`)
  const locks = groupBy(
    slips.filter((slip) => !isTrap(slip)),
    causeOf,
  )
  for (const group of locks.slice(0, MOST_ROWS)) yield report(inquiry, group, describeLock)
}

function groupBy<T>(items: T[], keyOf: (item: T) => string | number): T[][] {
  const groups = new Map<string | number, T[]>()
  for (const item of items) append(groups, keyOf(item), item)
  return [...groups.values()]
}

/** Numbers doomed situations alike if walking leads from one to the other. */
function pitsOf({ doomed }: Inquiry): (situation: Situation) => number {
  const leaders = new Map<number, number>()
  const leaderOf = (island: number): number => {
    let leader = island
    for (let next = leaders.get(leader); next !== undefined; next = leaders.get(leader)) leader = next
    if (leader !== island) leaders.set(island, leader)
    return leader
  }
  for (const from of doomed) {
    for (const { to, links, sequel } of from.ways) {
      if (!to || !links || sequel.carried) continue
      const [one, other] = [leaderOf(from.region.main), leaderOf(to.region.main)]
      if (one !== other) leaders.set(one, other)
    }
  }
  return ({ region }) => leaderOf(region.main)
}

function report(
  inquiry: Inquiry,
  slips: Slip[],
  describe: (inquiry: Inquiry, slip: Slip, evidence: Evidence) => Finding,
): Finding {
  const { model } = inquiry.consequences
  for (const slip of slips.slice(0, MOST_TRIED)) {
    const evidence = inquiry.witness.show(slip, {
      shown: ({ outcome }, game, { node, state }) =>
        outcome !== 'won' &&
        node !== NONE &&
        game.state.inventory.join() === state.puzzle.inventory.join() &&
        (!model.safePointMatters ||
          game.state.safePoint?.position.join() === state.puzzle.safePoint?.position.join() ||
          !returnsFrom(slip.to)),
    })
    if (evidence) return describe(inquiry, slip, evidence)
  }
  return warning({
    kind: inquiry.hasGoal ? 'undecided' : 'trap',
    message:
      'There seems to be no way on from here, but no replay could be made of getting here. Try it by hand.',
    position: placeOf(inquiry, slips[0].sequel.node),
  })
}

function futureOf(first: Situation): Set<Situation> {
  const future = new Set([first])
  for (const { ways } of future) for (const { to } of ways) if (to) future.add(to)
  return future
}

function returnsFrom(situation: Situation): boolean {
  return [...futureOf(situation)].some(({ ways }) => ways.some(({ sequel }) => sequel.journeys.length > 0))
}

function describeTrap(inquiry: Inquiry, slip: Slip, { replay, steps, node }: Evidence): Finding {
  const { graph, search, explorer, hasGoal } = inquiry
  const { spacing, radius } = explorer.scout.gauge
  const islands = new Set([...futureOf(slip.to)].flatMap(({ region }) => region.islands))
  const nodes = [...islands].flatMap((island) => [...search.terrain.nodesOn(island)])
  const area = nodes.filter((one) => graph.spot[one] === SPOT.lattice).length * spacing * spacing
  const bounds = boundsOf(nodes.flatMap((one) => placeOf(inquiry, one)))
  const [width, , depth] = sizeOf(bounds)
  const gapTo = (one: number): number => distance(graph.feet(one), fromTriple(centreOf(bounds)))
  const middle =
    Math.max(width, depth) > WIDEST_PIT * radius
      ? node
      : nodes.reduce((best, one) => (gapTo(one) < gapTo(best) ? one : best))

  const objects = objectsAt(inquiry, nodes)
  const what = area < 1 ? 'a tight spot' : `an area of ${about(area)} m²`
  const why = hasGoal ? 'from which no goal can be reached' : 'with no way back'
  return (hasGoal ? error : warning)({
    kind: 'trap',
    message: `The player can get into ${what} at ${listed(objects)}, ${why}.`,
    position: placeOf(inquiry, middle),
    replay,
    objects,
    fixes: area < 1 || middle !== node ? [hazardIn(bounds.min, bounds.max, radius)] : [],
    ...(steps.length > 1 && { steps }),
  })
}

function hazardIn(min: Triple, max: Triple, radius: number): Fix {
  const [x, , z] = centreOf({ min, max })
  const [width, , depth] = sizeOf({ min, max })
  const shape = { type: 'box' as const, size: tidyTriple([width + radius, radius, depth + radius], 2) }
  const object = {
    id: 'pit-hazard',
    position: tidyTriple([x, min[1], z], 3),
    shape,
    role: { type: 'hazard' as const },
  }
  return { type: 'add', label: 'Put a hazard in it', object }
}

function describeLock(inquiry: Inquiry, slip: Slip, { replay, steps, node }: Evidence): Finding {
  const { act } = slip
  const last = steps.at(-1)
  const loss = lossAfter(inquiry, slip.to)
  const story = steps.map(({ text }) => text).join(', ')
  return (inquiry.hasGoal ? error : warning)({
    kind: inquiry.hasGoal ? 'softlock' : 'trap',
    message: `${story.charAt(0).toUpperCase()}${story.slice(1)}: ${loss.text}.`,
    position: act?.thing ? centreOf(act.thing.bounds) : toTriple(inquiry.graph.feet(node)),
    replay,
    objects: [...new Set([last?.object, loss.object].flatMap((id) => id ?? []))],
    steps,
  })
}

/** The first thing that the walkthrough relies on and that can no longer be had. */
function lossAfter(
  { walkthrough, logic, hasGoal }: Inquiry,
  situation: Situation,
): { text: string; object?: string } {
  const future = [...futureOf(situation)]
  const flagsOf = (thing: number): number[] => future.map(({ state }) => packed(state.puzzle)[thing])
  const used = (walkthrough?.steps ?? []).flatMap(
    ({ object }) => logic.things.find(({ id }) => id === object) ?? [],
  )
  const opened = logic.things.filter(
    ({ role, number }) => role?.type === 'door' && (walkthrough?.flags[number] ?? 0) & ON,
  )

  const left = used.find(
    ({ role, number }) => role?.type === 'item' && flagsOf(number).every((flags) => !(flags & ABSENT)),
  )
  const shut = [...used, ...opened].find(
    (thing) => opened.includes(thing) && flagsOf(thing.number).every((flags) => !(flags & ON)),
  )
  if (left?.role?.type === 'item' && (!shut || used.indexOf(left) < used.indexOf(shut)))
    return {
      text: `${left.role.item} is out of reach now${shut ? `, and nothing opens ${shut.id}` : ''}`,
      object: left.id,
    }
  if (shut) return { text: `nothing opens ${shut.id} now`, object: shut.id }
  return { text: hasGoal ? 'no goal can be reached now' : 'there is no way back now' }
}
