import { boundsOf, sizeOf } from '../../geometry/bounds.ts'
import { fromTriple, toTriple, type Vec3 } from '../../geometry/vec3.ts'
import type { Evidence } from '../evidence/witness.ts'
import { NONE } from '../explore/graph.ts'
import { amountIn, isJump, kindOf, MOVE } from '../explore/move.ts'
import { error, warning, type Finding } from '../report.ts'
import type { Sequel } from '../search/consequences.ts'
import type { Way } from '../search/search.ts'
import { append } from '../append.ts'
import { type Link } from '../search/terrain.ts'
import { clustersOf, fewClustersOf, Places } from './clusters.ts'
import { about, listed, objectsAt, type Inquiry } from './inquiry.ts'
import { leakFixes } from './leak-fixes.ts'

/** One way out of the world. */
export interface Fall {
  way: Way
  edge: number
  /** Where the player last stood. */
  at: Vec3
  /** Whether it takes a jump or a run to get clear of the ground below. */
  leaps: boolean
}

const MOST_LEAKS = 40
/** Falls this many radii apart are through one opening. */
const ONE_OPENING = 5
/** Ways tried for a replay of one leak. */
const MOST_TRIED = 4

/** `told` holds an edge of each leak that has been told of already, and gains one for each that is new. */
export function* findLeaks(
  inquiry: Inquiry,
  told: Set<number>,
  which: 'new' | 'all',
): Generator<{ finding: Finding; isNew: boolean }> {
  for (const falls of groupFalls(inquiry, fallsIn(inquiry))) {
    const isNew = !falls.some(({ edge }) => told.has(edge))
    if (!isNew && which === 'new') continue
    const shown = showOne(inquiry, falls)
    if (shown) told.add(shown.fall.edge)
    yield { finding: shown ? describe(inquiry, falls, shown.fall, shown.evidence) : suspect(falls), isNew }
  }
}

function suspect([{ at }]: Fall[]): Finding {
  const message =
    'The player seems able to fall out of the world here, but no replay could be made of it. Try it by hand.'
  return warning({ kind: 'undecided', message, position: toTriple(at) })
}

export function fallsIn({ ways, graph }: Inquiry): Fall[] {
  const falls: Fall[] = []
  const seen = new Set<Link | number>()
  for (const way of ways) {
    const { journeys } = way.sequel
    const at = journeys.findIndex(({ cause }) => cause === 'fell')
    if (at < 0) continue
    const { edge } = journeys[at]
    const direct = way.links?.[0].edges[0] === edge
    const edges = direct
      ? (way.links ?? []).flatMap((link) => (seen.has(link) ? [] : link.edges))
      : seen.has(edge)
        ? []
        : [edge]
    for (const one of direct ? (way.links ?? []) : [edge]) seen.add(one)
    for (const one of edges) {
      const [from, move] = [graph.from[one], graph.move[one]]
      const place = from === NONE ? fromTriple(journeys[at - 1]?.to?.position ?? [0, 0, 0]) : graph.feet(from)
      const leaps = isJump(move) || (kindOf(move) === MOVE.drop && amountIn(move) > 0)
      falls.push({ way, edge: one, at: place, leaps })
    }
  }
  return falls
}

/** A leap belongs to the opening that it is near, but does not join two openings into one. The widest come first. */
function groupFalls({ explorer }: Inquiry, falls: Fall[]): Fall[][] {
  const { radius, jumpRange, speed } = explorer.scout.gauge
  const reach = radius * ONE_OPENING
  const placeOf = ({ at }: Fall): Vec3 => at
  const groups = fewClustersOf(
    falls.filter(({ leaps }) => !leaps),
    placeOf,
    reach,
    MOST_LEAKS * 0.75,
  )
  const leap = Math.max(reach, jumpRange * 1.5, speed)
  const openings = new Places<Fall[]>(leap)
  for (const group of groups)
    for (const crowd of clustersOf(group, placeOf, radius)) openings.add(crowd[0].at, group)

  const apart: Fall[] = []
  const nearest = new Map<string, Fall[]>()
  for (const fall of falls.filter(({ leaps }) => leaps)) {
    const key = toTriple(fall.at).join()
    const group = nearest.get(key) ?? openings.near(fall.at).at(0) ?? apart
    nearest.set(key, group)
    group.push(fall)
  }
  return [...groups, ...fewClustersOf(apart, placeOf, leap, MOST_LEAKS / 4)].sort(
    (a, b) => b.length - a.length,
  )
}

function showOne(inquiry: Inquiry, falls: Fall[]): { fall: Fall; evidence: Evidence } | undefined {
  const follows = ({ journeys }: Sequel): boolean => journeys.some(({ cause }) => cause === 'fell')
  const attempts = [false, true].flatMap((leaps) => {
    const byWay = new Map<Way, Fall[]>()
    for (const fall of falls) if (fall.leaps === leaps) append(byWay, fall.way, fall)
    return inquiry.witness.plans
      .shortestFirst([...byWay.keys()])
      .slice(0, MOST_TRIED)
      .map((way) => byWay.get(way) ?? [])
  })
  for (const some of attempts) {
    const [{ way, edge }] = some
    const direct = way.links?.some(({ edges }) => edges.includes(edge))
    const edges = direct ? some.map((fall) => fall.edge) : undefined
    const evidence = inquiry.witness.show(way, { edges, follows, shown: ({ outcome }) => outcome === 'fell' })
    if (evidence) return { fall: some.find((fall) => fall.edge === evidence.edge) ?? some[0], evidence }
  }
  return undefined
}

function describe(inquiry: Inquiry, falls: Fall[], shown: Fall, { replay, steps }: Evidence): Finding {
  const { graph, explorer } = inquiry
  const { radius, height } = explorer.scout.gauge
  const { at, edge } = shown
  const around = graph
    .nodesAround(at.x, at.z, 3 * radius)
    .filter((node) => Math.abs(graph.y(node) - at.y) < height / 2)
  const objects = objectsAt(inquiry, around)
  const alike = falls.filter(({ leaps }) => leaps === shown.leaps)
  const [width, , depth] = sizeOf(boundsOf(alike.flatMap((fall) => toTriple(fall.at))))
  const span = Math.max(width, depth)

  const waits = kindOf(graph.move[edge]) === MOVE.wait
  const how = waits ? 'be dropped' : isJump(graph.move[edge]) ? 'jump' : shown.leaps ? 'run off' : 'fall'
  const where = objects.length > 0 ? ` at ${listed(objects)}` : ''
  const extent = span > 10 * radius ? `, here and elsewhere along an edge that spans ${about(span)} m` : ''
  return error({
    kind: 'leak',
    message: `The player can ${how}${how === 'run off' ? ' and fall' : ''} out of the world${where}${extent}.`,
    position: toTriple(at),
    replay,
    objects,
    fixes: leakFixes(inquiry, falls),
    ...(steps.length > 1 && { steps }),
  })
}
