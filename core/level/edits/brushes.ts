import {
  clipPolyhedron,
  planeOf,
  polyhedronOf,
  pushFace,
  type HalfSpace,
  type Polyhedron,
} from '../../geometry/polyhedron.ts'
import { add, distance, dot, length, scale, vec3, type Vec3 } from '../../geometry/vec3.ts'
import type { Level } from '../schema/level.ts'
import type { LevelObject } from '../schema/object.ts'
import { childrenOf, findObjects, instancesOf, topmost } from '../structure.ts'
import { isAmong, oldFacesOf, pointsOf, solidOf, withSolid } from './brush-solid.ts'
import { insert, type Insertion } from './copy.ts'
import { reparent } from './group.ts'
import { updateObjects, withFields } from './objects.ts'
import { removeObjects } from './remove.ts'
import type { Tell } from './tell.ts'

// These take points in world space, and turn boxes, ramps and cylinders into brushes. An edit that would leave
// no valid brush gives undefined.

/** Which part of a clipped brush stays. The front is where the plane's normal points. */
export type ClipSide = 'back' | 'front' | 'both'

/** The solid's face of this number. */
export interface FaceOf {
  id: string
  face: number
}

/** In metres. Less than this is the rounding of stored points. */
const ON_GRID = 1e-6

type Reshape = (level: Level, id: string, solid: Polyhedron) => Level | undefined

function reshapeEach(level: Level, ids: readonly string[], reshape: Reshape): Level | undefined {
  return ids.reduce((rest: Level | undefined, id) => {
    const solid = solidOf(level, id)
    return rest && solid ? reshape(rest, id, solid) : rest
  }, level)
}

/**
 * Moves every vertex that is at one of these points. Faces split so that the brush stays convex. A vertex that ends
 * inside it or on another is lost, unless `keepAll` forbids that, as it does for an edge or a face.
 */
export function moveVertices(
  level: Level,
  ids: readonly string[],
  points: readonly Vec3[],
  offset: Vec3,
  keepAll = false,
): Level | undefined {
  if (length(offset) === 0) return level
  const move = (point: Vec3): Vec3 => (isAmong(points, point) ? add(point, offset) : point)
  return reshapeEach(level, ids, (rest, id, { vertices }) => {
    const taken = vertices.filter((vertex) => isAmong(points, vertex))
    if (taken.length === 0) return rest
    const solid = polyhedronOf(vertices.map(move))
    if (!solid || (keepAll && !taken.every((vertex) => isAmong(solid.vertices, move(vertex)))))
      return undefined
    const faces = oldFacesOf(level, id).map((face) => ({ ...face, points: face.points.map(move) }))
    return withSolid(rest, id, solid, faces)
  })
}

/** Puts each vertex on the nearest point of a grid of this many metres. */
export function snapVertices(level: Level, ids: readonly string[], step: number): Level | undefined {
  const snap = ({ x, y, z }: Vec3): Vec3 => vec3(...[x, y, z].map((part) => Math.round(part / step) * step))
  return reshapeEach(level, ids, (rest, id, { vertices }) => {
    if (vertices.every((vertex) => distance(vertex, snap(vertex)) < ON_GRID)) return rest
    const solid = polyhedronOf(vertices.map(snap))
    const faces = oldFacesOf(level, id).map((face) => ({ ...face, points: face.points.map(snap) }))
    return solid && withSolid(rest, id, solid, faces)
  })
}

/** Points that are not outside a brush add nothing to it. */
export function addVertices(
  level: Level,
  ids: readonly string[],
  points: readonly Vec3[],
): Level | undefined {
  return reshapeEach(level, ids, (rest, id, { vertices }) => {
    const solid = polyhedronOf([...vertices, ...points])
    if (solid?.vertices.every((vertex) => vertices.includes(vertex))) return rest
    return solid && withSolid(rest, id, solid, oldFacesOf(level, id))
  })
}

export function removeVertices(
  level: Level,
  ids: readonly string[],
  points: readonly Vec3[],
): Level | undefined {
  return reshapeEach(level, ids, (rest, id, { vertices }) => {
    const kept = vertices.filter((vertex) => !isAmong(points, vertex))
    if (kept.length === vertices.length) return rest
    const solid = polyhedronOf(kept)
    return solid && withSolid(rest, id, solid, oldFacesOf(level, id))
  })
}

