import { append } from '../append.ts'
import { NEEDS } from '../report.ts'
import { envelopeOf } from './air.ts'
import type { Graph } from './graph.ts'
import { NONE } from './ground.ts'
import { lengthOf } from './heading.ts'
import { MOVE, isWalk } from './move.ts'

/** By node, a sum of `NEEDS`: what no way from a spawn, a teleporter or a safe point does without, however the doors stand. */
export function needsOf(graph: Graph): Uint8Array {
  const { edges, gauge } = graph
  const needs = new Uint8Array(graph.nodeCount)
  const walking = { ...gauge, speed: gauge.walkSpeed }
  const isLong = (edge: number): boolean => {
    const [from, to] = [edges.from[edge], edges.to[edge]]
    if (isWalk(edges.kind[edge]) || edges.kind[edge] === MOVE.wait) return false
    const range = envelopeOf(walking, Math.min(gauge.jumpHeight, graph.y(to) - graph.y(from)))
    return lengthOf(graph.x(to) - graph.x(from), graph.z(to) - graph.z(from)) > range
  }
  const mark = (need: number, asks: (edge: number) => boolean): void => {
    const isReached = reachedWithout(graph, asks)
    for (let node = 0; node < needs.length; node++) if (!isReached[node]) needs[node] |= need
  }
  if (gauge.crouchHeight > 0) mark(NEEDS.crouch, (edge) => edges.low[edge] === 1)
  if (gauge.speed > gauge.walkSpeed) mark(NEEDS.sprint, isLong)
  return needs
}

function reachedWithout(
  { nodes, edges, nodeCount, edgeCount }: Graph,
  asks: (edge: number) => boolean,
): Uint8Array {
  // Arrivals and rides are not among a node's own edges.
  const waits = new Map<number, number[]>()
  for (let edge = 0; edge < edgeCount; edge++)
    if (edges.kind[edge] === MOVE.wait) append(waits, edges.from[edge], edge)
  const isReached = new Uint8Array(nodeCount)
  const frontier = [NONE]
  const follow = (edge: number): void => {
    const to = edges.to[edge]
    if (to < 0 || isReached[to] || asks(edge)) return
    isReached[to] = 1
    frontier.push(to)
  }
  for (const node of frontier) {
    waits.get(node)?.forEach(follow)
    if (node !== NONE)
      for (let edge = nodes.firstEdge[node]; edge !== NONE; edge = edges.next[edge]) follow(edge)
  }
  return isReached
}
