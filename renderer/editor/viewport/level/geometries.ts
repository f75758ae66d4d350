import {
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  OctahedronGeometry,
  SphereGeometry,
} from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import type { FacedMesh } from '../../../../core/level/shapes/faces.ts'
import type { Mapping } from '../../../../core/level/shapes/mapping.ts'
import { surfaceOf } from '../../../../core/level/shapes/surface.ts'

export function surfaceGeometry(mesh: FacedMesh, mapping?: Mapping): BufferGeometry {
  const { positions, normals, uvs } = surfaceOf(mesh, mapping)
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('normal', new BufferAttribute(normals, 3))
  return mapping ? geometry.setAttribute('uv', new BufferAttribute(uvs, 2)) : geometry
}

/** The player's capsule standing on the origin, with a nose that shows the way they face. */
export function figureGeometry({ radius, height }: { radius: number; height: number }): BufferGeometry {
  const body = new CapsuleGeometry(radius, height - 2 * radius, 6, 16).translate(0, height / 2, 0)
  const nose = new ConeGeometry(radius * 0.4, radius * 1.2, 12)
    .rotateX(-Math.PI / 2)
    .translate(0, height - radius, -radius * 1.4)
  return mergeGeometries([body, nose])
}

/** Stand-ins for objects that have no shape. */
export const MARKER_GEOMETRIES = {
  point: (): BufferGeometry => new SphereGeometry(0.12, 12, 8),
  spot: (): BufferGeometry => new ConeGeometry(0.16, 0.34, 12).rotateX(Math.PI / 2).translate(0, 0, -0.1),
  place: (): BufferGeometry => new OctahedronGeometry(0.16),
}
