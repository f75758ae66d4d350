import { IDENTITY, invert, toMatrix, type Transform } from '../../../core/geometry/transform.ts'
import { addScaled, dot, scale } from '../../../core/geometry/vec3.ts'
import { toNodePose, type NodePose } from '../../import/mesh/node-pose.ts'

const AXIS_PAIRS = [
  ['x', 'y'],
  ['y', 'z'],
  ['x', 'z'],
] as const
/** Each sweep about doubles the digits that are right. */
const SWEEPS = 8

/** Drops the noise of arithmetic, so that what was typed as 0.3 is written so. */
export function tidy(value: number): number {
  return Math.round(value * 1e9) / 1e9 + 0
}

/** The same for two objects that differ only in where they stand and which way they face. */
export function formKey(shape: object | undefined, stretch: Transform): unknown {
  return [Object.entries(shape ?? {}).sort(), toMatrix(stretch).map(tidy)]
}

/** For a node and, if the transform shears, for a child of it: no one glTF node can hold a shear. */
export function posesOf(transform: Transform): NodePose[] {
  const pose = toNodePose(transform)
  return (pose ? [pose] : unshear(transform).map((part) => toNodePose(part) ?? {})).map(withoutDefaults)
}

function withoutDefaults({ translation, rotation, scale: size }: NodePose): NodePose {
  const unless = (usual: number[], values: ArrayLike<number> = usual): number[] | undefined => {
    const tidied = Array.from(values, tidy)
    return tidied.every((value, at) => value === usual[at]) ? undefined : tidied
  }
  return {
    translation: unless([0, 0, 0], translation),
    rotation: unless([0, 0, 0, 1], rotation),
    scale: unless([1, 1, 1], size),
  }
}

/** Turns pairs of axes until they are square (one-sided Jacobi). Gives that transform, and the turn undone. */
function unshear(transform: Transform): Transform[] {
  let [square, turn] = [transform, IDENTITY]
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [a, b] of AXIS_PAIRS) {
      const lean = dot(square[a], square[b])
      if (lean === 0) continue
      const cotangent = (dot(square[b], square[b]) - dot(square[a], square[a])) / (2 * lean)
      const tangent = (cotangent < 0 ? -1 : 1) / (Math.abs(cotangent) + Math.sqrt(1 + cotangent * cotangent))
      const cosine = 1 / Math.sqrt(1 + tangent * tangent)
      ;[square, turn] = [square, turn].map((axes) => ({
        ...axes,
        [a]: scale(addScaled(axes[a], axes[b], -tangent), cosine),
        [b]: scale(addScaled(axes[b], axes[a], tangent), cosine),
      }))
    }
  }
  return [square, invert(turn)]
}
