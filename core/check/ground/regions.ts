import { append } from '../append.ts'
import { StrongComponents } from '../components.ts'
import { aimFlights } from './air.ts'
import type { Explorer } from './explorer.ts'
import type { Graph } from './graph.ts'
import { NONE, TAKEN, type Access, type Exit, type Region, type Site } from './ground.ts'
import { lengthOf } from './heading.ts'
import { changesIn, type Islands, type Link } from './islands.ts'
import type { Layout } from './layouts.ts'
import { isWalk, SPOT } from './move.ts'

/** The most places on an island that is no more than a stretch of wall. */
const FEW = 5

/** Numbers the islands that regions have, so that a region is a few bits. */
class Roll {
  readonly islands: number[] = []
  readonly numbers = new Map<number, number>()

  numberOf(island: number): number {
    let number = this.numbers.get(island)
    if (number === undefined) this.numbers.set(island, (number = this.islands.push(island) - 1))
    return number
  }
}

export class GraphRegion implements Region {
  readonly number: number
  readonly layout: Layout
  readonly access: Access
  readonly main: number
  exits: Exit[] = []
  isExplored = true
  /** What `Ground.sitesIn` has found. */
  readonly sites = new Map<string, Site[]>()
  /** Found when first wanted. See `Ground.floorBeside`. */
  floor: GraphRegion | null | undefined
  private readonly all: Islands
  private readonly roll: Roll
  private readonly bits: Uint8Array

  constructor(
    number: number,
    [layout, access]: [Layout, Access],
    members: number[],
    all: Islands,
    roll: Roll,
  ) {
    this.number = number
    this.layout = layout
    this.access = access
    this.all = all
    this.roll = roll
    this.main = members.reduce((a, b) => (all.sizeOf(b) > all.sizeOf(a) ? b : a))
    const numbers = members.map((island) => roll.numberOf(island))
    this.bits = new Uint8Array((roll.islands.length >> 3) + 1)
    for (const one of numbers) this.bits[one >> 3] |= 1 << (one & 7)
  }

  has(place: number): boolean {
    return this.all.wasIn(place, this.hasIsland)
  }

  /** As they are now, since some may have joined. */
  islands(): number[] {
    return GraphRegion.islandsIn([this])
  }

  /** The islands that are in any of the regions, which must be of one search. */
  static islandsIn(regions: GraphRegion[]): number[] {
    if (regions.length === 0) return []
    const [{ roll, all }] = regions
    const any = new Uint8Array((roll.islands.length >> 3) + 1)
    for (const { bits } of regions) for (let at = 0; at < bits.length; at++) any[at] |= bits[at]
    const islands = roll.islands.filter((_, number) => any[number >> 3] & (1 << (number & 7)))
    return [...new Set(islands.map((island) => all.of(island)))]
  }

  private readonly hasIsland = (island: number): boolean =>
    this.hasNumber(this.roll.numbers.get(island) ?? -1)

  private hasNumber(number: number): boolean {
    return (
      number >= 0 && number >> 3 < this.bits.length && (this.bits[number >> 3] & (1 << (number & 7))) !== 0
    )
  }
}

/** Where moves lead without changing the puzzle, for one way that the zones treat the player. */
export class Passage {
  private readonly graph: Graph
  private readonly access: Access
  /** By crossing: true if it is passable, or the far end of the portal that it goes into, or false. */
  private readonly known: (boolean | number)[] = [true]

  constructor(graph: Graph, access: Access) {
    this.graph = graph
    this.access = access
  }

  /** The node that a move with this crossing and this end leads to, or `NONE`. */
  leadsTo(crossing: number, to: number): number {
    const kind = (this.known[crossing] ??= this.kindOf(crossing))
    if (kind === true) return Math.max(to, NONE)
    return kind !== false && to === TAKEN ? kind : NONE
  }

  private kindOf(crossing: number): boolean | number {
    const { passable, portals } = this.access
    const steps = this.graph.stepsOf(crossing)
    const [before, now] = steps.slice(-2)
    const portal = now.find((zone) => portals.has(zone) && !before.includes(zone))
    // A teleporter that the player arrived in can be left freely.
    const isFree = (zone: number): boolean =>
      passable[zone] || (portals.has(zone) && (zone === portal || !now.includes(zone)))
    if (portal === undefined) return changesIn(steps).every(isFree)
    return steps.flat().every(isFree) && (portals.get(portal) ?? false)
  }
}

/** Works out regions, exploring whatever they turn out to need. */
export class Regions {
  readonly islands: Islands
  private readonly explorer: Explorer
  private readonly roll = new Roll()
  private readonly components = new StrongComponents()
  private readonly passages = new Map<string, Passage>()
  private known = new Map<string, GraphRegion[]>()
  private count = 0

  constructor(explorer: Explorer, islands: Islands) {
    this.explorer = explorer
    this.islands = islands
  }

  /** For when the ground has gained moves that regions were worked out without. */
  forget(): void {
    this.known = new Map()
  }

  passageOf(access: Access): Passage {
    let passage = this.passages.get(access.key)
    if (!passage) this.passages.set(access.key, (passage = new Passage(this.explorer.graph, access)))
    return passage
  }

