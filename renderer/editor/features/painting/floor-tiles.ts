import {
  BufferGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
} from 'three'
import { transformVector } from '../../../../core/geometry/transform.ts'
import { vec3 } from '../../../../core/geometry/vec3.ts'
import type { Floor, FloorCell } from '../../../../core/level/painting/floor.ts'
import { COLOURS } from '../../../scene/colours.ts'

const LIFT = 0.02
/** Of a square's side, so that the squares can be told apart. */
const SHARE = 0.92
const TILE = [
  [-1, -1],
  [-1, 1],
  [1, 1],
  [-1, -1],
  [1, 1],
  [1, -1],
]
const CROSS = [
  [-1, -1],
  [1, 1],
  [-1, 1],
  [1, -1],
]
/** On steeper ground than this a tile is drawn less steep than it is. */
const LEAST_UPRIGHT = 0.3

/** The cells under the brush as tiles on the floor. Those where the player could not stand are crossed out. */
export class FloorTiles extends Group {
  readonly #tiles = new Mesh(new BufferGeometry(), tileMaterial(0.55))
  readonly #blocked = new Mesh(new BufferGeometry(), tileMaterial(0.3))
  readonly #crosses = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ color: COLOURS.problem }),
  )
  readonly #parts = [this.#tiles, this.#blocked, this.#crosses]

  constructor() {
    super()
    this.#blocked.material.color.set(COLOURS.problem)
    this.add(...this.#parts)
    this.visible = false
  }

  show(floor: Floor, cells: FloorCell[], colour: string, marksBlocked: boolean): void {
    const isBlocked = (cell: FloorCell): boolean => marksBlocked && !floor.canStand(cell)
    const blocked = cells.filter(isBlocked)
    for (const { geometry } of this.#parts) geometry.dispose()
    this.#tiles.geometry = stamped(
      floor,
      cells.filter((cell) => !isBlocked(cell)),
      TILE,
    )
    this.#blocked.geometry = stamped(floor, blocked, TILE)
    this.#crosses.geometry = stamped(floor, blocked, CROSS)
    this.#tiles.material.color.set(colour)
    this.visible = true
  }

  override dispose(): void {
    super.dispose()
    for (const { geometry, material } of this.#parts) for (const held of [geometry, material]) held.dispose()
  }
}

function tileMaterial(opacity: number): MeshBasicMaterial {
  return new MeshBasicMaterial({
    transparent: true,
    opacity,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
    toneMapped: false,
    polygonOffset: true,
    polygonOffsetFactor: -2,
    polygonOffsetUnits: -4,
  })
}

/** The same corners about the middle of each cell, lying on its ground. */
function stamped({ grid }: Floor, cells: FloorCell[], corners: number[][]): BufferGeometry {
  const half = (SHARE * grid.cell) / 2
  const offsets = corners.map(([u, v]) => transformVector(grid.transform, vec3(u * half, 0, v * half)))
  const positions: number[] = []
  for (const { centre, normal } of cells) {
    for (const { x, z } of offsets) {
      const rise = -(normal.x * x + normal.z * z) / Math.max(normal.y, LEAST_UPRIGHT)
      positions.push(centre.x + x, centre.y + rise + LIFT, centre.z + z)
    }
  }
  return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3))
}
