import { compose, IDENTITY } from '../../../../core/geometry/transform.ts'
import type { GameScene } from '../../../player/game-scene.ts'
import type { LevelView } from '../level/level-view.ts'

/** Lets a game move, hide and darken what the viewport draws. The level itself is untouched. */
export function sceneOf(view: LevelView): GameScene {
  return {
    place(id, { motion, shown, lit }) {
      const drawn = view.find(id)
      if (!drawn) return
      const { object, transform } = drawn.placed
      // A hidden light is only dimmed, which spares the shaders. One with a shape has to stay in sight.
      const visible = shown && (lit || object.shape !== undefined)
      if (object.light && (lit || !visible)) view.lit.add(drawn)
      else view.lit.delete(drawn)
      view.override(id, !visible ? 'hidden' : motion === IDENTITY ? undefined : compose(motion, transform))
    },
  }
}
