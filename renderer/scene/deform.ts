import { BufferAttribute, DynamicDrawUsage, Matrix4, SkinnedMesh, type BufferGeometry } from 'three'
import type { DrawnMesh } from './load-model.ts'

// Skins and morph targets are worked out here and not in a shader, so that a deformed mesh is a piece like
// any other: it is lit, repainted and casts its shadow with no material of its own.

const DEFORMED = ['position', 'normal'] as const
const scratch = { joint: new Matrix4(), sum: new Float64Array(16) }

export function deforms(mesh: DrawnMesh): boolean {
  return mesh instanceof SkinnedMesh || Boolean(mesh.morphTargetInfluences?.length)
}

/** A copy for `deform` to write in. */
export function deformableCopy({ geometry }: DrawnMesh): BufferGeometry {
  const copy = Object.assign(geometry.clone(), { morphAttributes: {}, userData: { deforms: true } })
  for (const name of ['skinIndex', 'skinWeight', 'tangent']) copy.deleteAttribute(name)
  for (const name of DEFORMED) {
    const values = new Float32Array(3 * geometry.attributes.position.count)
    copy.setAttribute(name, new BufferAttribute(values, 3).setUsage(DynamicDrawUsage))
  }
  return copy
}

/** Writes the mesh, as its weights and its joints now shape it, in its own space. */
export function deform(mesh: DrawnMesh, into: BufferGeometry): void {
  const { attributes, morphAttributes } = mesh.geometry
  for (const name of DEFORMED) {
    const { array } = into.attributes[name]
    array.set(attributes[name].array)
    mesh.morphTargetInfluences?.forEach((weight, target) => {
      const shifts = weight === 0 ? [] : (morphAttributes[name]?.[target].array ?? [])
      for (let at = 0; at < shifts.length; at++) array[at] += weight * shifts[at]
    })
    into.attributes[name].needsUpdate = true
  }
  if (mesh instanceof SkinnedMesh) skin(mesh as SkinnedMesh, into)
  into.computeBoundingBox()
  into.boundingSphere = null
}

function skin({ geometry, skeleton, matrixWorld }: SkinnedMesh, into: BufferGeometry): void {
  const { joint, sum } = scratch
  const toOwn = matrixWorld.clone().invert()
  const joints = new Float64Array(16 * skeleton.bones.length)
  skeleton.bones.forEach((bone, at) =>
    joint
      .multiplyMatrices(toOwn, bone.matrixWorld)
      .multiply(skeleton.boneInverses[at])
      .toArray(joints, 16 * at),
  )
  const [numbers, weights] = [geometry.attributes.skinIndex.array, geometry.attributes.skinWeight.array]
  const [positions, normals] = DEFORMED.map((name) => into.attributes[name].array)
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    sum.fill(0)
    for (let slot = 4 * vertex; slot < 4 * vertex + 4; slot++) {
      const weight = weights[slot]
      const first = 16 * numbers[slot]
      if (weight > 0) for (let cell = 0; cell < 15; cell++) sum[cell] += weight * joints[first + cell]
    }
    transform(positions, 3 * vertex, sum, 1)
    transform(normals, 3 * vertex, sum, 0)
  }
}

/** `w` is 1 for a point and 0 for a direction. */
function transform(values: BufferAttribute['array'], at: number, matrix: Float64Array, w: number): void {
  const x = values[at]
  const y = values[at + 1]
  const z = values[at + 2]
  for (let row = 0; row < 3; row++)
    values[at + row] = matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z + matrix[12 + row] * w
}
