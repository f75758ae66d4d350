import { WALKER_STATE_SIZE } from '../../collision/walker.ts'
import { vec3, type Vec3 } from '../../geometry/vec3.ts'
import { columnsOf, resized, resizedColumns } from './columns.ts'
import type { Gauge } from './gauge.ts'
import { NONE } from './ground.ts'
import { degreesBetween } from './heading.ts'
import { Lists } from './lists.ts'
import { MANNER, MOVE_COLUMNS, SPOT, writeMove, type Move } from './move.ts'
import { THEN } from './trial-body.ts'
import type { Trials } from './trials.ts'

const FIRST_SIZE = 1024
/** By spot, the degrees by which two facings may differ at one place. */
const SAME_FACING = [180, 60, 50, 180]

const NODE_COLUMNS = {
  spot: Uint8Array,
  facing: Uint16Array,
  /** The wall that it is against, or else the ground. */
  object: Int32Array,
  /** The object underfoot. */
  support: Int32Array,
  /** One of `zoneLists`. */
  inside: Int32Array,
  /** One of `histories`. */
  history: Int32Array,
  /** Its history when flights were last aimed from it. */
  aimed: Int32Array,
  /** How far along X or Z anything was felt from it. An edit further off changes none of its moves. */
  span: Float32Array,
  /** The edge that first came to it, and so leads to its state to the bit. */
  parent: Int32Array,
  firstEdge: Int32Array,
  nextInBucket: Int32Array,
}

const EDGE_COLUMNS = {
  ...MOVE_COLUMNS,
  from: Int32Array,
  /** A node, or how the move ended. */
  to: Int32Array,
  /** 1 if it is a lattice move that can be walked both ways. */
  gentle: Uint8Array,
  // As in `TrialBody`.
  low: Uint8Array,
  ticks: Uint16Array,
  metAt: Uint16Array,
  crossedAt: Uint16Array,
  /** One of `conditions`. */
  condition: Int32Array,
  /** One of `crossings`. */
  crossing: Int32Array,
  next: Int32Array,
}

/**
 * Where the player can stand, and the moves between. A node holds the exact state of a walker that got
 * there. An edge holds a move that was really made, and the poses of the fixtures that it depended on.
 */
export class Graph {
  nodeCount = 0
  edgeCount = 0
  /** Those of them that edits have left behind. */
  droppedEdges = 0
  nodes = columnsOf(NODE_COLUMNS, FIRST_SIZE)
  edges = columnsOf(EDGE_COLUMNS, FIRST_SIZE)
  states = new Float64Array(FIRST_SIZE * WALKER_STATE_SIZE)

  zoneLists = new Lists()
  crossings = new Lists()
  /** A fixture and its pose, and so on. */
  conditions = new Lists()
  /** For each time that a node was expanded: its condition times `EFFORTS`, plus its effort. */
  histories = new Lists()

  readonly gauge: Gauge
  private buckets = new Int32Array(FIRST_SIZE).fill(NONE)
  private readonly stepsOfCrossing = new WeakMap<readonly number[], number[][]>()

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

  bodyAt(node: number): number[] {
    return Array.from(this.states.subarray(node * WALKER_STATE_SIZE, (node + 1) * WALKER_STATE_SIZE))
  }

  zonesAt(node: number): readonly number[] {
    return this.zoneLists.all[this.nodes.inside[node]]
  }

  /** The zones at its start, and after each change. */
  stepsOf(crossing: number): number[][] {
    const list = this.crossings.all[crossing]
    let steps = this.stepsOfCrossing.get(list)
    if (!steps) {
      steps = [[]]
      for (const zone of list) {
        if (zone === THEN) steps.push([])
        else steps[steps.length - 1].push(zone)
      }
      steps.pop()
      this.stepsOfCrossing.set(list, steps)
    }
    return steps
  }

  /** The node at which a trial stopped, which is added if there is none. */
  nodeAfter({ columns, bodies }: Trials, row: number, inside: number): number {
    const offset = row * WALKER_STATE_SIZE
    const [spot, facing] = [columns.spot[row], columns.facing[row]]
    const found = this.find(bodies[offset], bodies[offset + 1], bodies[offset + 2], spot, facing, inside)
    if (found !== NONE) return found
    if (this.nodeCount === this.nodes.spot.length) this.growNodes()
    const { nodes, states } = this
    const node = this.nodeCount++
    for (let n = 0; n < WALKER_STATE_SIZE; n++) states[node * WALKER_STATE_SIZE + n] = bodies[offset + n]
    nodes.spot[node] = spot
    nodes.facing[node] = facing
    nodes.object[node] = columns.object[row]
    nodes.support[node] = columns.support[row]
    nodes.inside[node] = inside
    nodes.parent[node] = this.edgeCount
    nodes.firstEdge[node] = NONE
    this.file(node)
    return node
  }

