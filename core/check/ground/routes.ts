import FlatQueue from 'flatqueue'
import type { Graph } from './graph.ts'
import { NONE, type Edge, type Place } from './ground.ts'
import type { Layout } from './layouts.ts'
import { isWalk, MOVE } from './move.ts'
import type { Passage } from './regions.ts'

export interface RouteRules {
  /** Keep to the edges that first found each place, which repeat to the bit, however far round they go. */
  exact?: boolean
  barred?: (edge: Edge) => boolean
}

// In ticks. Walking is likelier to repeat than a jump, and a zone may set something off.
const FEAT = 60
const ZONE = 30
const INEXACT = 100_000

export function costOf({ edges }: Graph, edge: Edge): number {
  if (edges.kind[edge] === MOVE.struggle) return INEXACT
  return edges.ticks[edge] + (isWalk(edges.kind[edge]) ? 0 : FEAT) + (edges.crossing[edge] === 0 ? 0 : ZONE)
}

/** The quickest ways from one place, worked out only as far as they are asked for. */
export class Routes {
  private readonly graph: Graph
  private readonly layout: Layout
  private readonly passage: Passage
  private readonly rules: RouteRules
  private readonly costs: Float32Array
  private readonly via: Int32Array
  private readonly done: Uint8Array
  private readonly order: Place[] = []
  private readonly frontier = new FlatQueue<Place>()

  constructor(graph: Graph, from: Place, [layout, passage]: [Layout, Passage], rules: RouteRules) {
    this.graph = graph
    this.layout = layout
    this.passage = passage
    this.rules = rules
    this.costs = new Float32Array(graph.nodeCount).fill(Infinity)
    this.via = new Int32Array(graph.nodeCount).fill(NONE)
    this.done = new Uint8Array(graph.nodeCount)
    this.costs[from] = 0
    this.frontier.push(from, 0)
  }

  /** The nearest place that is wanted, or `NONE` if there is none within this many ticks. */
  nearest(wanted: (place: Place) => boolean, most = Infinity): Place {
    for (let at = 0; at < this.order.length || this.settleNext(); at++) {
      if (this.costs[this.order[at]] > most) break
      if (wanted(this.order[at])) return this.order[at]
    }
    return NONE
  }

  /** The edges to a place that `nearest` gave. */
  to(place: Place): Edge[] {
    const edges: Edge[] = []
    for (let at = place; this.via[at] !== NONE; at = this.graph.edges.from[this.via[at]])
      edges.push(this.via[at])
    return edges.reverse()
  }

  /** Where an edge of a route leaves the player, which may be through a teleporter. */
  endOf(edge: Edge): Place {
    return this.passage.leadsTo(this.graph.edges.crossing[edge], this.graph.edges.to[edge])
  }

  private settleNext(): boolean {
    const { graph, costs, done, frontier, layout } = this
    const { nodes, edges, conditions } = graph
    const { exact, barred } = this.rules
    for (let node = frontier.pop(); node !== undefined; node = frontier.pop()) {
      if (done[node]) continue
      done[node] = 1
      this.order.push(node)
      for (let edge = nodes.firstEdge[node]; edge !== NONE; edge = edges.next[edge]) {
        const to = this.endOf(edge)
        if (to === NONE || done[to] !== 0) continue
        const cost = costs[node] + (exact ? (nodes.parent[to] === edge ? 1 : INEXACT) : costOf(graph, edge))
        if (cost >= costs[to] || !layout.meets(conditions.all[edges.condition[edge]]) || barred?.(edge))
          continue
        costs[to] = cost
        this.via[to] = edge
        frontier.push(to, cost)
      }
      return true
    }
    return false
  }
}
