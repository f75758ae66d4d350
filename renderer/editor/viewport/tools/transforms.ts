import { MathUtils, Matrix4, type Vector3 } from 'three'
import { fromMatrix } from '../../../../core/geometry/transform.ts'
import type { Triple } from '../../../../core/geometry/vec3.ts'
import { moveObjects, transformObjects } from '../../../../core/level/edits/move.ts'
import { tidyTriple, updateObjects, withFields } from '../../../../core/level/edits/objects.ts'
import type { Tell } from '../../../../core/level/edits/tell.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { isBlockout } from '../../../../core/level/shapes/shapes.ts'
import { childrenOf, findObject, structureOf } from '../../../../core/level/structure.ts'
import type { Frame } from './selection-frame.ts'

export function turnObjects(level: Level, frame: Frame, axis: Vector3, degrees: number, tell: Tell): Level {
  if (degrees % 360 === 0) return level
  return aboutPivot(level, frame, new Matrix4().makeRotationAxis(axis, MathUtils.degToRad(degrees)), tell)
}

/** A blockout shape changes its size and not its scale, so that its walls, steps and textures keep theirs. */
export function scaleObjects(level: Level, frame: Frame, factors: Triple, tell: Tell): Level {
  if (factors.every((factor) => factor === 1)) return level
  const basis = new Matrix4().makeBasis(frame.axes[0], frame.axes[1], frame.axes[2])
  const stretch = basis
    .clone()
    .multiply(new Matrix4().makeScale(...factors))
    .multiply(basis.invert())
  return updateObjects(aboutPivot(level, frame, stretch, tell), frame.ids, (object) => {
    const before = findObject(level, object.id)
    const hasDependants =
      childrenOf(level, object.id).length > 0 || structureOf(level).instances.has(object.id)
    if (!before || !isBlockout(object.shape) || hasDependants) return object
    const [x, y, z] = object.shape.size.map(
      (side, axis) => side * Math.abs((object.scale?.[axis] ?? 1) / (before.scale?.[axis] ?? 1)),
    )
    return withFields(withSize(object, [x, y, z]), { scale: before.scale, rotation: before.rotation })
  })
}

/** Gives a blockout shape a new size and moves its middle, while its children stay where they are. */
export function resizeShape(level: Level, id: string, size: Triple, shift: Vector3): Level {
  const resized = updateObjects(moveObjects(level, [id], shift), [id], (object) => withSize(object, size))
  return moveObjects(resized, childrenOf(level, id), shift.clone().negate())
}

function withSize(object: LevelObject, size: Triple): LevelObject {
  return isBlockout(object.shape) ? { ...object, shape: { ...object.shape, size: tidyTriple(size) } } : object
}

function aboutPivot(level: Level, { ids, pivot }: Frame, change: Matrix4, tell: Tell): Level {
  const whole = change.clone().setPosition(pivot.clone().sub(pivot.clone().applyMatrix4(change)))
  return transformObjects(level, ids, fromMatrix(whole.elements), tell)
}
