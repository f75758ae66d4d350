import { append } from '../append.ts'
import type { Explorer } from '../explore/explorer.ts'
import { NONE, type Graph } from '../explore/graph.ts'
import type { Layout } from '../explore/layouts.ts'
import { EFFORT, EFFORTS } from '../explore/move.ts'
import { strongComponents } from './components.ts'

/** Edges that do the same: from one island to another, or to an ending, on one condition and over the same zones. */
export interface Link {
  to: number
  condition: number
  crossings: number
  edges: number[]
}

/** Islands that can all reach each other in some layout without crossing a zone. */
export interface Region {
  number: number
  layout: Layout
  islands: number[]
  /** Its largest island. */
  main: number
  /** Those that go to the same place are together. */
  exits: Link[][]
  /** Nodes yet to be expanded in this layout. */
  unknown: number[]
}

/** The zones that may be crossed freely. */
export interface Passable {
  key: string
  allows: (crossings: number) => boolean
}

export const NO_ZONES: Passable = { key: '', allows: (crossings) => crossings === 0 }

/**
 * The graph as it now stands, made small. An island is a set of nodes that can all reach each other whatever
 * the puzzle does, such as a room. Only near something that moves does a node remain an island of its own.
 */
export class Terrain {
  /** Nodes added later are on no island. */
  readonly nodes: number
  readonly islandOf: Int32Array
  readonly islands: number

  private readonly explorer: Explorer
  private readonly graph: Graph
  private readonly varying: number
  private readonly steps: number
  /** Nodes in the order of their islands, and where each island starts among them. */
  private readonly members: Int32Array
  private readonly starts: Int32Array
  private readonly links: Link[] = []
  private readonly firstLink: Int32Array
  private readonly nextLink: number[] = []
  /** By island and then by history, the nodes that may not have been expanded in a given layout. */
  private readonly unsure = new Map<number, Map<number, number[]>>()
  private readonly partitions = new Map<string, { of: Int32Array; regions: Map<number, Region> }>()
  private regions = 0

  constructor(explorer: Explorer) {
    const { graph, layouts } = explorer
    this.explorer = explorer
    this.graph = graph
    this.nodes = graph.nodes
    this.steps = explorer.steps
    this.varying = layouts.varies.filter(Boolean).length
    const constant = graph.conditions.all.map((list) =>
      list.every((fixture, at) => at % 2 === 1 || !layouts.varies[fixture]),
    )
    const { of, count } = strongComponents({
      count: graph.nodes,
      first: graph.firstEdge,
      next: graph.nextEdge,
      target: (edge) =>
        graph.crossings[edge] === 0 && constant[graph.condition[edge]] ? graph.to[edge] : NONE,
    })
    this.islandOf = of
    this.islands = count
    this.starts = new Int32Array(count + 1)
    this.members = new Int32Array(graph.nodes)
    this.firstLink = new Int32Array(count).fill(NONE)
    this.listMembers()
    const settled = graph.histories.all.map((entries) =>
      entries.some((entry) => entry % EFFORTS === EFFORT.usual && constant[entry / EFFORTS]),
    )
    for (let island = 0; island < count; island++) this.survey(island, constant, settled)
  }

  /** Whether a fixture that it took for fixed has since been seen to move. */
  get isStale(): boolean {
    return this.explorer.layouts.varies.filter(Boolean).length !== this.varying
  }

  get isCurrent(): boolean {
    return !this.isStale && this.explorer.steps === this.steps
  }

  sizeOf(island: number): number {
    return this.starts[island + 1] - this.starts[island]
  }

  nodesOn(island: number): Int32Array {
    return this.members.subarray(this.starts[island], this.starts[island + 1])
  }

  /** By island, a number that is the same for those that can reach each other. */
  partition(layout: Layout, passable: Passable): Int32Array {
    return this.partitionFor(layout, passable).of
  }

