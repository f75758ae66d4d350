import { NOTHING_CARRIED, stateOnEntering } from '../../play/campaign/travel.ts'
import type { Visit } from '../../playtest/playtest.ts'
import type { Origin } from '../evidence/origins.ts'
import type { Results } from '../findings/results.ts'
import type { Entrance } from '../level-game.ts'
import type { Values } from '../puzzle/facts.ts'

/** In a game, how the playtester came into the level, with what they brought. */
export function entranceOf(
  { logic, home }: Results,
  { carried = NOTHING_CARRIED }: Visit,
): Entrance | undefined {
  return home && { state: stateOnEntering(logic, undefined, carried, home.entry.at), isFirst: true }
}

export function firstValuesOf(results: Results, visit: Visit): Values {
  const { facts } = results.search.parts.model
  const entrance = entranceOf(results, visit)
  return entrance ? facts.valuesOf(entrance.state) : facts.initial
}

/** A first arrival that the search has, and that differs from the playtester's in nothing that the level looks at. */
export function originLike(results: Results, visit: Visit): Origin | undefined {
  const { search, paths, overview, home } = results
  const { imported } = search.parts.model.knowledge.sharing
  const values = firstValuesOf(results, visit)
  const isLike = ({ isFirst, at, moment }: Origin['entry']): boolean =>
    isFirst && at === home?.entry.at && [...imported].every((fact) => moment.values[fact] === values[fact])
  if (!home || isLike(home.entry)) return home
  const entrances = search.root.ways.filter(({ doing }) => doing.entry && isLike(doing.entry))
  const entrance = paths.shortestFirst(entrances).at(0)
  return entrance?.doing.entry && overview.tour.origins.of(entrance, entrance.doing.entry)
}
