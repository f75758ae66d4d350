import { toTriple, type Triple } from '../../geometry/vec3.ts'
import type { Logic } from '../../play/baked.ts'
import type { Evidence, Witness } from '../evidence/witness.ts'
import { NONE, type Graph } from '../explore/graph.ts'
import type { Search, Searching, Situation, Way } from '../search/search.ts'

/** A finished search, and the means to question it. */
export interface Inquiry extends Searching {
  logic: Logic
  graph: Graph
  search: Search
  witness: Witness
  /** Every way in the search, those nearest to the start first. */
  ways: Way[]
  hasGoal: boolean
  doomed: Set<Situation>
  walkthrough: Evidence | undefined
  struggled: number[]
}

/** Rows of one kind, past which nobody reads on. */
export const MOST_ROWS = 12

export function placeOf({ graph }: Inquiry, node: number): Triple {
  return toTriple(graph.feet(node))
}

/** A way that ends with this edge, for a replay of getting somewhere within a situation. */
export function wayTo({ graph, consequences }: Inquiry, from: Situation, edge: number): Way {
  const link = { to: NONE, condition: graph.condition[edge], crossings: graph.crossings[edge], edges: [edge] }
  return { from, to: undefined, links: [link], sequel: consequences.ofEdge(from.state, edge) }
}

/** What these nodes stand on or against, the commonest first. */
export function objectsAt({ graph, logic }: Inquiry, nodes: number[], most = 4): string[] {
  const counts = new Map<number, number>()
  for (const node of nodes) counts.set(graph.object[node], (counts.get(graph.object[node]) ?? 0) + 1)
  return [...counts]
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .flatMap(([object]) => logic.objectIds[object] ?? [])
    .slice(0, most)
}

/** Such as `"a", "b" and "c"`. */
export function listed(ids: string[]): string {
  const quoted = ids.map((id) => `"${id}"`)
  return quoted.length > 1 ? `${quoted.slice(0, -1).join(', ')} and ${quoted.at(-1)}` : quoted.join('')
}

/** To a figure that is worth reading. */
export function about(value: number): string {
  return value < 9.95 ? value.toFixed(1) : value.toFixed(0)
}
