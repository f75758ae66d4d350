import { distance, fromTriple } from '../../geometry/vec3.ts'
import type { Stance, Thing } from '../../play/baked.ts'
import { endingOf } from '../../play/crossing.ts'
import type { Edge, Place } from '../ground/ground.ts'
import { warning, type Finding } from '../report.ts'
import { about, MOST_ROWS, positionOf, type Results } from './results.ts'

/** Metres, as the crow flies, from a fall to where the player is put back. */
const LONG_WAY = 30

/** The moves that end in a hazard, each once for each place that the player is then put back to. */
export function* fallsIntoHazards({
  logic,
  search,
}: Results): Generator<{ edges: readonly Edge[]; hazard: Thing; back: Stance }> {
  const seen = new Map<string, Set<readonly Edge[]>>()
  for (const { story, doing } of search.situations.flatMap(({ ways }) =>
    ways.filter((way) => way.story.journeys.at(0)?.cause === 'hazard'),
  )) {
    const back = story.journeys[0].to
    const zone = story.entered.find((one) => endingOf(logic, one) === 'return')
    if (!back || zone === undefined || doing.exit?.edges[0][0] !== story.journeys[0].edge) continue
    const lists = seen.get(back.position.join()) ?? new Set()
    seen.set(back.position.join(), lists)
    for (const edges of doing.exit.edges)
      if (lists.size < lists.add(edges).size)
        yield { edges, hazard: logic.things[logic.zones[zone].thing], back }
  }
}

/** For each hazard, if even its nearest safe point is far off. A player who dodges one has only themself to blame. */
export function findLongFalls(results: Results): Finding[] {
  const { survey } = results
  const shortest = new Map<Thing, { place: Place; length: number }>()
  for (const { edges, hazard, back } of fallsIntoHazards(results)) {
    for (const place of edges.map((edge) => survey.startOf(edge))) {
      const length = distance(survey.feetAt(place), fromTriple(back.position))
      if (length < (shortest.get(hazard)?.length ?? Infinity)) shortest.set(hazard, { place, length })
    }
  }
  return [...shortest]
    .filter(([, { length }]) => length > LONG_WAY)
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, MOST_ROWS / 2)
    .map(([{ id }, { place, length }]) => {
      const message = `Touching "${id}" sends the player at least ${about(length)} m back. Paint a safe volume before it.`
      return warning({ kind: 'long-way-back', message, position: positionOf(results, place), objects: [id] })
    })
}
