import { renumberGround, WALKER_STATE_SIZE } from '../../collision/walker.ts'
import { boundsOf, unite, type Bounds } from '../../geometry/bounds.ts'
import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'
import type { BakedLevel, Logic, Thing } from '../../play/baked.ts'
import { widestEnvelope } from './air.ts'
import { rangeOf } from './fixtures.ts'
import type { Graph } from './graph.ts'
import { NONE } from './ground.ts'
import { SPOT } from './move.ts'
import { THEN, type TrialBody } from './trial-body.ts'

/** Something that a move can meet: an object's triangles, or a zone. */
interface Part {
  number: number
  /** Nine coordinates for each triangle. */
  corners: Float64Array
  /** The world's number for the first of them. */
  first: number
  /** All else that decides what it does to a move. */
  manner: string
  thing?: Thing
}

/** What the moves of a graph were made on. */
export interface Geometry {
  logic: Logic
  objects: Map<string, Part>
  zones: Map<string, Part>
  /** The ids of the fixtures' things. */
  fixtures: string[]
}

/** With more triangles changed than this, all round them counts as changed. */
const MOST_BOXES = 48
/** Dropped edges are not worth starting afresh for until there are this many. */
const FEW_EDGES = 50_000

export function geometryOf({ stage, fixtures, zoneEnds }: TrialBody): Geometry {
  const { collision, meshes, logic }: BakedLevel = stage.baked
  const objects = new Map<string, Part>()
  const motionOf = ({ id, track, parent }: Thing): string =>
    JSON.stringify([
      id,
      track === undefined ? 0 : { ...logic.tracks[track], thing: 0 },
      parent === undefined ? 0 : motionOf(logic.things[parent]),
    ])
  const all = cornersOf(collision)
  for (let first = 0, end = 0; first < collision.objects.length; first = end) {
    const number = collision.objects[first]
    while (collision.objects[end] === number) end++
    objects.set(logic.objectIds[number], {
      number,
      first,
      corners: all.subarray(9 * first, 9 * end),
      manner: '',
    })
  }
  logic.solids.forEach(({ object, mesh, thing: number }, solid) => {
    const thing = logic.things[number]
    objects.set(logic.objectIds[object], {
      number: object,
      first: stage.solids[solid].firstTriangle,
      corners: cornersOf(meshes[mesh]),
      manner: motionOf(thing),
      thing,
    })
  })
  const zones = new Map<string, Part>()
  logic.zones.forEach(({ thing: owner, mesh, by, patch }, number) => {
    const thing = logic.things[owner]
    const manner = `${motionOf(thing)} ${by} ${zoneEnds[number]} ${thing.role?.type} ${patch === undefined}`
    const nth = logic.zones.slice(0, number).filter((other) => other.thing === owner).length
    zones.set(`${nth} ${thing.id}`, { number, first: 0, corners: cornersOf(meshes[mesh]), manner, thing })
  })
  return { logic, objects, zones, fixtures: fixtures.map(({ thing }) => logic.things[thing].id) }
}

/**
 * Makes a graph fit a level that has been edited. The moves of a node stay unless something has changed within what
 * they felt. Gives the bounds of what changed, or nothing if the graph is of no use.
 */
export function carryOver(graph: Graph, before: Geometry, now: Geometry): Bounds[] | undefined {
  const fixtureNumbers = new Map(now.fixtures.map((id, number) => [id, number]))
  const fixtures = before.fixtures.map((id) => fixtureNumbers.get(id) ?? NONE)
  const zones = [...before.zones.keys()].map((key) => now.zones.get(key)?.number ?? NONE)
  const isInOrder = (numbers: number[]): boolean =>
    numbers.filter((one) => one !== NONE).every((one, at, kept) => at === 0 || one > kept[at - 1])
  if (
    JSON.stringify(before.logic.player) !== JSON.stringify(now.logic.player) ||
    !isInOrder(fixtures) ||
    !isInOrder(zones)
  )
    return undefined

  const changed: Bounds[] = []
  const triangles = new Int32Array(
    [...before.objects.values()].reduce(
      (end, { first, corners }) => Math.max(end, first + corners.length / 9),
      0,
    ),
  ).fill(NONE)
  for (const kind of ['objects', 'zones'] as const) {
    for (const key of new Set([...before[kind].keys(), ...now[kind].keys()])) {
      const [old, fresh] = [before[kind].get(key), now[kind].get(key)]
      changed.push(
        ...compare([old, before.logic], [fresh, now.logic], kind === 'objects' ? triangles : undefined),
      )
    }
  }
  const objectNumbers = new Map(now.logic.objectIds.map((id, number) => [id, number]))
  const objects = before.logic.objectIds.map((id) => objectNumbers.get(id) ?? NONE)
  // A list that names what has gone belongs only to moves that are dropped.
  graph.conditions.renumber((list) =>
    list.map((value, at) => (at % 2 === 0 ? Math.max(0, fixtures[value]) : value)),
  )
  graph.zoneLists.renumber((list) => list.map((zone) => Math.max(0, zones[zone])))
  graph.crossings.renumber((list) => list.map((zone) => (zone === THEN ? THEN : Math.max(0, zones[zone]))))
  const depths = [before.logic.outOfWorld, now.logic.outOfWorld]
  dropMoves(graph, changed, { triangles, objects }, depths[0] === depths[1] ? undefined : Math.max(...depths))
  return changed
}

