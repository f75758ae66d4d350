import type { GLTF } from '@gltf-transform/core'
import { fromMatrix, type Transform } from '../../../../core/geometry/transform.ts'
import { fromNodePose } from '../../mesh/node-pose.ts'

/**
 * Exporters write `null` for a number that has gone wrong, and arithmetic would take that for 0. As NaN it
 * is refused where it would place a triangle, and is harmless on a camera or a light.
 */
export function numbersOf(values: unknown[] | null | undefined, count: number): number[] | undefined {
  if (values === undefined || values === null) return undefined
  return Array.from({ length: count }, (_, at) => (typeof values[at] === 'number' ? values[at] : NaN))
}

export function transformOf({ matrix, translation, rotation, scale }: GLTF.INode): Transform {
  const given = numbersOf(matrix, 16)
  if (given) return fromMatrix(given)
  return fromNodePose({
    translation: numbersOf(translation, 3),
    rotation: numbersOf(rotation, 4),
    scale: numbersOf(scale, 3),
  })
}
