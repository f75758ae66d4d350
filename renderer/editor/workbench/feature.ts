import type { LucideIcon } from 'lucide-react'
import type { ComponentType } from 'react'
import type { LevelObject } from '../../../core/level/schema/object.ts'
import type { Action } from './actions/action.ts'
import type { Tool } from '../viewport/tool.ts'
import type { Viewport } from '../viewport/viewport.ts'

export interface Panel {
  id: string
  title: string
  icon: LucideIcon
  /** Where it docks until the designer moves it. */
  area: 'centre' | 'left' | 'left-below' | 'right' | 'bottom'
  /** Among the tabs there. The lowest starts in front. */
  order: number
  /** Keeps it out of the default layout, until `showPanel` or the View menu asks for it. */
  startsClosed?: boolean
  Content: ComponentType
  /** Shown in its tab after the title, such as a count. */
  Badge?: ComponentType
}

/**
 * What one folder of the renderer adds to the editor. Each `renderer/NAME/feature.ts` exports one
 * as `feature`, and is found by that name.
 */
export interface Feature {
  actions?: Action[]
  panels?: Panel[]
  /** Each also gets an action, and a place in the toolbar. */
  tools?: Tool[]
  /** Called once, when the viewport is made, to draw in it. */
  layers?: ((viewport: Viewport) => void)[]
  /** Laid over the viewport. They take no pointer events unless their style asks for them. */
  overlays?: ComponentType[]
  /** Stacked in the viewport's bottom left corner: a `card` with a legend or a hint, or nothing. */
  legends?: ComponentType[]
  /** Always mounted, with or without a level: dialogs and banners. */
  dialogs?: ComponentType[]
  /** Shown in the inspector under the role of the selected objects. */
  roleSections?: ComponentType<{ objects: LevelObject[] }>[]
  /** Shown in the inspector under their shape. */
  shapeSections?: ComponentType<{ objects: LevelObject[] }>[]
  /** At the right of the status bar. */
  statusItems?: ComponentType[]
  /** Fills the window while no level is open. */
  welcome?: ComponentType[]
  /** Called once, after the settings have loaded. */
  start?: () => void
}

type Lists = Required<Omit<Feature, 'start'>>

let installed: Feature[] = []

export function installFeatures(features: Feature[]): void {
  installed = features
  for (const feature of features) feature.start?.()
}

export function contributed<Kind extends keyof Lists>(kind: Kind): Lists[Kind][number][] {
  return installed.flatMap((feature): Lists[Kind][number][] => feature[kind] ?? [])
}