/** Edits leave dropped edges behind in a graph, so at some point it is better to start afresh. */
export function isMostlyDropped({ droppedEdges, edgeCount }: Graph): boolean {
  return droppedEdges > FEW_EDGES + (edgeCount - droppedEdges)
}

/** Gives the bounds of what differs, and notes the new number of each triangle that does not. */
function compare(
  [old, oldLogic]: [Part | undefined, Logic],
  [fresh, logic]: [Part | undefined, Logic],
  triangles: Int32Array | undefined,
): Bounds[] {
  const isAlike = old && fresh && old.manner === fresh.manner
  if (
    isAlike &&
    old.corners.length === fresh.corners.length &&
    old.corners.every((value, at) => value === fresh.corners[at])
  ) {
    for (let n = 0; triangles && n < old.corners.length / 9; n++) triangles[old.first + n] = fresh.first + n
    return []
  }
  const whole = ([part, of]: [Part | undefined, Logic]): Bounds[] =>
    part ? [part.thing ? rangeOf(of, part.thing, boundsOf(part.corners)) : boundsOf(part.corners)] : []
  // A fixture's bounds decide which moves depend on it, so it changes as a whole.
  if (!isAlike || !triangles || old.thing) return [...whole([old, oldLogic]), ...whole([fresh, logic])]

  const triangleOf = ({ corners }: Part, n: number): Float64Array => corners.subarray(9 * n, 9 * n + 9)
  const added = new Map(
    Array.from({ length: fresh.corners.length / 9 }, (_, n) => [triangleOf(fresh, n).join(), n]),
  )
  const removed: Bounds[] = []
  for (let n = 0; n < old.corners.length / 9; n++) {
    const key = triangleOf(old, n).join()
    const twin = added.get(key)
    if (twin === undefined) removed.push(boundsOf(triangleOf(old, n)))
    else triangles[old.first + n] = fresh.first + twin
    added.delete(key)
  }
  const fewOf = (boxes: Bounds[]): Bounds[] => (boxes.length > MOST_BOXES ? [unite(boxes)] : boxes)
  return [...fewOf(removed), ...fewOf([...added.values()].map((n) => boundsOf(triangleOf(fresh, n))))]
}

/** `depth` is given if the end of the world has moved. */
function dropMoves(
  graph: Graph,
  changed: Bounds[],
  { triangles, objects }: { triangles: Int32Array; objects: number[] },
  depth: number | undefined,
): void {
  const { nodes, edges, gauge } = graph
  const { radius, spacing } = gauge
  const envelope = widestEnvelope(gauge)
  const all = changed.length > 0 ? unite(changed) : undefined
  for (let node = 0; node < graph.nodeCount; node++) {
    if (nodes.spot[node] === SPOT.gone) continue
    const [x, z] = [graph.x(node), graph.z(node)]
    const gapTo = ({ min, max }: Bounds): number => Math.max(min[0] - x, x - max[0], min[2] - z, z - max[2])
    // A move may end a little way from the node that it is joined to, and one along the lattice may be known from its far end.
    const felt = nodes.span[node] + 2 * radius + 2 * spacing
    let gap = Infinity
    if (all && gapTo(all) <= Math.max(felt, envelope))
      for (const bounds of changed) gap = Math.min(gap, gapTo(bounds))
    const stands = renumberGround(graph.states, node * WALKER_STATE_SIZE, triangles)
    nodes.object[node] = objects[nodes.object[node]] ?? NONE
    nodes.support[node] = objects[nodes.support[node]] ?? NONE
    let isStale = gap <= felt
    if (depth !== undefined)
      for (let edge = nodes.firstEdge[node]; edge !== NONE; edge = edges.next[edge])
        isStale ||= edges.to[edge] < 0 || graph.y(edges.to[edge]) <= depth
    if (!stands || gap <= 1.5 * radius || (depth !== undefined && graph.y(node) <= depth))
      nodes.spot[node] = SPOT.gone
    if (isStale || gap <= envelope) nodes.aimed[node] = 0
    if (!isStale && nodes.spot[node] !== SPOT.gone) continue
    for (let edge = nodes.firstEdge[node]; edge !== NONE; edge = edges.next[edge]) graph.droppedEdges++
    nodes.firstEdge[node] = NONE
    nodes.history[node] = nodes.span[node] = 0
  }
}

function cornersOf({ positions, indices }: TriangleMesh): Float64Array {
  const corners = new Float64Array(3 * indices.length)
  for (let at = 0; at < indices.length; at++)
    for (let axis = 0; axis < 3; axis++) corners[3 * at + axis] = positions[3 * indices[at] + axis]
  return corners
}
