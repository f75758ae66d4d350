import { tidy } from '../../../../core/level/edits/objects.ts'
import { defineSetting } from '../../backend/settings.ts'

/** In metres. */
export const GRID_SIZES = [0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8]
/** In degrees. */
export const ANGLE_STEPS = [1, 5, 15, 30, 45, 90]

export const gridSize = defineSetting('snap.grid', 0.5)
export const angleStep = defineSetting('snap.angle', 15)
export const snapsToGrid = defineSetting('snap.on', true)
export const snapsToSurfaces = defineSetting('snap.surfaces', false)
export const snapsToVertices = defineSetting('snap.vertices', false)
export const usesLocalAxes = defineSetting('snap.localAxes', false)

export const snapSettings = [gridSize, snapsToGrid, snapsToVertices, usesLocalAxes]

/** Without snapping, values still stop at millimetres, so that files stay readable. */
const FINEST = 0.001

interface Held {
  ctrl: boolean
}

export function isSnapping({ ctrl }: Held): boolean {
  return snapsToGrid.get() !== ctrl
}

/** The step in metres that is in force now. */
export function gridStep(held: Held): number {
  return isSnapping(held) ? Math.max(FINEST, gridSize.get()) : FINEST
}

export function turnStep(held: Held): number {
  return Math.max(0.1, isSnapping(held) ? angleStep.get() : 0)
}

export function roundTo(value: number, step: number): number {
  return tidy(Math.round(value / step) * step)
}

export function changeGrid(by: 1 | -1): void {
  const sizes = by > 0 ? GRID_SIZES : GRID_SIZES.toReversed()
  gridSize.set(sizes.find((size) => Math.sign(size - gridSize.get()) === by) ?? gridSize.get())
}
