import { compose, fromPose, invert, isNear, toPose, type Transform } from '../../geometry/transform.ts'
import { addScaled, dot, length, normalize, scale, type Triple, type Vec3 } from '../../geometry/vec3.ts'
import { worldTransformOf } from '../placement.ts'
import type { Level } from '../schema/level.ts'
import type { LevelObject } from '../schema/object.ts'
import { isBlockout } from '../shapes/shapes.ts'
import { findObjects } from '../structure.ts'
import { tidyTriple, updateObjects, withFields } from './objects.ts'
import { listOf, type Tell } from './tell.ts'

/** The cosine between two axes, past which they are not square. Stored angles are rounded well below it. */
const SKEW = 1e-4
const NOISE = 1e-8

/**
 * The object with the pose that puts it at `world`, under its own parent. What need not change keeps the
 * designer's own numbers, and defaults are left out.
 */
export function posedAt(level: Level, object: LevelObject, world: Transform): LevelObject {
  const wanted = localTo(level, object.parent, world)
  const local = isSkewed(wanted) ? squaredUp(wanted, object) : wanted
  const now = fromPose(object)
  if (isNear(local, now, NOISE)) return object
  const unless = (usual: number, triple: Triple): Triple | undefined =>
    triple.every((part) => part === usual) ? undefined : triple

  // A mirror stays on the axis that it was on.
  const [x, y, z] = (object.scale ?? [1, 1, 1]).map(Math.sign)
  const pose = toPose(compose(local, fromPose({ scale: [x, y, z] })))
  const position = unless(0, tidyTriple(pose.position))
  if (isNear(local, { ...now, origin: local.origin }, NOISE)) return withFields(object, { position })
  return withFields(object, {
    position,
    rotation: unless(0, tidyTriple(pose.rotation, 4)),
    scale: unless(1, tidyTriple([pose.scale[0] * x, pose.scale[1] * y, pose.scale[2] * z], 6)),
  })
}

/** Gives objects, none of them inside another, each a parent and a place in the world. */
export function poseObjects(
  level: Level,
  ids: readonly string[],
  target: (object: LevelObject) => { parent: string | undefined; world: Transform },
  tell: Tell,
): Level {
  const skewed: string[] = []
  const posed = new Map(
    findObjects(level, ids).map((object) => {
      const { parent, world } = target(object)
      if (!canStand(level, parent, world)) skewed.push(object.id)
      return [object, posedAt(level, withFields(object, { parent }), world)]
    }),
  )
  if (skewed.length > 0)
    tell(`The shape of ${listOf(skewed)} changed, since an object cannot be skewed by itself.`)
  return updateObjects(level, ids, (object) => posed.get(object) ?? object)
}

/** False where it would take a skew, which a position, a rotation and a scale cannot give. */
export function canStand(level: Level, parent: string | undefined, world: Transform): boolean {
  return !isSkewed(localTo(level, parent, world))
}

function localTo(level: Level, parent: string | undefined, world: Transform): Transform {
  return compose(invert(worldTransformOf(level, parent)), world)
}

function isSkewed(transform: Transform): boolean {
  const [x, y, z] = [transform.x, transform.y, transform.z].map(normalize)
  return [dot(x, y), dot(y, z), dot(z, x)].some((cosine) => Math.abs(cosine) > SKEW)
}

/** Keeps the longest side as it lies, so that a plank still joins the same two points. */
function squaredUp(transform: Transform, { shape }: LevelObject): Transform {
  const size = isBlockout(shape) ? shape.size : [1, 1, 1]
  const axes = [transform.x, transform.y, transform.z]
  const extents = axes.map((axis, at) => length(scale(axis, size[at])))
  const settled: Vec3[] = []
  for (const at of [0, 1, 2].sort((a, b) => extents[b] - extents[a])) {
    for (const other of settled) axes[at] = addScaled(axes[at], other, -dot(axes[at], other))
    settled.push(normalize(axes[at]))
  }
  return { x: axes[0], y: axes[1], z: axes[2], origin: transform.origin }
}
