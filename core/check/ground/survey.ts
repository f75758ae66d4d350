import type { Vec3 } from '../../geometry/vec3.ts'
import type { Thing } from '../../play/baked.ts'
import type { Explorer } from './explorer.ts'
import type { Fixture } from './fixtures.ts'
import type { Gauge } from './gauge.ts'
import type { Graph } from './graph.ts'
import { NONE, type Edge, type Place } from './ground.ts'
import { EFFORT, EFFORTS, readMove, SPOT, type Move } from './move.ts'
import { needsOf } from './needs.ts'
import { costOf } from './routes.ts'

/** Questions about the places and moves that have been found, for findings and replays. */
export class Survey {
  readonly gauge: Gauge
  readonly fixtures: Fixture[]
  private readonly graph: Graph
  private readonly explorer: Explorer

  constructor(explorer: Explorer) {
    this.explorer = explorer
    this.graph = explorer.graph
    this.gauge = explorer.body.gauge
    this.fixtures = explorer.body.fixtures
  }

  /** Places are numbered from 0 up to this. */
  get placeCount(): number {
    return this.graph.nodeCount
  }

  feetAt(place: Place): Vec3 {
    return this.graph.feet(place)
  }

  /** One of `SPOT`. */
  spotAt(place: Place): number {
    return this.graph.nodes.spot[place]
  }

  facingAt(place: Place): number {
    return this.graph.nodes.facing[place]
  }

  /** The number of the wall that it is against, or else of the ground. */
  objectAt(place: Place): number {
    return this.graph.nodes.object[place]
  }

  /** The number of the object underfoot. */
  supportAt(place: Place): number {
    return this.graph.nodes.support[place]
  }

  /** The thing underfoot, if it is one that moves. */
  carrierAt(place: Place): Thing | undefined {
    return this.explorer.body.carriers.get(this.graph.nodes.support[place])
  }

  zonesAt(place: Place): readonly number[] {
    return this.graph.zonesAt(place)
  }

  /** The walker's saved state there. */
  bodyAt(place: Place): number[] {
    return this.graph.bodyAt(place)
  }

  /** Within this distance along X and Z, at any height. */
  placesAround({ x, z }: Vec3, distance: number): Place[] {
    return this.graph.nodesAround(x, z, distance)
  }

  /** Whether a lattice point stands for the square that this place is in. */
  isOnSquare(place: Place): boolean {
    const { graph } = this
    const { spacing } = this.gauge
    const [x, z] = [graph.x(place), graph.z(place)].map((value) => Math.round(value / spacing) * spacing)
    const isAt = (rise: number): boolean =>
      graph.find(x, graph.y(place) + rise, z, SPOT.lattice, 0, graph.nodes.inside[place]) !== NONE
    return isAt(0) || isAt(spacing / 2) || isAt(-spacing / 2)
  }

  /** Whether it seemed to have no way out, so that random struggling was tried. */
  wasStruggledAt(place: Place): boolean {
    const { histories, nodes } = this.graph
    return histories.all[nodes.history[place]].some((entry) => entry % EFFORTS === EFFORT.desperate)
  }

  /** In any layout. */
  edgesFrom(place: Place): Edge[] {
    const { nodes, edges } = this.graph
    const found: Edge[] = []
    for (let edge = nodes.firstEdge[place]; edge !== NONE; edge = edges.next[edge]) found.push(edge)
    return found
  }

  /** The edge that first came to it. */
  edgeInto(place: Place): Edge {
    return this.graph.nodes.parent[place]
  }

  startOf(edge: Edge): Place {
    return this.graph.edges.from[edge]
  }

  /** A place, or an ending. */
  endOf(edge: Edge): number {
    return this.graph.edges.to[edge]
  }

  moveOf(edge: Edge): Move {
    return readMove(this.graph.edges, edge)
  }

  /** Whether the player crouches on it. */
  isLow(edge: Edge): boolean {
    return this.graph.edges.low[edge] === 1
  }

  /** By place, a sum of `NEEDS`. */
  needs(): Uint8Array {
    return needsOf(this.graph)
  }

  crossesZones(edge: Edge): boolean {
    return this.graph.edges.crossing[edge] !== 0
  }

  /** The ticks from its last change of zones to its end. */
  ticksAfterCrossing(edge: Edge): number {
    const { ticks, crossedAt } = this.graph.edges
    return ticks[edge] - crossedAt[edge]
  }

  /** A fixture that it depends on and its pose, and so on. */
  conditionOf(edge: Edge): readonly number[] {
    return this.graph.conditions.all[this.graph.edges.condition[edge]]
  }

  /** In ticks, with more for what is less likely to repeat. */
  costOf(edge: Edge): number {
    return costOf(this.graph, edge)
  }
}
