import { toTriple } from '../../geometry/vec3.ts'
import type { Place } from '../ground/ground.ts'
import { SPOT } from '../ground/move.ts'
import type { Situation } from '../puzzle/situations.ts'
import { CELL, rounded, type Coverage } from '../report.ts'
import { fallsIn } from './falls.ts'
import type { Results } from './results.ts'

export const NO_COVERAGE: Coverage = {
  cell: 0,
  positions: new Float32Array(),
  origin: [0, 0, 0],
  kinds: new Uint8Array(),
  needs: new Uint8Array(),
}

/** Those that are in the region of some situation which is not doomed. */
export function soundIslands({ search, ground, islands }: Results, doomed: Set<Situation>): Set<Place> {
  if (doomed.size === 0) return islands
  return new Set(
    ground.islandsIn(new Set(search.situations.flatMap((one) => (doomed.has(one) ? [] : one.region)))),
  )
}

/** The map, and its area. A lattice point stands for its square, and a place at a wall or brink for a quarter of one. */
export function coverageOf(results: Results): { coverage: Coverage; area: number } {
  const { ground, survey, search, doomed, spawn, islands } = results
  const { spacing, height } = survey.gauge
  // In a level that cannot be won, no place is worse than another.
  const sound = doomed.size === search.situations.length ? islands : soundIslands(results, doomed)
  const falling = new Set(fallsIn(results).flatMap(({ edge, leaps }) => (leaps ? [] : survey.startOf(edge))))
  const origin = rounded(spawn.position)
  const positions = new Float32Array(survey.placeCount * 3)
  const kinds = new Uint8Array(survey.placeCount)
  const needs = survey.needs()
  const quarters = new Set<string>()
  let [cells, squares] = [0, 0]

  for (let place = 0; place < survey.placeCount; place++) {
    const island = ground.islandAt(place)
    if (!islands.has(island)) continue
    const feet = survey.feetAt(place)
    if (survey.spotAt(place) === SPOT.lattice) squares++
    else {
      const known = quarters.size
      const [x, y, z] = toTriple(feet)
      if (!survey.isOnSquare(place))
        quarters.add([(2 * x) / spacing, (2 * y) / height + 0.37, (2 * z) / spacing].map(Math.floor).join())
      if (quarters.size === known && !falling.has(place)) continue
    }
    positions[cells * 3] = feet.x - origin[0]
    positions[cells * 3 + 1] = feet.y - origin[1]
    positions[cells * 3 + 2] = feet.z - origin[2]
    needs[cells] = needs[place]
    kinds[cells++] = falling.has(place) ? CELL.fallsOut : sound.has(island) ? CELL.reachable : CELL.noWayBack
  }
  return {
    coverage: {
      cell: spacing,
      origin,
      positions: positions.slice(0, cells * 3),
      kinds: kinds.slice(0, cells),
      needs: needs.slice(0, cells),
    },
    area: Math.round((squares + quarters.size / 4) * spacing * spacing * 10) / 10,
  }
}
