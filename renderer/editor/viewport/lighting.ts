import { lightingSchema } from '../../../core/level/schema/level.ts'
import { showLighting } from './view-settings.ts'
import type { Viewport } from './viewport.ts'

export function lightScene(viewport: Viewport): void {
  const { editor } = viewport

  viewport.beforeDraw(() => {
    const asMeant =
      editor.state.mode === 'walking' || (showLighting.get() && !viewport.store.getState().collision)
    const lighting = lightingSchema.parse((asMeant && editor.level.lighting) || {})
    viewport.scene.light(lighting, asMeant ? viewport.camera.position : undefined)
  })
  viewport.redrawOn(showLighting)
  editor.subscribe(({ document, mode }, before) => {
    if (document.level.lighting !== before.document.level.lighting || mode !== before.mode) viewport.redraw()
  })
}
