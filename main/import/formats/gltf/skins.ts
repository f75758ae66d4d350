import type { Accessor, GLTF, Primitive } from '@gltf-transform/core'
import {
  compose,
  determinant,
  fromMatrix,
  IDENTITY,
  invert,
  toMatrix,
  transformPoint,
  transformVector,
  type Transform,
} from '../../../../core/geometry/transform.ts'
import { toTriple, vec3 } from '../../../../core/geometry/vec3.ts'
import { LIMITS } from '../../limits.ts'
import { forNormals } from '../../mesh/normals.ts'
import type { Surface } from '../../scene.ts'
import { floatsOf } from './geometry.ts'
import { transformOf } from './node-numbers.ts'

/** Joints that differ by less than this are at rest. Their matrices are stored in single precision. */
const AT_REST = 1e-4

/** A skinned mesh follows its joints and not its node, which is often a hundred times off. */
export interface Skin {
  /** Where one joint puts the mesh in the scene. At rest they all agree. */
  place: Transform
  /** For a skin that is posed: each joint's matrix, within `place`. */
  joints?: number[][]
}

export function readSkins({ nodes = [], skins = [] }: GLTF.IGLTF, accessors: Accessor[]): Skin[] {
  if (skins.length === 0) return []
  const parents = new Map(
    nodes.flatMap(({ children = [] }, parent) => children.map((child) => [child, parent])),
  )
  const rest = toMatrix(IDENTITY)
  return skins.map(({ joints, inverseBindMatrices }) => {
    const matrices =
      inverseBindMatrices === undefined ? undefined : floatsOf(accessors[inverseBindMatrices], 16)
    const places = joints.map((joint, at) => {
      let place = matrices ? fromMatrix(matrices.subarray(at * 16)) : IDENTITY
      let index: number | undefined = joint
      for (let depth = 0; index !== undefined && depth < LIMITS.nesting; depth++) {
        place = compose(transformOf(nodes[index]), place)
        index = parents.get(index)
      }
      return place
    })
    // A joint may be scaled to nothing, to hide what hangs on it.
    const place = places.find(determinant) ?? IDENTITY
    const within = places.map((each) => toMatrix(compose(invert(place), each)))
    const isAtRest = within.every((matrix) =>
      matrix.every((value, at) => Math.abs(value - rest[at]) < AT_REST),
    )
    return isAtRest ? { place } : { place, joints: within }
  })
}

/** Each has four joints for each vertex. */
export function jointSetsOf(primitive: Primitive): { numbers: Float32Array; weights: Float32Array }[] {
  const sets: ReturnType<typeof jointSetsOf> = []
  for (;;) {
    const [numbers, weights] = ['JOINTS', 'WEIGHTS'].map((name) =>
      primitive.getAttribute(`${name}_${sets.length}`),
    )
    if (!numbers || !weights) return sets
    sets.push({ numbers: floatsOf(numbers, 4), weights: floatsOf(weights, 4) })
  }
}

/** Moves each vertex by the weighted mean of its joints. */
export function skinned(surface: Surface, primitive: Primitive, joints: number[][]): Surface {
  const sets = jointSetsOf(primitive)
  const positions = Float64Array.from(surface.positions)
  const normals = surface.normals?.slice()
  for (let vertex = 0, at = 0; at < positions.length; vertex++, at += 3) {
    const sum = new Array<number>(16).fill(0)
    for (const { numbers, weights } of sets) {
      for (let slot = vertex * 4; slot < vertex * 4 + 4; slot++)
        if (weights[slot] > 0)
          joints[numbers[slot]].forEach((value, cell) => (sum[cell] += value * weights[slot]))
    }
    // The last cell of each matrix is 1, so here it is the sum of the weights.
    if (sum[15] === 0) continue
    const move = fromMatrix(sum.map((value) => value / sum[15]))
    positions.set(toTriple(transformPoint(move, vec3(...positions.subarray(at, at + 3)))), at)
    normals?.set(toTriple(transformVector(forNormals(move), vec3(...normals.subarray(at, at + 3)))), at)
  }
  return { ...surface, positions, normals }
}
