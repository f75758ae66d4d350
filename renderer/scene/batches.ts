import {
  Color,
  DynamicDrawUsage,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  LineBasicMaterial,
  Matrix4,
  type BufferGeometry,
  type Material,
} from 'three'

/** One geometry in one material, posed in its object's space. In a line material, it is line segments. */
export interface Piece {
  geometry: BufferGeometry
  material: Material
  matrix: Matrix4
  layer: number
  /** True unless it says otherwise. */
  castsShadow?: boolean
}

/** A piece's place in a batch. It moves when another is taken out. */
export interface Slot {
  batch: Batch
  index: number
}

interface Batch {
  key: string
  mesh: InstancedMesh
  slots: Slot[]
}

const MIRROR = new Matrix4().makeScale(-1, 1, 1)
const scratch = { matrix: new Matrix4(), colour: new Color() }

/** Draws all pieces that share a geometry and a material in one call. */
export class Batches extends Group {
  readonly #batches = new Map<string, Batch>()

  put(piece: Piece, objectMatrix: Matrix4, tint: Color): Slot {
    const matrix = scratch.matrix.multiplyMatrices(objectMatrix, piece.matrix)
    // three.js turns faces round for a mirrored mesh but not a mirrored instance, so those get a mirrored batch.
    const mirrored = matrix.determinant() < 0
    const key = `${piece.geometry.id} ${piece.material.uuid} ${piece.layer} ${mirrored}`
    const batch = this.#batches.get(key) ?? { key, mesh: this.#createMesh(piece, mirrored, 1), slots: [] }
    this.#batches.set(key, batch)
    if (batch.slots.length === batch.mesh.instanceMatrix.count) this.#grow(batch, piece, mirrored)
    const slot = { batch, index: batch.slots.length }
    batch.mesh.count = batch.slots.push(slot)
    write(slot, mirrored ? matrix.premultiply(MIRROR) : matrix, tint)
    return slot
  }

  take({ batch, index }: Slot): void {
    const { mesh, slots } = batch
    const last = slots.pop()
    mesh.count = slots.length
    if (last && last.index !== index) {
      mesh.getMatrixAt(last.index, scratch.matrix)
      mesh.getColorAt(last.index, scratch.colour)
      last.index = index
      slots[index] = last
      write(last, scratch.matrix, scratch.colour)
    }
    if (slots.length > 0) return
    this.#batches.delete(batch.key)
    mesh.removeFromParent().dispose()
  }

  #createMesh({ geometry, material, layer }: Piece, mirrored: boolean, capacity: number): InstancedMesh {
    const mesh = new InstancedMesh(geometry, material, capacity)
    mesh.instanceMatrix.setUsage(DynamicDrawUsage)
    mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(capacity * 3), 3).setUsage(
      DynamicDrawUsage,
    )
    // three.js has no class for instanced lines, but draws them when told that they are lines.
    if (material instanceof LineBasicMaterial)
      Object.assign(mesh, { isMesh: false, isLine: true, isLineSegments: true })
    mesh.scale.x = mirrored ? -1 : 1
    mesh.layers.set(layer)
    // Bounds of the whole batch would have to be found again on every step of a drag.
    mesh.frustumCulled = false
    this.add(mesh)
    return mesh
  }

  #grow(batch: Batch, piece: Piece, mirrored: boolean): void {
    const old = batch.mesh
    batch.mesh = this.#createMesh(piece, mirrored, batch.slots.length * 4)
    batch.mesh.instanceMatrix.array.set(old.instanceMatrix.array)
    batch.mesh.instanceColor?.array.set(old.instanceColor?.array ?? [])
    old.removeFromParent().dispose()
  }
}

/** Past this many changes between frames, one upload of the whole buffer is quicker. */
const MOST_RANGES = 64

function write({ batch: { mesh }, index }: Slot, matrix: Matrix4, tint: Color): void {
  mesh.setMatrixAt(index, matrix)
  mesh.setColorAt(index, tint)
  for (const attribute of [mesh.instanceMatrix, mesh.instanceColor]) {
    if (!attribute) continue
    const ranges = attribute.updateRanges.length
    if (ranges < MOST_RANGES) attribute.addUpdateRange(index * attribute.itemSize, attribute.itemSize)
    else if (ranges === MOST_RANGES) attribute.addUpdateRange(0, attribute.array.length)
    attribute.needsUpdate = true
  }
}
