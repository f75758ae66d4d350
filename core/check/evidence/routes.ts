import { NONE, type Graph } from '../explore/graph.ts'
import type { Layout } from '../explore/layouts.ts'
import { kindOf, MOVE } from '../explore/move.ts'
import type { Passable } from '../search/terrain.ts'
import { Heap } from './heap.ts'

export interface RouteRules {
  layout: Layout
  passable: Passable
  /** Keep to the edges that first found each node, which repeat to the bit, however far round they go. */
  exact: boolean
  barred: (edge: number) => boolean
}

// In ticks. Walking is likelier to repeat than a jump, and a zone may set something off.
const FEAT = 60
const ZONE = 30
const INEXACT = 100_000

export function costOf(graph: Graph, edge: number): number {
  if (kindOf(graph.move[edge]) === MOVE.struggle) return INEXACT
  const walks = kindOf(graph.move[edge]) <= MOVE.stride
  return graph.ticks[edge] + (walks ? 0 : FEAT) + (graph.crossings[edge] === 0 ? 0 : ZONE)
}

/** The quickest ways from one node, worked out only as far as they are asked for. */
export class Routes {
  private readonly graph: Graph
  private readonly rules: RouteRules
  private readonly costs: Float32Array
  private readonly via: Int32Array
  private readonly done: Uint8Array
  private readonly order: number[] = []
  private readonly frontier = new Heap()

  constructor(graph: Graph, from: number, rules: RouteRules) {
    this.graph = graph
    this.rules = rules
    this.costs = new Float32Array(graph.nodes).fill(Infinity)
    this.via = new Int32Array(graph.nodes).fill(NONE)
    this.done = new Uint8Array(graph.nodes)
    this.costs[from] = 0
    this.frontier.push(from, 0)
  }

  /** The nearest node that is wanted, or `NONE` if there is none within this many ticks. */
  nearest(wanted: (node: number) => boolean, most = Infinity): number {
    for (let at = 0; at < this.order.length || this.settleNext(); at++) {
      if (this.costs[this.order[at]] > most) break
      if (wanted(this.order[at])) return this.order[at]
    }
    return NONE
  }

  /** The edges to a node that `nearest` gave. */
  to(node: number): number[] {
    const edges: number[] = []
    for (let at = node; this.via[at] !== NONE; at = this.graph.from[this.via[at]]) edges.push(this.via[at])
    return edges.reverse()
  }

  private settleNext(): boolean {
    const { graph, costs, done, frontier } = this
    const { layout, passable, exact, barred } = this.rules
    while (frontier.size > 0) {
      const node = frontier.pop()
      if (done[node]) continue
      done[node] = 1
      this.order.push(node)
      for (let edge = graph.firstEdge[node]; edge !== NONE; edge = graph.nextEdge[edge]) {
        const to = graph.to[edge]
        if (to < 0 || done[to]) continue
        const cost = costs[node] + (exact ? (graph.parent[to] === edge ? 1 : INEXACT) : costOf(graph, edge))
        if (cost >= costs[to] || !passable.allows(graph.crossings[edge]) || barred(edge)) continue
        if (!layout.meets(graph.conditions.all[graph.condition[edge]])) continue
        costs[to] = cost
        this.via[to] = edge
        frontier.push(to, cost)
      }
      return true
    }
    return false
  }
}
