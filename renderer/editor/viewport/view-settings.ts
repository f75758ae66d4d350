import { defineSetting } from '../backend/settings.ts'
import { levelStore } from '../document/per-level.ts'
import type { Drawing } from './drawing.ts'

export const showGrid = defineSetting('view.grid', true)
export const showVolumes = defineSetting('view.volumes', true)
export const showMarkers = defineSetting('view.markers', true)
/** Off, the level is edited in plain daylight however dark it is meant to be. A walk always has its own lighting. */
export const showLighting = defineSetting('view.lighting', true)
export const showPins = defineSetting('view.problems', true)
export const showCoverage = defineSetting('view.coverage', false)
export const cameraCollides = defineSetting('view.cameraCollides', false)
/** In metres a second. */
export const flySpeed = defineSetting('view.flySpeed', 8)

interface ViewState {
  /** Whatever is above this height is neither drawn nor picked. */
  section: number | undefined
  /** Shown in place of the 3D scene while editing. */
  drawing: Drawing | undefined
  /** Shows what is solid in place of what is visible. */
  collision: boolean
  /** The right button is held. */
  flying: boolean
  /** The graphics card has dropped our drawing, and not yet given it back. */
  contextLost: boolean
}

export const viewState = levelStore<ViewState>({
  section: undefined,
  drawing: undefined,
  collision: false,
  flying: false,
  contextLost: false,
})
export const useView = viewState.useState
