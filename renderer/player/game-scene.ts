import { Matrix4, Vector3 } from 'three'
import { IDENTITY, toMatrix, type Transform } from '../../core/geometry/transform.ts'
import type { Logic } from '../../core/play/baked.ts'
import type { Arrangement } from '../../core/play/arrangement.ts'
import { boxOf, carriedIn, type Crate } from '../../core/play/crates/crate.ts'
import type { Landing } from '../../core/play/crates/landing.ts'
import { motionAtLanding, placementsOf, type Placement, type Viewpoint } from '../../core/play/view.ts'
import type { Piece } from '../scene/batches.ts'
import type { GhostPose } from '../scene/ghost.ts'
import { Animator, type AnimatedScene } from './animator.ts'

/** All that a game needs of whatever draws the level. */
export interface GameScene extends AnimatedScene {
  /**
   * Of one placed object. Its children are each told separately, so the motion is not to be passed on to them.
   * `mount` is the motion of what it rides on, which is all that its fixed parts follow.
   */
  place: (id: string, placement: Placement, mount?: Transform) => void
  showGhost: (pose: GhostPose | undefined) => void
  /** Of one placed object, as the level has it, in world space. */
  piecesOf: (id: string) => Piece[]
}

const AS_BUILT = keyOf({ motion: IDENTITY, shown: true, lit: true })

/** Tells a scene what has changed. The scene is taken to start as the level was built. */
export class SceneDriver {
  placements: Placement[] = []
  /** Of the level since the last `reset`. */
  animator: Animator | undefined
  readonly #scene: GameScene
  readonly #told = new Map<string, string>()
  #arranged: Arrangement | undefined

  constructor(scene: GameScene) {
    this.#scene = scene
  }

  /** With a `view`, a carried crate is drawn in hand, and its ghost at the landing. */
  arrange(logic: Logic, arrangement: Arrangement, view?: Viewpoint & { landing?: Landing }): void {
    const crate = carriedIn(logic, arrangement)
    if (arrangement === this.#arranged && !crate) return
    this.#scene.showGhost(crate && view?.landing && ghostOf(crate, view.landing))
    this.#arranged = arrangement
    this.placements = placementsOf(logic, arrangement, view)
    this.placements.forEach((placement, thing) => {
      const shared = keyOf(placement)
      const { objects, parent } = logic.things[thing]
      const mount = parent === undefined ? IDENTITY : this.placements[parent].motion
      for (const object of objects) {
        const id = logic.objectIds[object]
        const own = this.animator?.showsMotionOf(id) ? { ...placement, motion: mount } : placement
        const key = own === placement ? shared : keyOf(own)
        if ((this.#told.get(id) ?? AS_BUILT) !== key) this.#scene.place(id, own, mount)
        this.#told.set(id, key)
      }
    })
  }

  /** Puts everything back as it was built. `logic` is that of the level that is to be shown next. */
  reset(logic?: Logic): void {
    this.animator?.stop()
    this.animator = logic?.animations && new Animator(this.#scene, logic)
    for (const [id, key] of this.#told)
      if (key !== AS_BUILT) this.#scene.place(id, { motion: IDENTITY, shown: true, lit: true })
    this.#scene.showGhost(undefined)
    this.#told.clear()
    this.#arranged = undefined
  }
}

function ghostOf(crate: Crate, landing: Landing): GhostPose {
  const { size } = crate.box
  const matrix = new Matrix4()
    .fromArray(toMatrix(boxOf(crate, motionAtLanding(crate, landing)).transform))
    .scale(new Vector3(...size))
    .multiply(new Matrix4().makeTranslation(0, 0.5, 0))
  return { matrix, fits: !landing.refusal }
}

function keyOf({ motion, shown, lit }: Placement): string {
  return `${shown} ${lit} ${motion === IDENTITY ? '' : toMatrix(motion).join()}`
}