  find(x: number, y: number, z: number, spot: number, facing: number, inside: number): number {
    const { spacing, samePlace, radius } = this.gauge
    const { nodes } = this
    const near = spot === SPOT.lattice || spot === SPOT.wall ? samePlace : samePlace * 2
    const [lastColumn, lastRow] = [Math.round((x + near) / spacing), Math.round((z + near) / spacing)]
    for (let column = Math.round((x - near) / spacing); column <= lastColumn; column++) {
      for (let row = Math.round((z - near) / spacing); row <= lastRow; row++) {
        for (let node = this.firstIn(column, row); node !== NONE; node = nodes.nextInBucket[node]) {
          if (nodes.spot[node] !== spot || nodes.inside[node] !== inside) continue
          const across = this.x(node) - x
          const along = this.z(node) - z
          if (across * across + along * along > near * near || Math.abs(this.y(node) - y) > radius / 2)
            continue
          if (degreesBetween(nodes.facing[node], facing) <= SAME_FACING[spot]) return node
        }
      }
    }
    return NONE
  }

  /** Every node within this distance along X and Z, at any height, from the node `first` on. */
  nodesAround(x: number, z: number, distance: number, first = 0): number[] {
    const { spacing } = this.gauge
    const { spot, nextInBucket } = this.nodes
    const found: number[] = []
    const isNear = (node: number): boolean =>
      Math.abs(this.x(node) - x) <= distance &&
      Math.abs(this.z(node) - z) <= distance &&
      spot[node] !== SPOT.gone
    const side = (2 * distance) / spacing + 1
    if (4 * side * side > this.nodeCount - first) {
      for (let node = first; node < this.nodeCount; node++) if (isNear(node)) found.push(node)
      return found
    }
    const [lastColumn, lastRow] = [Math.round((x + distance) / spacing), Math.round((z + distance) / spacing)]
    for (let column = Math.round((x - distance) / spacing); column <= lastColumn; column++) {
      for (let row = Math.round((z - distance) / spacing); row <= lastRow; row++) {
        for (let node = this.firstIn(column, row); node >= first; node = nextInBucket[node]) {
          const isHere =
            Math.round(this.x(node) / spacing) === column && Math.round(this.z(node) / spacing) === row
          if (isHere && isNear(node)) found.push(node)
        }
      }
    }
    return found.sort((a, b) => a - b)
  }

  /** It is not yet among its node's edges: see `link`. */
  addEdge(from: number, to: number, move: Move, condition: number, crossing: number): number {
    if (this.edgeCount === this.edges.to.length) this.edges = resizedColumns(this.edges, 2 * this.edgeCount)
    const { edges } = this
    const edge = this.edgeCount++
    writeMove(edges, edge, move)
    edges.from[edge] = from
    edges.to[edge] = to
    edges.condition[edge] = condition
    edges.crossing[edge] = crossing
    return edge
  }

  link(edge: number): void {
    const { edges, nodes } = this
    edges.next[edge] = nodes.firstEdge[edges.from[edge]]
    nodes.firstEdge[edges.from[edge]] = edge
  }

  /** Whether the node has an edge that does as much, and asks no more. */
  hasEdge(from: number, to: number, condition: number, crossing: number, flung = 0): boolean {
    const { edges } = this
    for (let edge = this.nodes.firstEdge[from]; edge !== NONE; edge = edges.next[edge]) {
      const asksNoMore = edges.condition[edge] === condition || edges.condition[edge] === 0
      const isAlike = edges.to[edge] === to && asksNoMore && edges.crossing[edge] === crossing
      if (isAlike && (edges.manner[edge] & ~MANNER.crouching & ~flung) === 0) return true
    }
    return false
  }

  private firstIn(column: number, row: number): number {
    return this.buckets[this.bucketOf(column, row)]
  }

  private bucketOf(column: number, row: number): number {
    const mixed = Math.imul(column, 0x9e3779b1) + Math.imul(row, 0x85ebca6b)
    return (mixed ^ (mixed >>> 15)) & (this.buckets.length - 1)
  }

  private file(node: number): void {
    const { spacing } = this.gauge
    const bucket = this.bucketOf(Math.round(this.x(node) / spacing), Math.round(this.z(node) / spacing))
    this.nodes.nextInBucket[node] = this.buckets[bucket]
    this.buckets[bucket] = node
  }

  private growNodes(): void {
    const size = this.nodeCount * 2
    this.states = resized(this.states, size * WALKER_STATE_SIZE)
    this.nodes = resizedColumns(this.nodes, size)
    this.buckets = new Int32Array(size).fill(NONE)
    for (let node = 0; node < this.nodeCount; node++) this.file(node)
  }
}
