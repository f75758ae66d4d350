import { WALKER_STATE_SIZE } from '../../collision/walker.ts'
import { vec3, type Vec3 } from '../../geometry/vec3.ts'
import type { Gauge } from './gauge.ts'
import { degreesBetween } from './heading.ts'
import { Lists } from './lists.ts'
import { SPOT } from './move.ts'
import { grown } from './tape.ts'

export const NONE = -1
const FIRST_SIZE = 1024
/** By spot, the degrees by which two facings may differ at one place. */
const SAME_FACING = [180, 60, 50, 180]

/**
 * Where the player can stand, and the moves between. A node holds the exact state of a walker that got
 * there. An edge holds a move that was really made, and the poses of the fixtures that it depended on.
 */
export class Graph {
  nodes = 0
  states = new Float64Array(FIRST_SIZE * WALKER_STATE_SIZE)
  spot = new Uint8Array(FIRST_SIZE)
  facing = new Uint16Array(FIRST_SIZE)
  /** The wall that it is against, or else the ground. */
  object = new Int32Array(FIRST_SIZE)
  /** One of `zoneLists`. */
  inside = new Int32Array(FIRST_SIZE)
  /** A bit for each lattice move that is known from its opposite. */
  skipped = new Uint8Array(FIRST_SIZE)
  /** One of `histories`. */
  history = new Int32Array(FIRST_SIZE)
  /** The edge that first came to it, and so leads to its state to the bit. */
  parent = new Int32Array(FIRST_SIZE)
  firstEdge = new Int32Array(FIRST_SIZE)

  edges = 0
  from = new Int32Array(FIRST_SIZE)
  /** A node, or how the move ended. */
  to = new Int32Array(FIRST_SIZE)
  move = new Int32Array(FIRST_SIZE)
  ticks = new Uint16Array(FIRST_SIZE)
  /** One of `conditions`. */
  condition = new Int32Array(FIRST_SIZE)
  /** One of `zoneLists`. */
  crossings = new Int32Array(FIRST_SIZE)
  nextEdge = new Int32Array(FIRST_SIZE)

  readonly zoneLists = new Lists()
  /** A fixture and its pose, and so on. */
  readonly conditions = new Lists()
  /** For each time that a node was expanded: its condition times `EFFORTS`, plus its effort. */
  readonly histories = new Lists()

  private readonly gauge: Gauge
  private buckets = new Int32Array(FIRST_SIZE).fill(NONE)
  private nextInBucket = new Int32Array(FIRST_SIZE)

  constructor(gauge: Gauge) {
    this.gauge = gauge
  }

  x(node: number): number {
    return this.states[node * WALKER_STATE_SIZE]
  }

  y(node: number): number {
    return this.states[node * WALKER_STATE_SIZE + 1]
  }

  z(node: number): number {
    return this.states[node * WALKER_STATE_SIZE + 2]
  }

  feet(node: number): Vec3 {
    return vec3(this.x(node), this.y(node), this.z(node))
  }

  /** The node that stands for this walker's state, which is added if there is none. */
  nodeAt(
    states: Float64Array,
    offset: number,
    spot: number,
    facing: number,
    object: number,
    inside: number,
  ): number {
    const found = this.find(states[offset], states[offset + 1], states[offset + 2], spot, facing, inside)
    if (found !== NONE) return found
    if (this.nodes === this.spot.length) this.growNodes()
    const node = this.nodes++
    for (let n = 0; n < WALKER_STATE_SIZE; n++) this.states[node * WALKER_STATE_SIZE + n] = states[offset + n]
    this.spot[node] = spot
    this.facing[node] = facing
    this.object[node] = object
    this.inside[node] = inside
    this.parent[node] = this.edges
    this.firstEdge[node] = NONE
    this.file(node)
    return node
  }

