import type { Explorer } from '../explore/explorer.ts'
import { NONE } from '../explore/graph.ts'
import type { Layout } from '../explore/layouts.ts'
import { SPOT } from '../explore/move.ts'
import { doomedIn } from './prospects.ts'
import { Search, type Searching, type Situation, type Strategy } from './search.ts'
import type { Region, Terrain } from './terrain.ts'

export interface SolveOptions {
  hasGoal: boolean
  /** Up to this many situations, a puzzle is searched in every order. */
  mostExact: number
  onPass: (search: Search) => void
}

export interface Solution {
  /** The last pass. */
  search: Search
  /** What stopped it, if it did not finish. */
  limit?: 'budget' | 'area' | 'states'
}

/** Past this many, the search gives up on a puzzle. */
const MOST_SITUATIONS = 200_000
/** The nodes of a dead end from which a finer escape is tried, at most, and the same when nothing leads to a goal. */
const MOST_TRIED = 128
const MOST_TRIED_UNWON = 2048

/** Searches and explores by turns, until the search lacks no ground and every dead end has had a finer try. */
export async function solve(
  context: Searching,
  { hasGoal, mostExact, onPass }: SolveOptions,
): Promise<Solution> {
  const { explorer } = context
  let strategy: Strategy = 'eager'
  let terrain: Terrain | undefined
  for (;;) {
    const search: Search = new Search(
      context,
      strategy,
      strategy === 'exact' ? mostExact : MOST_SITUATIONS,
      terrain,
    )
    onPass(search)
    terrain = search.terrain
    if (strategy === 'exact' && search.overflowed) {
      strategy = 'forgetful'
    } else if (search.needsAnotherPass) {
      if (explorer.isSpent) return { search, limit: explorer.isFull ? 'area' : 'budget' }
      for (const [layout, nodes] of search.wanted) await explorer.flood(layout, [...nodes])
      if (search.wanted.size > 0) terrain = undefined
    } else if (search.overflowed) {
      return { search, limit: 'states' }
    } else if (strategy === 'eager' && search.reduced) {
      strategy = 'exact'
    } else {
      const untried = untriedEscapes(explorer, search, doomedIn(search, hasGoal))
      if (untried.size === 0) return { search }
      if (explorer.isSpent) return { search, limit: explorer.isFull ? 'area' : 'budget' }
      for (const [layout, nodes] of untried) {
        const left = [...nodes].filter((node) => !explorer.knows(explorer.graph.history[node], layout, true))
        await explorer.flood(layout, left, true)
      }
      terrain = undefined
    }
  }
}

function untriedEscapes(
  explorer: Explorer,
  search: Search,
  doomed: Set<Situation>,
): Map<Layout, Set<number>> {
  const { graph } = explorer
  const most = doomed.size === search.situations.length ? MOST_TRIED_UNWON : MOST_TRIED
  const untried = new Map<Layout, Set<number>>()
  const edgeNodes = new Map<number, number[]>()
  const edgeOf = (island: number): number[] => {
    let nodes = edgeNodes.get(island)
    if (!nodes)
      edgeNodes.set(
        island,
        (nodes = [...search.terrain.nodesOn(island)].filter((node) => isAtEdge(explorer, node))),
      )
    return nodes
  }
  for (const region of new Set<Region>([...doomed].map((situation) => situation.region))) {
    const nodes = region.islands.flatMap(edgeOf)
    // A sample by number stays the same from pass to pass, and from one layout to the next.
    let sparseness = 1
    while (nodes.length > most * sparseness) sparseness *= 2
    const sample = nodes.filter((node) => (Math.imul(node, 0x9e3779b1) >>> 8) % sparseness === 0)
    const left = sample.filter((node) => !explorer.knows(graph.history[node], region.layout, true))
    // An attempt adds a few nodes of its own, which need not all be tried in turn.
    if (left.length * 2 > sample.length)
      untried.set(region.layout, new Set([...(untried.get(region.layout) ?? []), ...left]))
  }
  return untried
}

function isAtEdge({ graph }: Explorer, node: number): boolean {
  if (graph.spot[node] !== SPOT.lattice || graph.firstEdge[node] === NONE) return true
  for (let edge = graph.firstEdge[node]; edge !== NONE; edge = graph.nextEdge[edge])
    if (graph.crossings[edge] !== 0) return true
  return false
}
