import { distance, fromTriple } from '../../geometry/vec3.ts'
import type { ScriptFault } from '../../play/baked.ts'
import { NONE } from '../explore/graph.ts'
import { error, warning, type Finding } from '../report.ts'
import type { Sequel } from '../search/consequences.ts'
import type { Way } from '../search/search.ts'
import { fewClustersOf } from './clusters.ts'
import { about, listed, MOST_ROWS, objectsAt, placeOf, type Inquiry } from './inquiry.ts'

/** Metres, as the crow flies, from a fall to where the player is put back. */
const LONG_WAY = 30

export function faultKey({ file, line, message }: ScriptFault): string {
  return line === undefined ? `${file} ${message}` : `${file} ${line}`
}

export function scriptError(
  { message, file, line, column }: ScriptFault,
  more: Partial<Finding> = {},
): Finding {
  const place = [file, line].filter((part) => part !== undefined).join(':')
  const source = file === undefined ? undefined : { file, ...(line && { line }), ...(column && { column }) }
  return error({
    kind: 'script-error',
    message: place ? `${place}: ${message}` : message,
    ...(source && { source }),
    ...more,
  })
}

/** Those that the player sets off. `told` holds the keys of those that have been reported already. */
export function* findScriptErrors(inquiry: Inquiry, told: Set<string>): Generator<Finding> {
  const { ways, witness, graph, search, spawn } = inquiry
  for (const way of [undefined, ...ways]) {
    for (const fault of (way?.sequel ?? search.start).errors) {
      const key = faultKey(fault)
      if (told.has(key) || told.size >= 2 * MOST_ROWS) continue
      told.add(key)
      const follows = ({ errors }: Sequel): boolean => errors.some((one) => faultKey(one) === key)
      const evidence = witness.show(way, {
        follows,
        shown: ({ errors }) => errors.some((one) => faultKey(one) === key),
      })
      const node = way?.site?.node ?? (way?.links ? graph.from[way.links[0].edges[0]] : NONE)
      yield scriptError(fault, {
        position: node === NONE ? spawn.position : placeOf(inquiry, node),
        objects: evidence?.steps.slice(-1).flatMap(({ object }) => object ?? []) ?? [],
        ...(evidence && { replay: evidence.replay, steps: evidence.steps }),
      })
    }
  }
}

/** Places where the player is caught or crushed, so that the game has to put them back. */
export function* findSnags(inquiry: Inquiry): Generator<Finding> {
  const { ways, graph, witness, explorer } = inquiry
  const snags = new Map<number, Way>()
  for (const way of ways) {
    const edge = way.sequel.journeys.find(({ cause }) => cause === 'stuck')?.edge ?? NONE
    if (edge !== NONE && graph.from[edge] !== NONE && !snags.has(graph.from[edge]))
      snags.set(graph.from[edge], way)
  }
  for (const cluster of fewClustersOf(
    [...snags],
    ([node]) => graph.feet(node),
    8 * explorer.scout.gauge.radius,
    MOST_ROWS / 2,
  )) {
    const [[node, way]] = cluster
    const follows = ({ journeys }: Sequel): boolean => journeys.some(({ cause }) => cause === 'stuck')
    const evidence = witness.show(way, { follows, shown: ({ outcome }) => outcome === 'stuck' })
    if (!evidence) continue
    const objects = objectsAt(
      inquiry,
      cluster.map(([one]) => one),
    )
    yield warning({
      kind: 'snag',
      message: `The player can be caught at ${listed(objects)} with no room to be pushed free, and is then put back.`,
      position: placeOf(inquiry, node),
      replay: evidence.replay,
      objects,
      steps: evidence.steps,
    })
  }
}

/** For each hazard, if even its nearest safe point is far off. A player who dodges one has only themself to blame. */
export function findLongFalls(inquiry: Inquiry): Finding[] {
  const { ways, graph, logic } = inquiry
  const shortest = new Map<number, { node: number; length: number }>()
  for (const { sequel, links } of ways) {
    const [journey] = sequel.journeys
    const zone = sequel.entered.find((one) => logic.things[logic.zones[one].thing].role?.type === 'hazard')
    if (journey?.cause !== 'hazard' || !journey.to || zone === undefined) continue
    const back = fromTriple(journey.to.position)
    for (const edge of links?.flatMap(({ edges }) => edges) ?? []) {
      const length = distance(graph.feet(graph.from[edge]), back)
      if (length < (shortest.get(zone)?.length ?? Infinity))
        shortest.set(zone, { node: graph.from[edge], length })
    }
  }
  return [...shortest]
    .filter(([, { length }]) => length > LONG_WAY)
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, MOST_ROWS / 2)
    .map(([zone, { node, length }]) => {
      const { id } = logic.things[logic.zones[zone].thing]
      const message = `Touching "${id}" sends the player at least ${about(length)} m back. Paint a safe volume before it.`
      return warning({ kind: 'long-way-back', message, position: placeOf(inquiry, node), objects: [id] })
    })
}
