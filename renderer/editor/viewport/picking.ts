import { Matrix3, Matrix4, Vector3, type BufferGeometry, type Layers, type Ray } from 'three'
import { createWorld, type World } from '../../../core/collision/world.ts'
import type { Piece } from '../../scene/batches.ts'
import type { Drawn, LevelView } from './level/level-view.ts'

export interface PickHit {
  drawn: Drawn
  point: Vector3
  /** Faces the ray. */
  normal: Vector3
  distance: number
  /** The corners of the triangle hit, in world space. */
  corners: Vector3[]
  /** It is the object's sign on a drawing that is met, and not its shape. */
  isSign?: boolean
}

const worlds = new WeakMap<BufferGeometry, World>()

/** Where a ray first meets each object in sight, nearest first. What the section plane hides is passed through. */
export function pickAll(
  view: LevelView,
  layers: Layers,
  whole: Ray,
  section: number,
  wanted: (drawn: Drawn) => boolean,
): PickHit[] {
  const ray = whole.clone()
  if (ray.origin.y > section) {
    if (ray.direction.y >= 0) return []
    ray.recast((section - ray.origin.y) / ray.direction.y)
  }
  const hits: PickHit[] = []
  for (const drawn of view.grid.along(ray)) {
    if (!drawn.visible || !ray.intersectsBox(drawn.box) || !wanted(drawn)) continue
    let nearest: PickHit | undefined
    for (const piece of drawn.look.pieces) {
      const hit = layers.isEnabled(piece.layer) ? pickPiece(drawn, piece, ray) : undefined
      if (hit && hit.point.y <= section + 1e-6 && !(nearest && nearest.distance <= hit.distance))
        nearest = hit
    }
    if (nearest) hits.push({ ...nearest, distance: nearest.point.distanceTo(whole.origin) })
  }
  return hits.sort((a, b) => a.distance - b.distance)
}

function pickPiece(drawn: Drawn, { geometry, matrix }: Piece, ray: Ray): PickHit | undefined {
  const toWorld = new Matrix4().multiplyMatrices(drawn.matrix, matrix)
  if (toWorld.determinant() === 0) return undefined
  const local = ray.clone().applyMatrix4(toWorld.clone().invert())
  if (geometry.boundingBox && !local.intersectsBox(geometry.boundingBox)) return undefined
  const world = worldOf(geometry)
  const hit = world.raycast(local.origin, local.direction)
  if (!hit) return undefined
  const point = new Vector3().copy(hit.point).applyMatrix4(toWorld)
  return {
    drawn,
    point,
    normal: new Vector3().copy(hit.normal).applyNormalMatrix(new Matrix3().getNormalMatrix(toWorld)),
    distance: point.distanceTo(ray.origin),
    corners: world.triangle(hit.triangle).map((corner) => new Vector3().copy(corner).applyMatrix4(toWorld)),
  }
}

function worldOf(geometry: BufferGeometry): World {
  let world = worlds.get(geometry)
  if (!world) {
    const { position } = geometry.attributes
    const positions = new Float32Array(position.count * 3)
    for (let at = 0; at < positions.length; at++)
      positions[at] = position.getComponent(Math.floor(at / 3), at % 3)
    const indices = geometry.index
      ? Uint32Array.from(geometry.index.array)
      : Uint32Array.from({ length: position.count }, (_, index) => index)
    worlds.set(geometry, (world = createWorld({ positions, indices })))
  }
  return world
}
