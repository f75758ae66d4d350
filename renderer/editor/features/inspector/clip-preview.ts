import { BufferAttribute, BufferGeometry, EdgesGeometry, LineBasicMaterial, LineSegments } from 'three'
import { animationSchema } from '../../../../core/level/schema/object.ts'
import { COLOURS } from '../../../scene/colours.ts'
import { levelStore } from '../../document/per-level.ts'
import type { Solids } from '../../document/solids.ts'
import { LAYERS } from '../../viewport/layers.ts'
import type { Viewport } from '../../viewport/viewport.ts'

/** The clip that plays in the viewport, on the selected object. */
export const clipPreview = levelStore<{ playing?: { id: string; clip: string } }>({})

/** Plays it, inside the outline of what the player bumps into, which no clip moves. */
export function previewClips(viewport: Viewport): void {
  const { editor, level } = viewport
  const store = clipPreview.of(editor)
  const material = new LineBasicMaterial({
    color: COLOURS.blocker,
    depthTest: false,
    transparent: true,
    toneMapped: false,
  })
  const outline = new LineSegments(new BufferGeometry(), material)
  outline.layers.set(LAYERS.inspection)
  viewport.scene.add(outline)
  let baked: Promise<Solids> | undefined
  let time = 0

  function showOutline(geometry = new BufferGeometry()): void {
    outline.geometry.dispose()
    outline.geometry = geometry
    viewport.redraw()
  }

  store.subscribe((_, { playing: before }) => {
    if (before) level.animate(before.id, [])
    time = 0
    baked = undefined
    showOutline()
  })
  editor.subscribe(({ selection, mode }) => {
    const { playing } = store.getState()
    if (playing && (mode !== 'editing' || selection[0] !== playing.id)) store.setState({ playing: undefined })
  })
  viewport.beforeDraw((seconds) => {
    const { playing } = store.getState()
    if (!playing) return
    const { id, clip } = playing
    const length = level.clipSeconds(id, clip)
    if (length === undefined) return store.setState({ playing: undefined })
    time += seconds * animationSchema.parse(level.find(id)?.placed.object.animation ?? {}).speed
    level.animate(id, [{ clip, time: time % length || 0, weight: 1 }])
    viewport.redraw()
    const wanted = editor.state.gestureStart ? baked : editor.solids.bake('all')
    if (wanted === baked) return
    baked = wanted
    wanted?.then((solids) => wanted === baked && showOutline(edgesOf(solids, id)), editor.reportError)
  })
}

function edgesOf(
  { collision: { positions, indices, objects }, objectIds }: Solids,
  id: string,
): BufferGeometry {
  const number = objectIds.indexOf(id)
  const own = indices.filter((_, corner) => objects[Math.floor(corner / 3)] === number)
  const geometry = new BufferGeometry().setAttribute(
    'position',
    new BufferAttribute(new Float32Array(positions), 3),
  )
  return new EdgesGeometry(geometry.setIndex(new BufferAttribute(own, 1)), 20)
}
