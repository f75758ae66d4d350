import type { Explorer } from './explorer.ts'
import { NONE, type Edge, type Place } from './ground.ts'
import type { Layout } from './layouts.ts'

interface List {
  /** The node's newest edge when it was made. */
  newest: Edge
  edges: Edge[]
}

const MOST_LISTS = 400_000

/** The edges from each node that hold in a layout. Beside a lift, a node has edges for dozens of its poses. */
export class EdgeLists {
  private readonly explorer: Explorer
  /** By node, for those whose moves meet no fixture. */
  private readonly fixed: (List | undefined)[] = []
  /** By layout, and then by node. */
  private varying: (Map<Place, List> | undefined)[] = []
  private count = 0

  constructor(explorer: Explorer) {
    this.explorer = explorer
  }

  /** Nothing if the node has yet to be expanded there. */
  of(node: Place, layout: Layout): readonly Edge[] | undefined {
    const { explorer, fixed } = this
    const { nodes, edges, conditions, histories } = explorer.graph
    const newest = nodes.firstEdge[node]
    const known = fixed[node] ?? this.varying[layout.number]?.get(node)
    if (known?.newest === newest) return known.edges
    if (!explorer.knows(nodes.history[node], layout)) return undefined

    const list: List = { newest, edges: [] }
    let isFixed = histories.all[nodes.history[node]].includes(0)
    for (let edge = newest; edge !== NONE; edge = edges.next[edge]) {
      isFixed &&= edges.condition[edge] === 0
      if (layout.meets(conditions.all[edges.condition[edge]])) list.edges.push(edge)
    }
    while (fixed.length <= node) fixed.push(undefined)
    fixed[node] = isFixed ? list : undefined
    if (isFixed) return list.edges
    if (++this.count % MOST_LISTS === 0) this.varying = []
    ;(this.varying[layout.number] ??= new Map()).set(node, list)
    return list.edges
  }
}
