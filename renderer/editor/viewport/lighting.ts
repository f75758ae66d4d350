import { Vector3 } from 'three'
import { lightingSchema } from '../../../core/level/schema/level.ts'
import { lightSchema } from '../../../core/level/schema/object.ts'
import { Daylight } from '../../scene/daylight.ts'
import { Lamps, type Lamp } from '../../scene/lamps.ts'
import type { Drawn } from './level/level-view.ts'
import { showLighting } from './view-settings.ts'
import type { Viewport } from './viewport.ts'

export function lightScene(viewport: Viewport): void {
  const { editor } = viewport
  const daylight = new Daylight()
  const lamps = new Lamps()
  let applied = ''
  viewport.scene.add(daylight, lamps)

  viewport.beforeDraw(() => {
    const asMeant =
      editor.state.mode === 'walking' || (showLighting.get() && !viewport.store.getState().collision)
    const lighting = lightingSchema.parse((asMeant && editor.level.lighting) || {})
    if (applied !== JSON.stringify(lighting)) daylight.setLighting(lighting)
    applied = JSON.stringify(lighting)
    lamps.shine(asMeant ? [...viewport.level.lit].map(lampOf) : [], viewport.camera.position)
  })
  viewport.redrawOn(showLighting)
  editor.subscribe(({ document, mode }, before) => {
    if (document.level.lighting !== before.document.level.lighting || mode !== before.mode) viewport.redraw()
  })
}

function lampOf({ placed, matrix, visible }: Drawn): Lamp {
  const light = lightSchema.parse(placed.object.light)
  return {
    ...light,
    intensity: visible ? light.intensity : 0,
    position: new Vector3().setFromMatrixPosition(matrix),
    direction: new Vector3(0, 0, -1).transformDirection(matrix),
  }
}
