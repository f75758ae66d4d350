import { Box3, type Vector3 } from 'three'
import type { LevelView } from './level/level-view.ts'
import { OPENING_EYE, type Viewport } from './viewport.ts'

/** Keeps the whole level in view as it loads, until the designer edits it or moves the camera. */
export function frameOnOpening(viewport: Viewport): void {
  const { editor, level: view, rig } = viewport
  let framed: { eye: Vector3; box: Box3 } | undefined = { eye: OPENING_EYE, box: new Box3() }
  editor.subscribe(({ document }, before) => {
    if (document !== before.document) framed = undefined
  })

  // Meshes arrive one by one after the level does.
  viewport.beforeDraw(() => {
    if (!framed?.eye.equals(rig.eye)) return void (framed = undefined)
    const box = playedBounds(view)
    if (box.equals(framed.box)) return
    rig.frame(box)
    framed = { eye: rig.eye.clone(), box }
  })
}

/** Scenery with no collision, such as a sea or a sky box, would dwarf the level. */
function playedBounds(view: LevelView): Box3 {
  const box = new Box3()
  for (const all of view.drawn.values()) {
    for (const drawn of all)
      if (drawn.visible && drawn.placed.object.collision !== 'none') box.union(drawn.box)
  }
  return box.isEmpty() ? view.boundsOf() : box
}
