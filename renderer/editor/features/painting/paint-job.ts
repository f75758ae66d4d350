import { Floor } from '../../../../core/level/painting/floor.ts'
import { gridOf, type PaintedRole } from '../../../../core/level/painting/volumes.ts'
import { playerOf } from '../../../../core/level/schema/level.ts'
import { COLOURS } from '../../../scene/colours.ts'
import type { Pointer } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { COATS, type Coat } from './coats.ts'
import { volumeFor } from './paint-edits.ts'
import { paintChoice } from './paint-settings.ts'

/** A coat about to go on. The level's solids may still be loading, so what the pointer does waits on `ready`. */
export interface Job {
  role: PaintedRole
  erasing: boolean
  volume: string | undefined
  ready: Promise<{ floor: Floor; coat: Coat }>
}

export function jobAt(viewport: Viewport, start: Pointer, erasing: boolean): Job {
  const { editor } = viewport
  const level = editor.level
  const { role, method } = paintChoice.of(editor).getState()
  const volume = erasing ? undefined : volumeFor(viewport, role, start.ray)
  const ready = editor.solids.bake().then(({ world }) => {
    const floor = new Floor(world, playerOf(level), volume === undefined ? undefined : gridOf(level, volume))
    return { floor, coat: COATS[method](viewport, floor, start) }
  })
  return { role, erasing, volume, ready }
}

export function colourOf({ role, erasing }: Pick<Job, 'role' | 'erasing'>): string {
  return erasing ? COLOURS.selection : COLOURS[role]
}
