import { boundsRoundPoints, centreOf, sizeOf } from '../../geometry/bounds.ts'
import {
  FINEST_DETAIL,
  heightOver,
  polyhedronOf,
  type Polyhedron,
  type PolyhedronFace,
} from '../../geometry/polyhedron.ts'
import { invert, isNear, transformPoint, type Transform } from '../../geometry/transform.ts'
import { transformMesh } from '../../geometry/triangle-mesh.ts'
import { distance, dot, fromTriple, subtract, toTriple, vec3, type Vec3 } from '../../geometry/vec3.ts'
import { worldTransformOf } from '../placement.ts'
import type { Level } from '../schema/level.ts'
import type { LevelObject } from '../schema/object.ts'
import { brushSchema, type Brush } from '../shapes/brush.ts'
import { facesOf, facetsOf, PARALLEL } from '../shapes/faces.ts'
import { builtMesh, isConvex, type ConvexShape } from '../shapes/shapes.ts'
import { findObject } from '../structure.ts'
import { isSame, tidyTriple, updateObjects, withFields } from './objects.ts'
import { recentre, SHAPE_PLACES } from './recentre.ts'

/** A face as it was before an edit, in world space, with the material that it showed. */
export interface OldFace {
  points: Vec3[]
  normal: Vec3
  material: LevelObject['material']
}

const solids = new WeakMap<ConvexShape, { transform: Transform; solid: Polyhedron | undefined }>()

export function isBrushLike({ shape, instanceOf }: LevelObject): boolean {
  return instanceOf === undefined && isConvex(shape)
}

/** A box, ramp, cylinder or brush as it stands in the world. */
export function solidOf(level: Level, id: string): Polyhedron | undefined {
  const object = findObject(level, id)
  if (!object || !isBrushLike(object) || !isConvex(object.shape)) return undefined
  const [transform, known] = [worldTransformOf(level, id), solids.get(object.shape)]
  if (known && isNear(known.transform, transform, 0)) return known.solid
  const { positions } = transformMesh(transform, builtMesh(object.shape))
  const solid = polyhedronOf(
    Array.from({ length: positions.length / 3 }, (_, at) => vec3(...positions.subarray(3 * at, 3 * at + 3))),
  )
  solids.set(object.shape, { transform, solid })
  return solid
}

export function pointsOf({ vertices }: Polyhedron, { loop }: PolyhedronFace): Vec3[] {
  return loop.map((at) => vertices[at])
}

export function isAmong(points: readonly Vec3[], point: Vec3): boolean {
  return points.some((other) => distance(other, point) <= FINEST_DETAIL)
}

/** Each face of the object's solid, with the name that its shape gives it. */
function namedFaces(level: Level, id: string): (Omit<OldFace, 'material'> & { name: string })[] {
  const [shape, solid] = [findObject(level, id)?.shape, solidOf(level, id)]
  if (!solid || !isConvex(shape)) return []
  const mesh = builtMesh(shape)
  const [names, facets] = [facesOf(mesh), facetsOf(transformMesh(worldTransformOf(level, id), mesh))]
  return solid.faces.map((face) => {
    const agreements = facets.map(({ normal }) => dot(normal, face.normal))
    const name = names[agreements.indexOf(Math.max(...agreements))]
    return { name, points: pointsOf(solid, face), normal: face.normal }
  })
}

export function oldFacesOf(level: Level, id: string): OldFace[] {
  const object = findObject(level, id)
  return namedFaces(level, id).map(({ name, ...face }) => ({
    ...face,
    material: object?.faces?.find((painted) => painted.name === name)?.material ?? object?.material,
  }))
}

/**
 * Makes the object a brush that fills a solid in world space. Each face gets the material of the old face that
 * it comes from. Undefined if the level could not hold that brush.
 */
export function withSolid(
  level: Level,
  id: string,
  solid: Polyhedron,
  oldFaces: OldFace[],
): Level | undefined {
  const toLocal = invert(worldTransformOf(level, id))
  const local = solid.vertices.map((vertex) => transformPoint(toLocal, vertex))
  const bounds = boundsRoundPoints(local)
  const centre = fromTriple(centreOf(bounds))
  const brush: Brush = {
    type: 'brush',
    size: tidyTriple(sizeOf(bounds), SHAPE_PLACES),
    points: local.map((point) => tidyTriple(toTriple(subtract(point, centre)), SHAPE_PLACES)),
  }
  if (!brushSchema.safeParse(brush).success) return undefined
  const shaped = updateObjects(recentre(level, id, centre), [id], (object) => ({
    ...object,
    shape: object.shape?.type === 'brush' ? { ...object.shape, ...brush } : brush,
  }))
  return solidOf(shaped, id) && updateObjects(shaped, [id], (object) => repainted(shaped, object, oldFaces))
}

function repainted(level: Level, object: LevelObject, oldFaces: OldFace[]): LevelObject {
  const isOwn = ({ material }: Pick<OldFace, 'material'>): boolean =>
    isSame(material ?? {}, object.material ?? {})
  const named = oldFaces.every(isOwn) ? [] : namedFaces(level, object.id)
  const materials = new Map(
    named.map(({ name, ...face }) => {
      const scores = oldFaces.map((old) => kinship(old, face))
      return [name, oldFaces[scores.indexOf(Math.max(...scores))].material ?? {}]
    }),
  )
  const faces = [...materials]
    .map(([name, material]) => ({ name, material }))
    .filter((face) => !isOwn(face))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
  return withFields(object, { faces: faces.length > 0 ? faces : undefined })
}

/** Lying in the old face's plane counts most, then having three of its corners, then facing its way. */
function kinship(old: OldFace, { points, normal }: Omit<OldFace, 'material'>): number {
  const agreement = dot(old.normal, normal)
  const isFlush =
    agreement > PARALLEL &&
    old.points.every((point) => Math.abs(heightOver({ point: points[0], normal }, point)) < FINEST_DETAIL)
  const shared = points.filter((point) => isAmong(old.points, point)).length
  return (isFlush ? 8 : 0) + (shared >= 3 ? 4 : 0) + agreement
}
