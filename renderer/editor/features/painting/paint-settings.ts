import { MathUtils } from 'three'
import { tidy } from '../../../../core/level/edits/objects.ts'
import type { PaintedRole } from '../../../../core/level/painting/volumes.ts'
import { defineSetting } from '../../backend/settings.ts'
import type { Editor } from '../../document/editor.ts'
import { levelStore } from '../../document/per-level.ts'
import { toolIdOf } from '../../viewport/tools/tool.ts'

export type PaintMethod = 'brush' | 'box' | 'fill'

export const paintChoice = levelStore<{ role: PaintedRole; method: PaintMethod }>({
  role: 'safe',
  method: 'brush',
})

/** A fill that is taking a while, and the square metres that it has found so far. */
export const slowFill = levelStore<{ filling?: { area: number; cancel: () => void } }>({})

/** Across, in metres. */
export const brushSize = defineSetting('paint.brushSize', 2)
export const BRUSH_SIZES = { min: 0.25, max: 12 }

export function brushRadius(): number {
  return MathUtils.clamp(brushSize.get(), BRUSH_SIZES.min, BRUSH_SIZES.max) / 2
}

export function resizeBrush(notches: number): void {
  brushSize.set(
    MathUtils.clamp(tidy(2 * brushRadius() * 1.25 ** notches, 2), BRUSH_SIZES.min, BRUSH_SIZES.max),
  )
}

export function isPainting(editor: Editor): boolean {
  return ['paint', 'erase'].includes(toolIdOf(editor))
}
