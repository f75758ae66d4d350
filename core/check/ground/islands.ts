import { append } from '../append.ts'
import { StrongComponents } from '../components.ts'
import { columnsOf, resizedColumns } from './columns.ts'
import type { Explorer } from './explorer.ts'
import type { Graph } from './graph.ts'
import { NONE } from './ground.ts'
import { Lists } from './lists.ts'
import { EFFORT, EFFORTS, SPOT } from './move.ts'

/** What the puzzle can ever do to the ground. */
export interface Changeable {
  /** By fixture: the pose that it always has, or nothing if it can move or vanish. */
  fixed: readonly (number | undefined)[]
  /** By zone: whether going in or out of it can have any effect. */
  zones: readonly boolean[]
}

/** Edges that do the same: from one island to another, or to an ending, on one condition and over the same zones. */
export interface Link {
  /** A node, or an ending. */
  to: number
  /** Of the fixtures that can change. */
  condition: readonly number[]
  crossing: number
  edges: number[]
}

export interface Outline {
  links: Link[]
  /** By history, the nodes that may not have been expanded in a given layout. */
  unsure: [history: number, nodes: number[]][]
  /** Brinks from which no flight has been aimed since they were last expanded. */
  unaimed: number[]
}

const COLUMNS = {
  /** Towards the node that stands for its island. */
  parent: Int32Array,
  size: Int32Array,
  /** Round all the nodes of its island. */
  nextMember: Int32Array,
  /** Round those of them that may still matter to the outline. The island's own node is always among them. */
  nextOnRim: Int32Array,
  isOnRim: Uint8Array,
}

/**
 * The graph made small, and kept so as it grows. An island is a set of nodes that can all reach each other whatever
 * the puzzle does, such as a room. Only near something that moves does a node remain an island of its own.
 */
export class Islands {
  readonly changeable: Changeable
  private readonly explorer: Explorer
  private readonly graph: Graph
  private count = 0
  private columns = columnsOf(COLUMNS, 1024)
  private readonly outlines = new Map<number, Outline>()
  private readonly components = new StrongComponents()
  /** The graph's conditions without the fixtures that never change. */
  private readonly reduced = new Lists()
  private readonly reducedOf: number[] = [0]
  private readonly idleCrossings: boolean[] = [true]
  private readonly kinds: string[] = ['']
  private readonly settledHistories: boolean[] = [false]

  constructor(explorer: Explorer, changeable: Changeable) {
    this.explorer = explorer
    this.graph = explorer.graph
    this.changeable = changeable
  }

  /** The node that stands for its island. */
  of(node: number): number {
    const { parent } = this.columns
    let island = node
    while (island < this.count && parent[island] !== island) island = parent[island]
    return island
  }

  /** Whether its island, or any that has since become part of that, passes the test. */
  wasIn(node: number, test: (island: number) => boolean): boolean {
    const { parent } = this.columns
    for (let island = node; !test(island); island = parent[island])
      if (island >= this.count || parent[island] === island) return false
    return true
  }

  sizeOf(island: number): number {
    return island < this.count ? this.columns.size[island] : 1
  }

  nodesOn(island: number): number[] {
    const { nextMember } = this.columns
    const nodes = [island]
    for (let node = nextMember[island]; node !== island; node = nextMember[node]) nodes.push(node)
    return nodes
  }

  /** Those of its fixtures that can change, with their poses. */
  conditionOf(condition: number): readonly number[] {
    return this.reduced.all[this.reduce(condition)]
  }

  /** The same for crossings that differ only in zones that never do anything. */
  kindOf(crossing: number): string {
    return (this.kinds[crossing] ??= this.graph
      .stepsOf(crossing)
      .map((step) => step.filter((zone) => this.changeable.zones[zone]).join())
      .filter((step, at, all) => step !== all[at - 1])
      .join('>'))
  }

  /** Takes in what the explorer has found since the last time. */
  update(): void {
    const { explorer, graph } = this
    const roots = explorer.changed
    explorer.changed = []
    if (graph.nodeCount > this.columns.size.length)
      this.columns = resizedColumns(this.columns, 2 * graph.nodeCount)
    const { parent, size, nextMember, nextOnRim, isOnRim } = this.columns
    for (; this.count < graph.nodeCount; this.count++) {
      const node = this.count
      parent[node] = nextMember[node] = nextOnRim[node] = node
      size[node] = isOnRim[node] = 1
      roots.push(node)
    }
    const islands = roots.map((node) => this.reopen(node))
    const merged: number[][] = []
    this.components.find(
      islands,
      (island) => this.freeNeighboursOf(island),
      (members) => members.length > 1 && merged.push(members),
    )
    for (const members of merged) this.merge(members)
  }

