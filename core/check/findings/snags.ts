import type { Vec3 } from '../../geometry/vec3.ts'
import { append } from '../append.ts'
import { NONE, type Edge, type Place } from '../ground/ground.ts'
import { fewClustersOf } from '../places.ts'
import type { Way } from '../puzzle/situations.ts'
import { hasJourney } from '../puzzle/story.ts'
import { warning, type Finding } from '../report.ts'
import { listed, MOST_ROWS, objectsAt, positionOf, wayAlong, type Results } from './results.ts'

/** Snags this many radii apart are one. */
const ONE_SNAG = 8
const MOST_TRIED = 3
/** Crushes are only warnings, so their replays get no more than this many ticks. */
const WORTH_SHOWING = 120_000

export function* findSnags(results: Results): Generator<Finding> {
  yield* findCrushes(results)
  yield* findTightSpots(results)
}

function groupsOf<T>({ survey }: Results, items: T[], placeOf: (item: T) => Vec3): T[][] {
  return fewClustersOf(items, placeOf, ONE_SNAG * survey.gauge.radius, MOST_ROWS / 2)
}

/** Places where push-out fails, so that the game has to put the player back. */
function* findCrushes(results: Results): Generator<Finding> {
  const { survey, replays, logic, game, replayBudget } = results
  const enough = replayBudget.spent + WORTH_SHOWING
  const crushes = new Map<Place, { way: Way; edge: Edge }[]>()
  for (const way of results.waysWhere(({ story }) => hasJourney(story, 'stuck'))) {
    const edge = way.story.journeys.find(({ cause }) => cause === 'stuck')?.edge ?? NONE
    if (edge !== NONE && survey.startOf(edge) !== NONE) append(crushes, survey.startOf(edge), { way, edge })
  }
  for (const group of groupsOf(results, [...crushes], ([place]) => survey.feetAt(place))) {
    for (const [place, [{ way, edge }]] of group.slice(0, MOST_TRIED)) {
      if (replayBudget.spent > enough) return
      const evidence = replays.show(way, { isEvent: true, shown: ({ outcome }) => outcome === 'stuck' })
      if (!evidence) continue
      const near = survey
        .conditionOf(edge)
        .flatMap((fixture, at) =>
          at % 2 === 0 && survey.fixtures[fixture].solid ? logic.things[survey.fixtures[fixture].thing] : [],
        )
      const movers = near.filter(({ number }) => game.stage.motions[number]).map(({ id }) => id)
      const objects = movers.length > 0 ? movers : objectsAt(results, [place])
      yield warning({
        kind: 'snag',
        message: `The player can be ${movers.length > 0 ? 'crushed by' : 'caught in'} ${listed(objects)}, and the game then has to put them back.`,
        position: positionOf(results, place),
        replay: evidence.replay,
        objects,
        steps: evidence.steps,
      })
      break
    }
  }
}

/** Places that would be traps, had not random struggling happened on a way out. */
function* findTightSpots(results: Results): Generator<Finding> {
  const { search, doomed, survey, replays, ground, islands } = results
  const struggled: Place[] = []
  for (let place = 0; place < survey.placeCount; place++)
    if (survey.wasStruggledAt(place) && islands.has(ground.islandAt(place))) struggled.push(place)
  for (const places of groupsOf(results, struggled, (place) => survey.feetAt(place))) {
    const [place] = places
    const situation = search.situations.find((one) => !doomed.has(one) && one.region.has(place))
    const edge = survey.edgeInto(place)
    if (!situation || survey.startOf(edge) === NONE) continue
    // It was struggled in for a state that has no way out, as with a crate in hand under a ladder.
    if ([...doomed].some(({ region }) => region.has(place))) continue
    const objects = objectsAt(results, places)
    yield warning({
      kind: 'snag',
      message: `The player can get into a tight spot at ${listed(objects)}, and out again only by struggling.`,
      position: positionOf(results, place),
      replay: replays.show(wayAlong(results, situation, edge), { shown: () => true })?.replay ?? null,
      objects,
    })
  }
}
