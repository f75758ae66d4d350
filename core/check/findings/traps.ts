import { boundsOf, centreOf, sizeOf } from '../../geometry/bounds.ts'
import { distance, fromTriple, type Triple } from '../../geometry/vec3.ts'
import { tidyTriple } from '../../level/edits/objects.ts'
import type { Evidence } from '../evidence/replays.ts'
import type { Place } from '../ground/ground.ts'
import { SPOT } from '../ground/move.ts'
import type { Situation, Way } from '../puzzle/situations.ts'
import { error, warning, type Finding, type Fix } from '../report.ts'
import { about, listed, objectsAt, positionOf, type Results } from './results.ts'

/** A pit up to this many radii across is marked in its middle, and a larger one where the player comes down. */
const WIDEST_PIT = 20

/** All that the player can still get to. */
export function futureOf(first: Situation | undefined): Situation[] {
  const future = new Set(first ? [first] : [])
  for (const { ways } of future) for (const { to } of ways) if (to) future.add(to)
  return [...future]
}

export function describeTrap(results: Results, slip: Way, { replay, steps, place }: Evidence): Finding {
  const { ground, survey, hasGoal } = results
  const { spacing, radius } = survey.gauge
  const places = ground
    .islandsIn(new Set(futureOf(slip.to).map(({ region }) => region)))
    .flatMap((island) => ground.placesOn(island))
  const area = places.filter((one) => survey.spotAt(one) === SPOT.lattice).length * spacing * spacing
  const bounds = boundsOf(places.flatMap((one) => positionOf(results, one)))
  const [width, , depth] = sizeOf(bounds)
  const gapTo = (one: Place): number => distance(survey.feetAt(one), fromTriple(centreOf(bounds)))
  const isWide = Math.max(width, depth) > WIDEST_PIT * radius
  const middle = isWide ? place : places.reduce((best, one) => (gapTo(one) < gapTo(best) ? one : best))

  const objects = objectsAt(results, places)
  const what = area < 1 ? 'a tight spot' : `an area of ${about(area)} m²`
  const why = hasGoal ? 'from which no goal can be reached' : 'with no way back'
  return (hasGoal ? error : warning)({
    kind: 'trap',
    message: `The player can get into ${what} at ${listed(objects)}, ${why}.`,
    position: positionOf(results, middle),
    replay,
    objects,
    fixes: isWide ? [] : [hazardIn(bounds.min, bounds.max, radius)],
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
