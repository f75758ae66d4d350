import { Box3, Matrix4, MeshPhysicalMaterial, Vector3, type BufferGeometry, type Material } from 'three'
import type { Piece } from '../batches.ts'

/** A piece that stops light, as it stands in the world. */
export interface Caster {
  geometry: BufferGeometry
  material: Material
  matrix: Matrix4
  box: Box3
  owner: object
}

/** Those whose centres are near each other. Its box only ever grows. */
interface Cell {
  key: string
  box: Box3
  casters: Set<Caster>
}

/** In metres. */
const CELL = 24
/** Past this many between two frames, changes count as one large one. */
const MOST_CHANGES = 32

const centre = new Vector3()

export function stopsLight(material: Material): boolean {
  const isGlass = material instanceof MeshPhysicalMaterial && material.transmission > 0
  // Leaves and grilles are often blended, with their holes in an image.
  const isSheer = material.transparent && (material.opacity < 0.95 || !('map' in material && material.map))
  return material.visible && !isGlass && !isSheer
}

export function boxOf({ geometry }: Pick<Piece, 'geometry'>, matrix: Matrix4): Box3 {
  if (!geometry.boundingBox) geometry.computeBoundingBox()
  return (geometry.boundingBox?.clone() ?? new Box3()).applyMatrix4(matrix)
}

/** All that casts a shadow, and where that has changed. */
export class Casters {
  readonly #cells = new Map<string, Cell>()
  readonly #owned = new Map<object, [Caster, Cell][]>()
  #changes: Box3[] = []

  put(owner: object, pieces: Piece[], ownerMatrix: Matrix4): void {
    const casters = pieces
      .filter(({ material, castsShadow = true }) => castsShadow && stopsLight(material))
      .map((piece): Caster => {
        const matrix = new Matrix4().multiplyMatrices(ownerMatrix, piece.matrix)
        return {
          geometry: piece.geometry,
          material: piece.material,
          matrix,
          box: boxOf(piece, matrix),
          owner,
        }
      })
    const old = this.#owned.get(owner)
    const isSame = ([{ geometry, matrix }]: [Caster, Cell], index: number): boolean =>
      geometry === casters[index].geometry &&
      matrix.equals(casters[index].matrix) &&
      !geometry.userData.deforms
    if (old?.length === casters.length && old.every(isSame)) return
    this.take(owner)
    this.#owned.set(
      owner,
      casters.map((caster) => [caster, this.#enter(caster)]),
    )
  }

  take(owner: object): void {
    for (const [caster, cell] of this.#owned.get(owner) ?? []) {
      cell.casters.delete(caster)
      if (cell.casters.size === 0) this.#cells.delete(cell.key)
      this.#change(caster.box)
    }
    this.#owned.delete(owner)
  }

  within(reaches: (box: Box3) => boolean): Caster[] {
    const found: Caster[] = []
    for (const { box, casters } of this.#cells.values())
      if (reaches(box)) for (const caster of casters) if (reaches(caster.box)) found.push(caster)
    return found
  }

  /** Where something has come, gone or moved since the last call. */
  takeChanges(): Box3[] {
    return this.#changes.splice(0)
  }

  #enter(caster: Caster): Cell {
    const key = caster.box.getCenter(centre).divideScalar(CELL).floor().toArray().join()
    const cell = this.#cells.get(key) ?? { key, box: new Box3(), casters: new Set() }
    this.#cells.set(key, cell)
    cell.box.union(caster.box)
    cell.casters.add(caster)
    this.#change(caster.box)
    return cell
  }

  #change(box: Box3): void {
    if (box.isEmpty()) return
    if (this.#changes.length < MOST_CHANGES) this.#changes.push(box.clone())
    else this.#changes[0].union(box)
  }
}
