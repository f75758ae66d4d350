import { createRay, rayTriangleDistance } from '../../../../core/geometry/ray.ts'
import type { TriangleMesh } from '../../../../core/geometry/triangle-mesh.ts'
import { cosDegrees, sinDegrees } from '../../../../core/geometry/trig.ts'
import { vec3, type Vec3 } from '../../../../core/geometry/vec3.ts'
import type { Scene } from '../../scene.ts'
import { classOf } from './entities.ts'
import type { Entity, Face } from './parse.ts'
import { topOf } from './polygons.ts'

/** In map units: how far Quake's player start is above the feet. */
const START_HEIGHT = 24
/** In map units: a floor this far below the start is stood on. Other games put the start 0 to 36 above it. */
const START_DROP = 64

const STARTS = ['info_player_start', 'info_player_coop', 'info_player_deathmatch']

/** All that can be stood on. */
export interface Floors {
  brushes: Face[][]
  curves: TriangleMesh[]
}

export function findSpawn(entities: Entity[], { brushes, curves }: Floors): Scene['spawn'] {
  const start = STARTS.map((kind) => entities.find((entity) => classOf(entity) === kind)).find(Boolean)
  const numbers = (key: string): number[] =>
    start?.properties.get(key)?.trim().replaceAll(',', '.').split(/\s+/).map(Number) ?? []
  const [x, y, z] = numbers('origin')
  if (![x, y, z].every(Number.isFinite)) return undefined
  const angle = [numbers('angles')[1], numbers('angle')[0]].find(Number.isFinite) ?? 0
  const floor = brushes.reduce(
    (highest, brush) => {
      const top = topOf(brush, x, y) ?? Infinity
      return top <= z ? Math.max(highest, top) : highest
    },
    z - dropTo(curves, vec3(x, y, z)),
  )
  return {
    position: [x, y, floor >= z - START_DROP ? floor : z - START_HEIGHT],
    facing: [cosDegrees(angle), sinDegrees(angle), 0],
  }
}

function dropTo(meshes: TriangleMesh[], from: Vec3): number {
  const ray = createRay(from, vec3(0, 0, -1))
  let least = Infinity
  for (const { positions, indices } of meshes) {
    const corner = (at: number): Vec3 => vec3(...positions.subarray(indices[at] * 3, indices[at] * 3 + 3))
    for (let at = 0; at < indices.length; at += 3)
      least = Math.min(least, rayTriangleDistance(ray, [corner(at), corner(at + 1), corner(at + 2)]))
  }
  return least
}
