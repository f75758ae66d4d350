import { MathUtils, Matrix4, type Material } from 'three'
import type { Logic } from '../../core/play/baked.ts'
import { behaviourOf } from '../../core/play/roles/roles.ts'
import type { Piece } from '../scene/batches.ts'
import type { GameScene } from './game-scene.ts'

/** What each carried item looks like: the object that it names, or is picked up as. It keeps its look from level to level. */
export class ItemLooks {
  readonly #scene: Pick<GameScene, 'piecesOf'>
  readonly #looks = new Map<string, Piece[]>()

  constructor(scene: Pick<GameScene, 'piecesOf'>) {
    this.#scene = scene
  }

  /** Those that must outlive their level. */
  get materials(): Material[] {
    return [...this.#looks.values()].flat().map(({ material }) => material)
  }

  /** Nothing for an item that no object has stood for. */
  of(item: string): Piece[] | undefined {
    return this.#looks.get(item)
  }

  follow(logic: Logic, inventory: string[]): void {
    for (const item of this.#looks.keys()) if (!inventory.includes(item)) this.#looks.delete(item)
    for (const item of inventory) {
      if (this.#looks.has(item)) continue
      const looksLike = logic.items.find(({ id }) => id === item)?.looksLike
      const thing = logic.things.find((one) =>
        looksLike ? one.id === looksLike : behaviourOf(one).standsFor?.(one) === item,
      )
      const ids = thing?.objects.map((number) => logic.objectIds[number]) ?? (looksLike ? [looksLike] : [])
      const pieces = ids.flatMap((id) => this.#scene.piecesOf(id))
      if (pieces.length === 0) continue
      const upright = new Matrix4().makeRotationY(-MathUtils.degToRad(thing?.arrival.yaw ?? 0))
      this.#looks.set(
        item,
        pieces.map((piece) => ({ ...piece, matrix: upright.clone().multiply(piece.matrix) })),
      )
    }
  }

  /** For when the objects may have been edited. */
  forget(): void {
    this.#looks.clear()
  }
}
