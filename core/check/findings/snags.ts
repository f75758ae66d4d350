import type { Vec3 } from '../../geometry/vec3.ts'
import { NONE } from '../explore/graph.ts'
import { warning, type Finding } from '../report.ts'
import type { Sequel } from '../search/consequences.ts'
import type { Way } from '../search/search.ts'
import { fewClustersOf } from './clusters.ts'
import { listed, MOST_ROWS, objectsAt, placeOf, wayTo, type Inquiry } from './inquiry.ts'

/** Snags this many radii apart are one. */
const ONE_SNAG = 8

export function* findSnags(inquiry: Inquiry): Generator<Finding> {
  yield* findCrushes(inquiry)
  yield* findTightSpots(inquiry)
}

function groupsOf<T>({ explorer }: Inquiry, items: T[], placeOf: (item: T) => Vec3): T[][] {
  return fewClustersOf(items, placeOf, ONE_SNAG * explorer.scout.gauge.radius, MOST_ROWS / 2)
}

/** Places where push-out fails, so that the game has to put the player back. */
function* findCrushes(inquiry: Inquiry): Generator<Finding> {
  const { ways, graph, witness, explorer, logic } = inquiry
  const crushes = new Map<number, Way>()
  for (const way of ways) {
    const edge = way.sequel.journeys.find(({ cause }) => cause === 'stuck')?.edge ?? NONE
    if (edge !== NONE && graph.from[edge] !== NONE && !crushes.has(graph.from[edge]))
      crushes.set(graph.from[edge], way)
  }
  for (const [[node, way]] of groupsOf(inquiry, [...crushes], ([one]) => graph.feet(one))) {
    const follows = ({ journeys }: Sequel): boolean => journeys.some(({ cause }) => cause === 'stuck')
    const evidence = witness.show(way, { follows, shown: ({ outcome }) => outcome === 'stuck' })
    if (!evidence) continue
    const movers = explorer
      .changesNear(node, way.from.state.layout, way.sequel.state.layout)
      .map((fixture) => logic.things[explorer.scout.fixtures[fixture].thing].id)
    const objects = movers.length > 0 ? movers : objectsAt(inquiry, [node])
    yield warning({
      kind: 'snag',
      message: `The player can be ${movers.length > 0 ? 'crushed by' : 'caught in'} ${listed(objects)}, and the game then has to put them back.`,
      position: placeOf(inquiry, node),
      replay: evidence.replay,
      objects,
      steps: evidence.steps,
    })
  }
}

/** Places that would be traps, had not random struggling happened on a way out. */
function* findTightSpots(inquiry: Inquiry): Generator<Finding> {
  const { struggled, search, doomed, graph, witness } = inquiry
  const { islandOf } = search.terrain
  for (const nodes of groupsOf(inquiry, struggled, (node) => graph.feet(node))) {
    const [node] = nodes
    const situation = search.situations.find(
      (one) => !doomed.has(one) && one.region.islands.includes(islandOf[node]),
    )
    if (!situation || graph.from[graph.parent[node]] === NONE) continue
    const objects = objectsAt(inquiry, nodes)
    yield warning({
      kind: 'snag',
      message: `The player can get into a tight spot at ${listed(objects)}, and out again only by struggling.`,
      position: placeOf(inquiry, node),
      replay:
        witness.show(wayTo(inquiry, situation, graph.parent[node]), { shown: () => true })?.replay ?? null,
      objects,
    })
  }
}
