import { defineSetting } from '../workbench/settings.ts'
import { createStore } from '../../ui/store.ts'

export const showGrid = defineSetting('view.grid', true)
export const showVolumes = defineSetting('view.volumes', true)
export const showMarkers = defineSetting('view.markers', true)
/** Off, the level is edited in plain daylight however dark it is meant to be. A walk always has its own lighting. */
export const showLighting = defineSetting('view.lighting', true)
export const cameraCollides = defineSetting('view.cameraCollides', false)
/** In metres a second. */
export const flySpeed = defineSetting('view.flySpeed', 8)

interface ViewState {
  /** Whatever is above this height is neither drawn nor picked. */
  section: number | undefined
  /** Shows what is solid in place of what is visible. */
  collision: boolean
  /** The graphics card has dropped our drawing, and not yet given it back. */
  contextLost: boolean
}

export const useView = createStore<ViewState>({ section: undefined, collision: false, contextLost: false })