  find(x: number, y: number, z: number, spot: number, facing: number, inside: number): number {
    const { spacing, samePlace, radius } = this.gauge
    const near = spot === SPOT.lattice || spot === SPOT.wall ? samePlace : samePlace * 2
    for (
      let column = Math.round((x - near) / spacing);
      column <= Math.round((x + near) / spacing);
      column++
    ) {
      for (let row = Math.round((z - near) / spacing); row <= Math.round((z + near) / spacing); row++) {
        for (
          let node = this.buckets[this.bucketOf(column, row)];
          node !== NONE;
          node = this.nextInBucket[node]
        ) {
          if (this.spot[node] !== spot || this.inside[node] !== inside) continue
          const across = this.x(node) - x
          const along = this.z(node) - z
          if (across * across + along * along > near * near || Math.abs(this.y(node) - y) > radius / 2)
            continue
          if (degreesBetween(this.facing[node], facing) <= SAME_FACING[spot]) return node
        }
      }
    }
    return NONE
  }

  /** Every node within this distance along X and Z, at any height. */
  nodesAround(x: number, z: number, distance: number): number[] {
    const { spacing } = this.gauge
    const found = new Set<number>()
    const isNear = (node: number): boolean =>
      Math.abs(this.x(node) - x) <= distance && Math.abs(this.z(node) - z) <= distance
    const side = (2 * distance) / spacing
    if (side * side > this.nodes) return Array.from({ length: this.nodes }, (_, node) => node).filter(isNear)
    for (
      let column = Math.round((x - distance) / spacing);
      column <= Math.round((x + distance) / spacing);
      column++
    ) {
      for (
        let row = Math.round((z - distance) / spacing);
        row <= Math.round((z + distance) / spacing);
        row++
      ) {
        for (
          let node = this.buckets[this.bucketOf(column, row)];
          node !== NONE;
          node = this.nextInBucket[node]
        ) {
          if (isNear(node)) found.add(node)
        }
      }
    }
    return [...found].sort((a, b) => a - b)
  }

  /** It is not yet among its node's edges: see `link`. */
  addEdge(
    from: number,
    to: number,
    move: number,
    ticks: number,
    condition: number,
    crossings: number,
  ): number {
    if (this.edges === this.to.length) this.growEdges()
    const edge = this.edges++
    this.from[edge] = from
    this.to[edge] = to
    this.move[edge] = move
    this.ticks[edge] = Math.min(ticks, 0xffff)
    this.condition[edge] = condition
    this.crossings[edge] = crossings
    return edge
  }

  link(edge: number): void {
    this.nextEdge[edge] = this.firstEdge[this.from[edge]]
    this.firstEdge[this.from[edge]] = edge
  }

  /** Whether the node has an edge that does as much, and asks no more. */
  hasEdge(from: number, to: number, condition: number, crossings: number): boolean {
    for (let edge = this.firstEdge[from]; edge !== NONE; edge = this.nextEdge[edge]) {
      const asksNoMore = this.condition[edge] === condition || this.condition[edge] === 0
      if (this.to[edge] === to && asksNoMore && this.crossings[edge] === crossings) return true
    }
    return false
  }

  private bucketOf(column: number, row: number): number {
    const mixed = Math.imul(column, 0x9e3779b1) + Math.imul(row, 0x85ebca6b)
    return (mixed ^ (mixed >>> 15)) & (this.buckets.length - 1)
  }

  private file(node: number): void {
    const { spacing } = this.gauge
    const bucket = this.bucketOf(Math.round(this.x(node) / spacing), Math.round(this.z(node) / spacing))
    this.nextInBucket[node] = this.buckets[bucket]
    this.buckets[bucket] = node
  }

  private growNodes(): void {
    const size = this.nodes * 2
    this.states = grown(this.states, size * WALKER_STATE_SIZE)
    this.spot = grown(this.spot, size)
    this.facing = grown(this.facing, size)
    this.object = grown(this.object, size)
    this.inside = grown(this.inside, size)
    this.skipped = grown(this.skipped, size)
    this.history = grown(this.history, size)
    this.parent = grown(this.parent, size)
    this.firstEdge = grown(this.firstEdge, size)
    this.nextInBucket = new Int32Array(size)
    this.buckets = new Int32Array(size).fill(NONE)
    for (let node = 0; node < this.nodes; node++) this.file(node)
  }

  private growEdges(): void {
    const size = this.edges * 2
    this.from = grown(this.from, size)
    this.to = grown(this.to, size)
    this.move = grown(this.move, size)
    this.ticks = grown(this.ticks, size)
    this.condition = grown(this.condition, size)
    this.crossings = grown(this.crossings, size)
    this.nextEdge = grown(this.nextEdge, size)
  }
}
