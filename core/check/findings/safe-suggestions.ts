import { tidy } from '../../level/edits/objects.ts'
import { tilesOf, type PaintedCell } from '../../level/shapes/painted.ts'
import { NONE } from '../explore/graph.ts'
import { isJump, kindOf, MOVE, SPOT } from '../explore/move.ts'
import { CELL, rounded, type SafeSuggestion } from '../report.ts'
import { doomedIn } from '../search/prospects.ts'
import { clustersOf, Places } from './clusters.ts'
import { islandKinds } from './coverage.ts'
import { placeOf, type Inquiry } from './inquiry.ts'

/** The band that is painted runs between these distances from a fall, in the player's radii. */
const NEAREST = 3.3
const FURTHEST = 8.5
const FEWEST_SQUARES = 3

/** A band of ground on each bank of each hazard, unless it has a safe volume already. */
export function suggestSafePoints(inquiry: Inquiry): SafeSuggestion[] {
  const { graph, logic, search, explorer, hasGoal } = inquiry
  const { radius, spacing } = explorer.scout.gauge
  const brinks = brinksIn(inquiry)
  if (brinks.size === 0) return []
  // A safe point where a hazard is the only way out would make a trap.
  const stranded = doomedIn(search, hasGoal, ({ sequel }) =>
    sequel.journeys.every(({ cause }) => cause === 'teleport'),
  )
  const kinds = islandKinds(inquiry, stranded)
  const moving = new Set(
    logic.solids.filter(({ thing }) => logic.things[thing].track !== undefined).map(({ object }) => object),
  )
  const tooNear = new Places<true>(NEAREST * radius)
  for (const node of brinks.keys()) tooNear.add(graph.feet(node), true)

  const isSafe = (node: number): boolean =>
    graph.zoneLists.all[graph.inside[node]].some((zone) => logic.zones[zone].patch !== undefined)
  const isSound = (node: number): boolean =>
    graph.spot[node] === SPOT.lattice &&
    graph.inside[node] === 0 &&
    kinds[search.terrain.islandOf[node]] === CELL.reachable &&
    !moving.has(graph.object[node]) &&
    tooNear.near(graph.feet(node)).length === 0

  const ground = walkFrom(inquiry, [...brinks.keys()], (FURTHEST * radius) / spacing)
  const banks = clustersOf(
    [...ground.keys()].filter((node) => isSafe(node) || isSound(node)),
    (node) => graph.feet(node),
    spacing * 1.5,
  )
  return banks
    .filter((bank) => bank.length >= FEWEST_SQUARES && !bank.some(isSafe))
    .map((bank) => ({
      hazard: brinks.get(ground.get(bank[0]) ?? NONE) ?? '',
      position: rounded(placeOf(inquiry, bank[0])),
      cell: tidy(spacing / 2),
      tiles: tilesOf(bank.flatMap((node) => quartersOf(placeOf(inquiry, node), spacing))),
    }))
}

/** By node, the hazard that a step from it leads into. */
function brinksIn({ ways, graph, logic }: Inquiry): Map<number, string> {
  const brinks = new Map<number, string>()
  for (const { links, sequel } of ways) {
    const hazard = sequel.entered
      .map((zone) => logic.things[logic.zones[zone].thing])
      .find(({ role }) => role?.type === 'hazard')
    if (!hazard || !links) continue
    for (const { edges } of links)
      for (const edge of edges) if (!isJump(graph.move[edge])) brinks.set(graph.from[edge], hazard.id)
  }
  return brinks
}

/** For each node within this many walking moves of a start, that start. */
function walkFrom({ graph, search }: Inquiry, starts: number[], moves: number): Map<number, number> {
  const reached = new Map(starts.map((node) => [node, node]))
  let wave = starts
  for (let move = 0; move < moves; move++) {
    const next: number[] = []
    for (const node of wave) {
      for (let edge = graph.firstEdge[node]; edge !== NONE; edge = graph.nextEdge[edge]) {
        const to = graph.to[edge]
        if (to < 0 || to >= search.terrain.nodes || reached.has(to) || kindOf(graph.move[edge]) !== MOVE.walk)
          continue
        reached.set(to, reached.get(node) ?? node)
        next.push(to)
      }
    }
    wave = next
  }
  return reached
}

function quartersOf([x, y, z]: number[], spacing: number): PaintedCell[] {
  const [column, row] = [x, z].map((value) => 2 * Math.round(value / spacing))
  return [0, 1, 2, 3].map((n) => ({ x: column - (n & 1), z: row - (n >> 1), y: tidy(y - 0.005, 2) }))
}
