import { IDENTITY, toMatrix } from '../../core/geometry/transform.ts'
import type { Logic } from '../../core/play/baked.ts'
import type { Arrangement } from '../../core/play/arrangement.ts'
import { placementsOf, type Placement } from '../../core/play/view.ts'

/** All that a game needs of whatever draws the level. */
export interface GameScene {
  /** Of one placed object. Its children are each told separately, so the motion is not to be passed on to them. */
  place: (id: string, placement: Placement) => void
}

const AS_BUILT = keyOf({ motion: IDENTITY, shown: true, lit: true })

/** Tells a scene what has changed. The scene is taken to start as the level was built. */
export class SceneDriver {
  placements: Placement[] = []
  readonly #scene: GameScene
  readonly #told = new Map<string, string>()
  #arranged: Arrangement | undefined

  constructor(scene: GameScene) {
    this.#scene = scene
  }

  arrange(logic: Logic, arrangement: Arrangement): void {
    if (arrangement === this.#arranged) return
    this.#arranged = arrangement
    this.placements = placementsOf(logic, arrangement)
    this.placements.forEach((placement, thing) => {
      const key = keyOf(placement)
      for (const object of logic.things[thing].objects) {
        const id = logic.objectIds[object]
        if ((this.#told.get(id) ?? AS_BUILT) !== key) this.#scene.place(id, placement)
        this.#told.set(id, key)
      }
    })
  }

  /** Puts everything back as it was built. */
  reset(): void {
    for (const [id, key] of this.#told)
      if (key !== AS_BUILT) this.#scene.place(id, { motion: IDENTITY, shown: true, lit: true })
    this.#told.clear()
    this.#arranged = undefined
  }
}

function keyOf({ motion, shown, lit }: Placement): string {
  return `${shown} ${lit} ${motion === IDENTITY ? '' : toMatrix(motion).join()}`
}
