import { toTriple } from '../../geometry/vec3.ts'
import { NONE } from '../explore/graph.ts'
import { SPOT } from '../explore/move.ts'
import { CELL, rounded, type Coverage } from '../report.ts'
import type { Situation } from '../search/search.ts'
import type { Inquiry } from './inquiry.ts'
import { fallsIn } from './leaks.ts'

const UNREACHED = 0xff

export const NO_COVERAGE: Coverage = {
  cell: 0,
  positions: new Float32Array(),
  origin: [0, 0, 0],
  kinds: new Uint8Array(),
}

/** By island, one of `CELL` or `UNREACHED`. */
export function islandKinds({ search }: Inquiry, doomed: Set<Situation>): Uint8Array {
  const kinds = new Uint8Array(search.terrain.islands).fill(UNREACHED)
  const regions = (wanted: boolean): Set<Situation['region']> =>
    new Set(search.situations.filter((one) => doomed.has(one) === wanted).map(({ region }) => region))
  for (const { islands } of regions(true)) for (const island of islands) kinds[island] = CELL.noWayBack
  for (const { islands } of regions(false)) for (const island of islands) kinds[island] = CELL.reachable
  return kinds
}

/** The map, and its area. A lattice point stands for its square, and a place at a wall or brink for a quarter of one. */
export function coverageOf(inquiry: Inquiry): { coverage: Coverage; area: number } {
  const { graph, search, explorer, doomed, spawn } = inquiry
  const { spacing, height } = explorer.scout.gauge
  const { islandOf, nodes } = search.terrain
  // In a level that cannot be won, no place is worse than another.
  const islands = islandKinds(inquiry, doomed.size === search.situations.length ? new Set() : doomed)
  const falling = new Set(fallsIn(inquiry).flatMap(({ edge, leaps }) => (leaps ? [] : graph.from[edge])))
  const origin = rounded(spawn.position)
  const positions = new Float32Array(nodes * 3)
  const kinds = new Uint8Array(nodes)
  const quarters = new Set<string>()
  let [cells, squares] = [0, 0]

  const isOnSquare = (node: number): boolean => {
    const [x, z] = [graph.x(node), graph.z(node)].map((value) => Math.round(value / spacing) * spacing)
    const at = (rise: number): number =>
      graph.find(x, graph.y(node) + rise, z, SPOT.lattice, 0, graph.inside[node])
    return at(0) !== NONE || at(spacing / 2) !== NONE || at(-spacing / 2) !== NONE
  }
  for (let node = 0; node < nodes; node++) {
    const kind = islands[islandOf[node]]
    if (kind === UNREACHED) continue
    if (graph.spot[node] === SPOT.lattice) squares++
    else {
      const known = quarters.size
      const [x, y, z] = toTriple(graph.feet(node))
      if (!isOnSquare(node))
        quarters.add([(2 * x) / spacing, (2 * y) / height + 0.37, (2 * z) / spacing].map(Math.floor).join())
      if (quarters.size === known && !falling.has(node)) continue
    }
    positions[cells * 3] = graph.x(node) - origin[0]
    positions[cells * 3 + 1] = graph.y(node) - origin[1]
    positions[cells * 3 + 2] = graph.z(node) - origin[2]
    kinds[cells++] = falling.has(node) ? CELL.fallsOut : kind
  }
  return {
    coverage: {
      cell: spacing,
      origin,
      positions: positions.slice(0, cells * 3),
      kinds: kinds.slice(0, cells),
    },
    area: Math.round((squares + quarters.size / 4) * spacing * spacing * 10) / 10,
  }
}
