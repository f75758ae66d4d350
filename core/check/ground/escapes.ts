import type { Explorer } from './explorer.ts'
import type { Graph } from './graph.ts'
import { NONE } from './ground.ts'
import type { Islands } from './islands.ts'
import { EFFORT, SPOT } from './move.ts'
import type { GraphRegion } from './regions.ts'

/** A dead end of up to this many nodes is tight enough to be struggled in, from this many of them. */
const TIGHT = 60
const MOST_STRUGGLING = 12

/**
 * Makes finer moves from up to `most` places on the rim of a region that seems to have no way out.
 * True if any led somewhere that it was not known to lead.
 */
export async function tryToEscape(
  { explorer, islands }: { explorer: Explorer; islands: Islands },
  region: GraphRegion,
  effort: number,
  most: number,
): Promise<boolean> {
  const { graph } = explorer
  const { layout } = region
  const members = region.islands()
  const isTight =
    region.exits.length === 0 && members.reduce((sum, one) => sum + islands.sizeOf(one), 0) <= TIGHT
  if (effort === EFFORT.desperate && !isTight) return false
  const rim = members.flatMap((island) => islands.nodesOn(island)).filter((node) => isOnRim(graph, node))
  const sample = sampleOf(graph, rim, effort === EFFORT.desperate ? MOST_STRUGGLING : most)
  const left = sample.filter((node) => !explorer.knows(graph.nodes.history[node], layout, effort))
  // An attempt adds a few nodes of its own, which need not all be tried in turn.
  if (left.length * 2 <= sample.length) return false

  const { nodeCount, edgeCount } = graph
  const reached: number[] = []
  await explorer.expand(layout, left, effort, (node) => reached.push(node))
  await explorer.flood(layout, reached)
  islands.update()

  const endOf = (edge: number): string => {
    const to = graph.edges.to[edge]
    return `${graph.edges.crossing[edge]} ${to < 0 ? to : islands.of(to)}`
  }
  const known = new Set(region.exits.flatMap(({ edges }) => edges.map(([edge]) => endOf(edge))))
  for (let edge = edgeCount; edge < graph.edgeCount; edge++) {
    const to = graph.edges.to[edge]
    const staysIn = to >= 0 && (region.has(to) || (to >= nodeCount && graph.nodes.spot[to] !== SPOT.lattice))
    const isQuiet = graph
      .stepsOf(graph.edges.crossing[edge])
      .flat()
      .every((zone) => region.access.passable[zone])
    if (!(staysIn && isQuiet) && !known.has(endOf(edge))) return true
    // New ground of any size may bring something within reach.
    if (to >= nodeCount && graph.nodes.spot[to] === SPOT.lattice) return true
  }
  return false
}

/** A sample by position stays the same from one layout to the next, and from one check to the next. */
function sampleOf(graph: Graph, nodes: number[], most: number): number[] {
  let sparseness = 1
  while (nodes.length > most * sparseness) sparseness *= 2
  const hashOf = (node: number): number =>
    Math.imul(
      Math.imul(Math.round(graph.x(node) * 16), 0x9e3779b1) ^ Math.round(graph.z(node) * 16),
      0x85ebca6b,
    ) >>> 12
  return nodes.filter((node) => hashOf(node) % sparseness === 0).sort((a, b) => a - b)
}

function isOnRim({ nodes, edges }: Graph, node: number): boolean {
  if (nodes.spot[node] !== SPOT.lattice || nodes.firstEdge[node] === NONE) return true
  for (let edge = nodes.firstEdge[node]; edge !== NONE; edge = edges.next[edge])
    if (edges.crossing[edge] !== 0) return true
  return false
}
