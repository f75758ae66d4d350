import { Box3, Vector3 } from 'three'
import { onBackendEvent } from '../backend/client.ts'
import { useEditor, type EditorState } from '../document/editor.ts'
import type { LevelView } from './level/level-view.ts'
import type { Viewport } from './viewport.ts'
import { useView } from './view-settings.ts'

/** Keeps the viewport showing the open level, and frames each level as it opens. */
export function followLevel(viewport: Viewport): void {
  const { level: view, rig } = viewport
  /** Where the camera was last put for the designer. Once they move it, it is theirs. */
  let framed: { eye: Vector3; box: Box3 } | undefined

  function show({ document, selection, isolated, mode }: EditorState): void {
    view.show({ level: document.level, selection, isolated, walking: mode === 'walking' })
  }
  function open(state: EditorState): void {
    view.reset()
    show(state)
    useView.setState({ section: undefined })
    rig.place(new Vector3(8, 7, 12), 30, -32, 15)
    framed = { eye: rig.eye.clone(), box: new Box3() }
  }

  open(useEditor.getState())
  useEditor.subscribe((state, before) => {
    if (state.opened !== before.opened) return open(state)
    if (state.document !== before.document) framed = undefined
    show(state)
  })
  onBackendEvent('files-changed', ({ paths }) => view.reloadImages(paths))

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
