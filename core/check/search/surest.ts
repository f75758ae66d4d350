import type { Graph } from '../explore/graph.ts'
import { lengthOf } from '../explore/heading.ts'
import type { Sequel } from './consequences.ts'
import type { Site } from './sites.ts'

export interface Choice {
  site: Site
  sequel: Sequel
}

/**
 * Of places where an act leads to the same, given best first, the one to use. A ride is taken from their middle,
 * because at the rim of a lift that is flush with the floor, a hair's breadth decides whether it carries the player.
 */
export function surest(choices: Choice[], graph: Graph): Choice {
  const [first] = choices
  if (!first.sequel.carried) return first
  const rides = choices.filter(({ site, sequel }) => sequel.carried && site.jump === first.site.jump)
  const meanOf = (along: (node: number) => number): number =>
    rides.reduce((sum, { site }) => sum + along(site.node), 0) / rides.length
  const [x, z] = [meanOf((node) => graph.x(node)), meanOf((node) => graph.z(node))]
  const offset = ({ site }: Choice): number => lengthOf(graph.x(site.node) - x, graph.z(site.node) - z)
  return rides.reduce((best, choice) => (offset(choice) < offset(best) ? choice : best))
}