  async at(node: number, layout: Layout, access: Access): Promise<GraphRegion> {
    const { explorer, islands } = this
    const key = `${layout.number} ${access.key}`
    const found = this.known.get(key)?.find((region) => region.has(node))
    if (found) return found
    const floor = await this.floorAtWall(node, layout, access)
    if (floor) return floor
    for (;;) {
      islands.update()
      const { sets, unknown, unaimed } = this.survey(node, layout, access)
      if (unknown.length > 0 && !explorer.isStopped) {
        await explorer.flood(layout, unknown)
      } else if (unaimed.length > 0 && explorer.options.air && !explorer.isStopped) {
        const reached = new Set(sets.flat())
        aimFlights(explorer, layout, unaimed, (one) => reached.has(islands.of(one)))
      } else {
        const region = this.describe(sets, layout, access)
        region.isExplored = !explorer.isStopped
        append(this.known, key, region)
        return region
      }
    }
  }

  async floorBeside(region: GraphRegion): Promise<GraphRegion | undefined> {
    if (!this.isTiny(region)) return undefined
    if (region.floor === undefined) {
      // Two spots may each lead to the other.
      region.floor = null
      region.floor = (await this.findFloor(region)) ?? null
    }
    return region.floor ?? undefined
  }

  private isTiny(region: GraphRegion): boolean {
    const { islands } = this
    return (
      islands.sizeOf(region.main) <= FEW &&
      region.islands().reduce((sum, one) => sum + islands.sizeOf(one), 0) <= FEW
    )
  }

  private async findFloor({ exits, layout, access }: GraphRegion): Promise<GraphRegion | undefined> {
    const { graph } = this.explorer
    const { spacing, stepHeight } = graph.gauge
    for (const edge of exits.flatMap(({ edges }) => edges.flat())) {
      const [from, to] = [graph.edges.from[edge], graph.edges.to[edge]]
      if (to < 0 || graph.edges.crossing[edge] !== 0 || Math.abs(graph.y(to) - graph.y(from)) > stepHeight)
        continue
      if (lengthOf(graph.x(to) - graph.x(from), graph.z(to) - graph.z(from)) > 4 * spacing) continue
      const next = await this.at(to, layout, access)
      const floor = this.isTiny(next) ? await this.floorBeside(next) : next
      if (floor) return floor
    }
    return undefined
  }

  /**
   * A place against a wall that only a jump or a push leads to is a region by itself, yet no more than the floor beside
   * it. Gives the region of that floor, if every move from the place stays in it.
   */
  private async floorAtWall(node: number, layout: Layout, access: Access): Promise<GraphRegion | undefined> {
    const { explorer, islands } = this
    const { graph } = explorer
    const { nodes, conditions } = graph
    if (nodes.spot[node] !== SPOT.wall || islands.sizeOf(islands.of(node)) > FEW) return undefined
    if (!explorer.knows(nodes.history[node], layout)) await explorer.flood(layout, [node])
    const moves: number[] = []
    for (let edge = graph.nodes.firstEdge[node]; edge !== NONE; edge = graph.edges.next[edge])
      if (layout.meets(conditions.all[graph.edges.condition[edge]])) moves.push(edge)
    const { to, crossing, kind } = graph.edges
    const isLevel = (edge: number): boolean =>
      to[edge] >= 0 &&
      crossing[edge] === 0 &&
      Math.abs(graph.y(to[edge]) - graph.y(node)) < graph.gauge.radius / 4
    const walk = moves.find((edge) => isWalk(kind[edge]) && graph.nodes.spot[to[edge]] === SPOT.lattice)
    if (walk === undefined || !moves.every(isLevel)) return undefined
    const floor = await this.at(to[walk], layout, access)
    return moves.every(
      (edge) => floor.has(to[edge]) || (isWalk(kind[edge]) && graph.nodes.spot[to[edge]] === SPOT.wall),
    )
      ? floor
      : undefined
  }

  /** The sets of islands that can be reached from a node, its own last, and what is yet to be tried in them. */
  private survey(
    node: number,
    layout: Layout,
    access: Access,
  ): { sets: number[][]; unknown: number[]; unaimed: number[] } {
    const { explorer, islands } = this
    const passage = this.passageOf(access)
    const sets: number[][] = []
    const unknown: number[] = []
    const unaimed: number[] = []
    const successorsOf = (island: number): number[] => {
      const outline = islands.outlineOf(island)
      for (const [history, nodes] of outline.unsure)
        if (!explorer.knows(history, layout)) for (const one of nodes) unknown.push(one)
      for (const one of outline.unaimed) unaimed.push(one)
      const successors: number[] = []
      for (const { to, condition, crossing } of outline.links) {
        const end = passage.leadsTo(crossing, to)
        if (end !== NONE && layout.meets(condition)) successors.push(islands.of(end))
      }
      return successors
    }
    this.components.find([islands.of(node)], successorsOf, (members) => sets.push(members))
    return { sets, unknown, unaimed }
  }

  private describe(sets: number[][], layout: Layout, access: Access): GraphRegion {
    const { islands } = this
    const passage = this.passageOf(access)
    const members = sets[sets.length - 1]
    const setOf = new Map<number, number>()
    sets.slice(0, -1).forEach((set, number) => set.forEach((island) => setOf.set(island, number)))
    const exits = new Map<string, Link[]>()
    for (const island of members) {
      for (const link of islands.outlineOf(island).links) {
        const { to, condition, crossing } = link
        const end = passage.leadsTo(crossing, to)
        const beyond = end === NONE || setOf.size === 0 ? undefined : setOf.get(islands.of(end))
        if ((end !== NONE && beyond === undefined) || !layout.meets(condition)) continue
        append(
          exits,
          `${islands.kindOf(crossing)} ${end === NONE || to < 0 ? Math.min(to, 0) : `to ${beyond}`}`,
          link,
        )
      }
    }
    const region = new GraphRegion(this.count++, [layout, access], members, islands, this.roll)
    region.exits = [...exits.values()].map((links) => ({ edges: links.map(({ edges }) => edges) }))
    return region
  }
}
