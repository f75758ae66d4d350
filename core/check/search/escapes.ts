import type { Explorer } from '../explore/explorer.ts'
import { NONE, type Graph } from '../explore/graph.ts'
import type { Layout } from '../explore/layouts.ts'
import { EFFORT, SPOT } from '../explore/move.ts'
import type { Search, Situation } from './search.ts'
import type { Region } from './terrain.ts'

/** The nodes of a dead end from which a finer escape is tried, at most, and the same when nothing leads to a goal. */
const MOST_TRIED = 128
const MOST_TRIED_UNWON = 2048
/** A dead end of up to this many nodes is tight enough to be struggled in, from this many of them. */
const TIGHT = 60
const MOST_STRUGGLING = 12

/** The next efforts to make in places that seem to have no way out. The harder waits for the easier. */
export function untriedEscapes(
  explorer: Explorer,
  search: Search,
  doomed: Set<Situation>,
): { effort: number; untried: Map<Layout, Set<number>> } {
  const { graph } = explorer
  const { terrain, situations } = search
  const regions = [...new Set([...doomed].map(({ region }) => region))]
  const rims = new Map<number, number[]>()
  const rimOf = (island: number): number[] => {
    let nodes = rims.get(island)
    if (!nodes)
      rims.set(island, (nodes = [...terrain.nodesOn(island)].filter((node) => isOnRim(graph, node))))
    return nodes
  }

  function untriedIn(some: Region[], effort: number, most: number): Map<Layout, Set<number>> {
    const untried = new Map<Layout, Set<number>>()
    for (const { islands, layout } of some) {
      const sample = sampleOf(islands.flatMap(rimOf), most)
      const left = sample.filter((node) => !explorer.knows(graph.history[node], layout, effort))
      // An attempt adds a few nodes of its own, which need not all be tried in turn.
      if (left.length * 2 > sample.length)
        untried.set(layout, new Set([...(untried.get(layout) ?? []), ...left]))
    }
    return untried
  }

  const untried = untriedIn(
    regions,
    EFFORT.thorough,
    doomed.size === situations.length ? MOST_TRIED_UNWON : MOST_TRIED,
  )
  if (untried.size > 0) return { effort: EFFORT.thorough, untried }
  const sound = new Set(situations.flatMap((one) => (doomed.has(one) ? [] : one.region.main)))
  const tight = regions.filter(
    ({ islands, exits, main }) =>
      exits.length === 0 &&
      !sound.has(main) &&
      islands.reduce((sum, island) => sum + terrain.sizeOf(island), 0) <= TIGHT,
  )
  return { effort: EFFORT.desperate, untried: untriedIn(tight, EFFORT.desperate, MOST_STRUGGLING) }
}

/** A sample by number stays the same from pass to pass, and from one layout to the next. */
function sampleOf(nodes: number[], most: number): number[] {
  let sparseness = 1
  while (nodes.length > most * sparseness) sparseness *= 2
  return nodes.filter((node) => (Math.imul(node, 0x9e3779b1) >>> 8) % sparseness === 0)
}

function isOnRim(graph: Graph, node: number): boolean {
  if (graph.spot[node] !== SPOT.lattice || graph.firstEdge[node] === NONE) return true
  for (let edge = graph.firstEdge[node]; edge !== NONE; edge = graph.nextEdge[edge])
    if (graph.crossings[edge] !== 0) return true
  return false
}