/** What lies behind the plane and what lies in front. Undefined if the plane does not go through it. */
export function halvesOf(
  solid: Polyhedron,
  plane: HalfSpace,
): Record<'back' | 'front', Polyhedron> | undefined {
  const back = clipPolyhedron(solid, plane)
  const front = clipPolyhedron(solid, { ...plane, normal: scale(plane.normal, -1) })
  return back && front && { back, front }
}

/** A brush that the plane misses is left alone. With both sides kept, the front is a new object. */
export function clipBrushes(
  level: Level,
  ids: readonly string[],
  plane: HalfSpace,
  keep: ClipSide,
): Insertion | undefined {
  const roots: string[] = []
  const clipped = reshapeEach(level, ids, (rest, id, solid) => {
    const halves = halvesOf(solid, plane)
    if (!halves) return rest
    const added = keep === 'both' ? addPiece(rest, id, halves.front) : { level: rest, roots: [] }
    roots.push(...(added?.roots ?? []))
    return added && withSolid(added.level, id, halves[keep === 'both' ? 'back' : keep], oldFacesOf(level, id))
  })
  return clipped && { level: clipped, roots }
}

/** Outwards, a new brush is swept from the face. Inwards, it is split off from the old one. */
export function extrudeFace(level: Level, { id, face }: FaceOf, offset: Vec3): Insertion | undefined {
  const solid = solidOf(level, id)
  if (!solid || length(offset) === 0) return { level, roots: [] }
  const { point, normal } = planeOf(solid, solid.faces[face])
  if (dot(offset, normal) < 0) {
    const split = clipBrushes(level, [id], { point: add(point, offset), normal }, 'both')
    return split?.roots.length ? split : undefined
  }
  const base = pointsOf(solid, solid.faces[face])
  const piece = polyhedronOf([...base, ...base.map((corner) => add(corner, offset))])
  return piece && addPiece(level, id, piece, false)
}

/** The faces beside it keep their planes. */
export function pushBrushFace(level: Level, { id, face }: FaceOf, offset: Vec3): Level | undefined {
  if (length(offset) === 0) return level
  return reshapeEach(level, [id], (rest, _, solid) => {
    const pushed = pushFace(solid, solid.faces[face], dot(offset, solid.faces[face].normal))
    return pushed && withSolid(rest, id, pushed, oldFacesOf(level, id))
  })
}

/** A new brush with the role, look and outgoing wires of an old one. That of a prefab joins the prefab. */
function addPiece(level: Level, id: string, solid: Polyhedron, sharesCorners = true): Insertion | undefined {
  const within = { parent: id, position: undefined, rotation: undefined, scale: undefined }
  const objects = findObjects(level, [id]).map((object) =>
    withFields<LevelObject>(object, { light: undefined, sound: undefined }),
  )
  const wires = (level.wires ?? []).filter(({ from }) => from === id)
  const { level: copied, roots } = insert(level, { from: level, objects, wires })
  const placed =
    instancesOf(level, id).length > 0
      ? updateObjects(copied, roots, (piece) => withFields(piece, within))
      : copied
  // An extrusion's base is the old face seen from behind, so only the way that a face looks counts.
  const faces = oldFacesOf(level, id).map((face) => (sharesCorners ? face : { ...face, points: [] }))
  const shaped = withSolid(placed, roots[0], solid, faces)
  return shaped && { level: shaped, roots }
}

/** One brush round them all. The first that is wired, or else the first, lives on and takes the others' children. */
export function mergeBrushes(level: Level, ids: readonly string[], tell: Tell): Insertion | undefined {
  const isWired = (id: string): boolean =>
    (level.wires ?? []).some(
      (wire) => wire.from === id || wire.do?.some((action) => 'object' in action && action.object === id),
    )
  const outermost = topmost(level, ids)
  const keeper = outermost.find(isWired) ?? outermost[0]
  const solid = polyhedronOf(ids.flatMap((id) => solidOf(level, id)?.vertices ?? []))
  const others = ids.filter((id) => id !== keeper)
  const orphans = others.flatMap((id) => childrenOf(level, id)).filter((id) => !others.includes(id))
  const rest = removeObjects(reparent(level, orphans, keeper, tell), others, tell)
  const merged =
    solid &&
    withSolid(
      rest,
      keeper,
      solid,
      [keeper, ...others].flatMap((id) => oldFacesOf(level, id)),
    )
  return merged && { level: merged, roots: [keeper] }
}
