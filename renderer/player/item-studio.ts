import {
  Box3,
  Group,
  MathUtils,
  Mesh,
  PerspectiveCamera,
  Quaternion,
  Scene,
  Euler,
  Sphere,
  Vector3,
  type WebGLRenderer,
} from 'three'
import { StudioLight } from '../scene/ambient.ts'
import type { Piece } from '../scene/batches.ts'
import { closeRenderer, createRenderer } from '../scene/renderer.ts'
import { boxOf } from '../scene/shadows/casters.ts'

const FIELD_OF_VIEW = 28
/** In radians: it is first seen a little from above and from one side, so that its depth shows. */
const FIRST_TURN = new Quaternion().setFromEuler(new Euler(0.35, -0.5, 0))

/** The turn that shows an item's broad side, however it lay in the level. */
export function firstTurnOf(pieces: Piece[]): Quaternion {
  const { x, y, z } = boundsOf(pieces).getSize(new Vector3())
  const facing = new Euler(y < 0.5 * Math.min(x, z) ? Math.PI / 3 : 0, z > 1.5 * x ? Math.PI / 2 : 0, 0)
  return FIRST_TURN.clone().multiply(new Quaternion().setFromEuler(facing))
}

/** About the viewer's own axes, so that a drag goes the same way however it is already turned. */
export function turnBy(turn: Quaternion, right: number, down: number): void {
  turn.premultiply(new Quaternion().setFromEuler(new Euler(down, right, 0))).normalize()
}

function boundsOf(pieces: Piece[]): Box3 {
  return pieces.reduce((box, piece) => box.union(boxOf(piece, piece.matrix)), new Box3())
}

/** Draws items on plain canvases, evenly lit however dark the level is. It takes a context only once it is used. */
export class ItemStudio {
  readonly #scene = new Scene().add(new StudioLight())
  readonly #camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 1, 10)
  #renderer: WebGLRenderer | undefined

  draw(pieces: Piece[], turn: Quaternion, canvas: HTMLCanvasElement): void {
    const renderer = (this.#renderer ??= createRenderer({ alpha: true }))
    const { center, radius } = boundsOf(pieces).getBoundingSphere(new Sphere())
    const item = new Group()
    for (const { geometry, material, matrix } of pieces) {
      const mesh = Object.assign(new Mesh(geometry, material), { matrixAutoUpdate: false })
      mesh.matrix.makeTranslation(-center.x, -center.y, -center.z).multiply(matrix)
      item.add(mesh)
    }
    item.scale.setScalar(1 / (radius || 1))
    item.quaternion.copy(turn)

    const { width, height } = canvas
    this.#camera.position.z = 1 / Math.sin(MathUtils.degToRad(FIELD_OF_VIEW / 2))
    Object.assign(this.#camera, { aspect: width / height }).updateProjectionMatrix()
    const drawn = renderer.domElement
    if (drawn.width !== width || drawn.height !== height) renderer.setSize(width, height, false)
    renderer.render(this.#scene.add(item), this.#camera)
    this.#scene.remove(item)
    const pen = canvas.getContext('2d')
    pen?.clearRect(0, 0, width, height)
    pen?.drawImage(drawn, 0, 0)
  }

  close(): void {
    if (this.#renderer) closeRenderer(this.#renderer)
  }
}