  /** Has the node's island outlined afresh, and gives that island. */
  reopen(node: number): number {
    const { nextOnRim, isOnRim } = this.columns
    const island = this.of(node)
    if (this.outlines.size > 0) this.outlines.delete(island)
    if (isOnRim[node]) return island
    isOnRim[node] = 1
    nextOnRim[node] = nextOnRim[island]
    nextOnRim[island] = node
    return island
  }

  outlineOf(island: number): Outline {
    let outline = this.outlines.get(island)
    if (!outline) this.outlines.set(island, (outline = this.outline(island)))
    return outline
  }

  private freeNeighboursOf(island: number): number[] {
    const { edges, nodes } = this.graph
    const neighbours: number[] = []
    let node = island
    do {
      for (let edge = nodes.firstEdge[node]; edge !== NONE; edge = edges.next[edge]) {
        if (
          edges.to[edge] < 0 ||
          this.reduce(edges.condition[edge]) !== 0 ||
          !this.isIdle(edges.crossing[edge])
        )
          continue
        const other = this.of(edges.to[edge])
        if (other !== island) neighbours.push(other)
      }
      node = this.columns.nextOnRim[node]
    } while (node !== island)
    return neighbours
  }

  private merge(islands: number[]): void {
    const { parent, size, nextMember, nextOnRim } = this.columns
    const root = islands.reduce((a, b) => (size[b] > size[a] || (size[b] === size[a] && b < a) ? b : a))
    const splice = (ring: Int32Array, other: number): void => {
      const next = ring[root]
      ring[root] = ring[other]
      ring[other] = next
    }
    for (const island of islands) {
      if (this.outlines.size > 0) this.outlines.delete(island)
      if (island === root) continue
      parent[island] = root
      size[root] += size[island]
      splice(nextMember, island)
      splice(nextOnRim, island)
    }
  }

  private outline(island: number): Outline {
    const { nextOnRim, isOnRim } = this.columns
    const { nodes, edges } = this.graph
    const links = new Map<string, Link>()
    const unsure = new Map<number, number[]>()
    const unaimed: number[] = []
    for (let node = nextOnRim[island], last = island, isDone = false; !isDone; node = nextOnRim[last]) {
      const history = nodes.history[node]
      let matters = !this.isSettled(history)
      if (matters) append(unsure, history, node)
      if (nodes.spot[node] === SPOT.brink && nodes.aimed[node] !== history) matters = unaimed.push(node) > 0
      for (let edge = nodes.firstEdge[node]; edge !== NONE; edge = edges.next[edge]) {
        const to = edges.to[edge] < 0 ? edges.to[edge] : this.of(edges.to[edge])
        const crossing = to >= 0 && this.isIdle(edges.crossing[edge]) ? 0 : edges.crossing[edge]
        if (to === island && crossing === 0) continue
        matters = true
        const condition = this.reduce(edges.condition[edge])
        const key = `${to} ${condition} ${crossing}`
        const link = links.get(key)
        if (link) link.edges.push(edge)
        else links.set(key, { to, condition: this.reduced.all[condition], crossing, edges: [edge] })
      }
      isDone = node === island
      if (matters || isDone) last = node
      else [nextOnRim[last], isOnRim[node]] = [nextOnRim[node], 0]
    }
    for (const link of links.values()) link.edges.sort((a, b) => a - b)
    return { links: [...links.values()], unsure: [...unsure], unaimed }
  }

  private reduce(condition: number): number {
    return (this.reducedOf[condition] ??= this.reduced.numberOf(
      this.graph.conditions.all[condition].filter(
        // A warm graph may have moves for a pose that the puzzle no longer gives, and those keep their condition.
        (_, at, list) => this.changeable.fixed[list[at - (at % 2)]] !== list[at - (at % 2) + 1],
      ),
    ))
  }

  private isIdle(crossing: number): boolean {
    return (this.idleCrossings[crossing] ??= !changesIn(this.graph.stepsOf(crossing)).some(
      (zone) => this.changeable.zones[zone],
    ))
  }

  /** Whether one expansion holds for every layout. */
  private isSettled(history: number): boolean {
    return (this.settledHistories[history] ??= this.graph.histories.all[history].some(
      (entry) => entry % EFFORTS === EFFORT.usual && this.reduce(entry / EFFORTS) === 0,
    ))
  }
}

/** The zones that are entered or left in these steps. */
export function changesIn(steps: readonly (readonly number[])[]): number[] {
  return [...new Set(steps.flat())].filter((zone) => !steps.every((step) => step.includes(zone)))
}
