import { boundsOf, sizeOf } from '../../geometry/bounds.ts'
import { distance, fromTriple, toTriple, type Vec3 } from '../../geometry/vec3.ts'
import { append } from '../append.ts'
import type { Evidence } from '../evidence/replays.ts'
import { isClimb, isJump, MOVE } from '../ground/move.ts'
import { clustersOf, fewClustersOf, Places } from '../places.ts'
import type { Way } from '../puzzle/situations.ts'
import { error, warning, type Finding } from '../report.ts'
import { replayOf } from '../roaming/roam.ts'
import { fallsIn, type Fall } from './falls.ts'
import { leakFixes } from './leak-fixes.ts'
import { about, listed, objectsAt, replayFromStart, type Results } from './results.ts'

const MOST_LEAKS = 40
/** Falls this many radii apart are through one opening. */
const ONE_OPENING = 5
/** Ways tried for a replay of one leak. */
const MOST_TRIED = 6
/** A fall in random play is of a known leak if it began within this many radii of one. */
export const SAME_LEAK = 25

/** `told` holds an edge of each leak that has been told of already, and gains one for each that is new. */
export function* findLeaks(
  results: Results,
  told: Set<number>,
  which: 'new' | 'all',
): Generator<{ finding: Finding; isNew: boolean }> {
  const unshown: Fall[][] = []
  const shownFalls: Fall[] = []
  for (const falls of groupFalls(results, fallsIn(results))) {
    const isNew = !falls.some(({ edge }) => told.has(edge))
    if (!isNew && which === 'new') continue
    const shown = showOne(results, falls)
    if (!shown) unshown.push(falls)
    if (!shown) continue
    told.add(shown.fall.edge)
    for (const fall of falls) shownFalls.push(fall)
    yield { finding: describe(results, falls, shown.fall, shown.evidence), isNew }
  }
  const reach = SAME_LEAK * results.survey.gauge.radius
  const known = shownFalls.map(({ at }) => at)
  for (const { trail, at, origin, by = 'Random play' } of results.roamed?.falls ?? []) {
    if (known.some((other) => distance(other, fromTriple(at)) < reach)) continue
    known.push(fromTriple(at))
    const objects = objectsNear(results, fromTriple(at))
    const message = `The player can fall out of the world${objects.length > 0 ? ` at ${listed(objects)}` : ''}. ${by} found the way.`
    const replay = replayFromStart(results, replayOf(trail), origin)
    yield { finding: error({ kind: 'leak', message, position: at, replay, objects }), isNew: true }
  }
  for (const falls of unshown)
    if (!known.some((other) => distance(other, falls[0].at) < reach))
      yield { finding: suspect(falls), isNew: true }
}

function suspect([{ at, way }]: Fall[]): Finding {
  const why = way.run?.takesSkill
    ? 'It takes closer timing than the checker could play.'
    : 'No replay could be made of it.'
  const message = `The player seems able to fall out of the world here. ${why} Try it by hand.`
  return warning({ kind: 'undecided', message, position: toTriple(at) })
}

/** A leap belongs to the opening that it is near, but does not join two openings into one. The widest come first. */
function groupFalls({ survey }: Results, falls: Fall[]): Fall[][] {
  const { radius, jumpRange, speed } = survey.gauge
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
    const key = `${toTriple(fall.at).join()} ${isClimb(survey.moveOf(fall.edge).kind)}`
    // From the foot of a ladder, the opening is overhead.
    const rises = isClimb(survey.moveOf(fall.edge).kind) ? [0, leap, 2 * leap] : [0]
    const group =
      nearest.get(key) ??
      rises.flatMap((rise) => openings.near({ ...fall.at, y: fall.at.y + rise })).at(0) ??
      apart
    nearest.set(key, group)
    group.push(fall)
  }
  return [...groups, ...fewClustersOf(apart, placeOf, leap, MOST_LEAKS / 4)].sort(
    (a, b) => b.length - a.length,
  )
}

function showOne(results: Results, falls: Fall[]): { fall: Fall; evidence: Evidence } | undefined {
  const { replays, paths } = results
  const attempts = [false, true].flatMap((leaps) => {
    const byWay = new Map<Way, Fall[]>()
    for (const fall of falls) if (fall.leaps === leaps) append(byWay, fall.way, fall)
    return paths
      .shortestFirst([...byWay.keys()])
      .slice(0, MOST_TRIED)
      .map((way) => byWay.get(way) ?? [])
  })
  // What takes no race is easier to follow.
  for (const some of attempts.sort(
    (a, b) => Number(a[0].way.run !== undefined) - Number(b[0].way.run !== undefined),
  )) {
    const [{ way, isDirect }] = some
    const edges = isDirect ? some.map((fall) => fall.edge) : undefined
    const evidence = replays.show(way, { edges, isEvent: true, shown: ({ outcome }) => outcome === 'fell' })
    if (evidence) return { fall: some.find((fall) => fall.edge === evidence.edge) ?? some[0], evidence }
  }
  return undefined
}

function objectsNear(results: Results, at: Vec3): string[] {
  const { survey } = results
  const { radius, height } = survey.gauge
  return objectsAt(
    results,
    survey
      .placesAround(at, 3 * radius)
      .filter((place) => Math.abs(survey.feetAt(place).y - at.y) < height / 2),
  )
}

function describe(results: Results, falls: Fall[], shown: Fall, { replay, steps }: Evidence): Finding {
  const { survey } = results
  const { at, edge } = shown
  const objects = objectsNear(results, at)
  const alike = falls.filter(({ leaps }) => leaps === shown.leaps)
  const [width, , depth] = sizeOf(boundsOf(alike.flatMap((fall) => toTriple(fall.at))))
  const span = Math.max(width, depth)

  const { kind } = survey.moveOf(edge)
  const how =
    kind === MOVE.wait
      ? 'be dropped'
      : isJump(kind)
        ? 'jump'
        : isClimb(kind)
          ? 'climb and fall'
          : shown.leaps
            ? 'run off and fall'
            : 'fall'
  const where = objects.length > 0 ? ` at ${listed(objects)}` : ''
  const extent =
    span > 10 * survey.gauge.radius ? `, here and elsewhere along an edge that spans ${about(span)} m` : ''
  return error({
    kind: 'leak',
    message: `The player can ${how} out of the world${where}${extent}.`,
    position: toTriple(at),
    replay,
    objects,
    fixes: leakFixes(results, falls),
    ...(steps.length > 1 && { steps }),
  })
}
