import { Matrix4, type BufferGeometry } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import type { Piece } from '../../scene/batches.ts'

/** A geometry with no more vertices than this, in all its copies, costs less than a draw call of its own. */
const FEW_VERTICES = 2000

/** Joins small pieces of one material, such as a blockout's boxes of every size. They can no longer move apart. */
export function mergeSmall(pieces: Piece[]): Piece[] {
  const vertices = new Map<BufferGeometry, number>()
  for (const { geometry } of pieces)
    vertices.set(geometry, (vertices.get(geometry) ?? 0) + geometry.getAttribute('position').count)

  const groups = new Map<unknown, Piece[]>()
  for (const piece of pieces) {
    const { geometry, material, matrix } = piece
    const joins =
      (vertices.get(geometry) ?? 0) <= FEW_VERTICES && matrix.determinant() > 0 && !material.transparent
    const key = joins ? `${material.uuid} ${Object.keys(geometry.attributes).sort().join()}` : piece
    if (!groups.has(key)) groups.set(key, [])
    groups.get(key)?.push(piece)
  }
  return [...groups.values()].map((group) => (group.length > 1 ? merge(group) : group[0]))
}

/** About the first piece's origin, so that a level far out keeps its detail. */
function merge(group: Piece[]): Piece {
  const matrix = new Matrix4().copyPosition(group[0].matrix)
  const inverse = matrix.clone().invert()
  const moved = group.map((piece) =>
    piece.geometry.clone().applyMatrix4(inverse.clone().multiply(piece.matrix)),
  )
  return { ...group[0], geometry: mergeGeometries(moved), matrix }
}