  regionOf(island: number, layout: Layout): Region {
    const { of, regions } = this.partitionFor(layout, NO_ZONES)
    let region = regions.get(of[island])
    if (!region) regions.set(of[island], (region = this.describe(of, of[island], layout)))
    return region
  }

  /** Every island that can be reached from this one, whether or not there is a way back. */
  reachFrom(island: number, layout: Layout, passable: Passable): Set<number> {
    const reached = new Set([island])
    for (const from of reached) {
      for (let link = this.firstLink[from]; link !== NONE; link = this.nextLink[link]) {
        const to = this.targetOf(link, layout, passable)
        if (to >= 0) reached.add(to)
      }
    }
    return reached
  }

  private targetOf(link: number, layout: Layout, passable: Passable): number {
    const { to, condition, crossings } = this.links[link]
    return passable.allows(crossings) && layout.meets(this.graph.conditions.all[condition]) ? to : NONE
  }

  private partitionFor(layout: Layout, passable: Passable): { of: Int32Array; regions: Map<number, Region> } {
    const key = `${layout.number} ${passable.key}`
    let partition = this.partitions.get(key)
    if (!partition) {
      const target = (link: number): number => this.targetOf(link, layout, passable)
      const { of } = strongComponents({
        count: this.islands,
        first: this.firstLink,
        next: this.nextLink,
        target,
      })
      this.partitions.set(key, (partition = { of, regions: new Map() }))
    }
    return partition
  }

  private describe(of: Int32Array, part: number, layout: Layout): Region {
    const islands: number[] = []
    const exits = new Map<string, Link[]>()
    const unknown: number[] = []
    let main = NONE
    for (let island = 0; island < this.islands; island++) {
      if (of[island] !== part) continue
      islands.push(island)
      if (main === NONE || this.sizeOf(island) > this.sizeOf(main)) main = island
      for (const [history, nodes] of this.unsure.get(island) ?? []) {
        if (!this.explorer.knows(history, layout)) for (const node of nodes) unknown.push(node)
      }
      for (let at = this.firstLink[island]; at !== NONE; at = this.nextLink[at]) {
        const link = this.links[at]
        const { to, crossings } = link
        if (crossings === 0 && to >= 0 && of[to] === part) continue
        if (!layout.meets(this.graph.conditions.all[link.condition])) continue
        // Crossing a zone may move things, and then it matters just where the player ends up.
        append(exits, `${crossings} ${crossings === 0 && to >= 0 ? of[to] : to}`, link)
      }
    }
    return { number: this.regions++, layout, islands, main, exits: [...exits.values()], unknown }
  }

  private listMembers(): void {
    const { starts, islandOf, members } = this
    for (const island of islandOf) starts[island + 1]++
    for (let island = 0; island < this.islands; island++) starts[island + 1] += starts[island]
    const next = starts.slice()
    for (let node = 0; node < this.nodes; node++) members[next[islandOf[node]]++] = node
  }

  private survey(island: number, constant: boolean[], settled: boolean[]): void {
    const { graph, islandOf } = this
    const links = new Map<string, Link>()
    const unsure = new Map<number, number[]>()
    for (const node of this.nodesOn(island)) {
      if (!settled[graph.history[node]]) append(unsure, graph.history[node], node)
      for (let edge = graph.firstEdge[node]; edge !== NONE; edge = graph.nextEdge[edge]) {
        const to = graph.to[edge] < 0 ? graph.to[edge] : islandOf[graph.to[edge]]
        const crossings = graph.crossings[edge]
        if (to === island && crossings === 0) continue
        const condition = constant[graph.condition[edge]] ? 0 : graph.condition[edge]
        const key = `${to} ${condition} ${crossings}`
        const link = links.get(key)
        if (link) link.edges.push(edge)
        else links.set(key, { to, condition, crossings, edges: [edge] })
      }
    }
    if (unsure.size > 0) this.unsure.set(island, unsure)
    for (const link of links.values()) {
      this.nextLink.push(this.firstLink[island])
      this.firstLink[island] = this.links.push(link) - 1
    }
  }
}
