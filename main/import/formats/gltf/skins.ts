import type { Accessor, GLTF } from '@gltf-transform/core'
import { compose, fromMatrix, IDENTITY, type Transform } from '../../../../core/geometry/transform.ts'
import { LIMITS } from '../../limits.ts'
import { fromNodePose } from '../../mesh/node-pose.ts'
import { floatsOf } from './geometry.ts'

export function transformOf(node: GLTF.INode): Transform {
  return node.matrix ? fromMatrix(node.matrix) : fromNodePose(node)
}

/**
 * Where each skin puts its mesh in the scene. A skinned mesh follows its joints and not its node, which is
 * often a hundred times off. At rest all the joints agree, so the first speaks for them.
 */
export function restPlaces({ nodes = [], skins = [] }: GLTF.IGLTF, accessors: Accessor[]): Transform[] {
  if (skins.length === 0) return []
  const parents = new Map(
    nodes.flatMap(({ children = [] }, parent) => children.map((child) => [child, parent])),
  )
  return skins.map(({ joints, inverseBindMatrices: matrices }) => {
    let place = matrices === undefined ? IDENTITY : fromMatrix(floatsOf(accessors[matrices], 16))
    let index: number | undefined = joints[0]
    for (let depth = 0; index !== undefined && depth < LIMITS.nesting; depth++) {
      place = compose(transformOf(nodes[index]), place)
      index = parents.get(index)
    }
    return place
  })
}
