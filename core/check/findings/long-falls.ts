import { distance, fromTriple } from '../../geometry/vec3.ts'
import { warning, type Finding } from '../report.ts'
import { about, MOST_ROWS, placeOf, type Inquiry } from './inquiry.ts'

/** Metres, as the crow flies, from a fall to where the player is put back. */
const LONG_WAY = 30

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
