import type { Search, Situation, Way } from './search.ts'
import { append } from '../append.ts'

export const isWin = ({ sequel }: Pick<Way, 'sequel'>): boolean => sequel.state.puzzle.won

/**
 * The situations with no way on to a win or, in a level that cannot be won by design, back to the start.
 * One from which the search could not see everything gets the benefit of the doubt.
 */
export function doomedIn(
  { situations, terrain, start }: Search,
  hasGoal: boolean,
  mayTake: (way: Way) => boolean = () => true,
): Set<Situation> {
  const sources = new Map<Situation, Situation[]>()
  for (const from of situations)
    for (const way of from.ways) if (way.to && mayTake(way)) append(sources, way.to, from)
  const home = terrain.islandOf[start.node]
  const isHopeful = ({ open, ways, region }: Situation): boolean =>
    open || (hasGoal ? ways.some(isWin) : region.islands.includes(home))
  const hopeful = new Set(situations.filter(isHopeful))
  for (const situation of hopeful) for (const source of sources.get(situation) ?? []) hopeful.add(source)
  return new Set(situations.filter((situation) => !hopeful.has(situation)))
}
