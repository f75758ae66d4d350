import type { LucideIcon } from 'lucide-react'
import type { ComponentType } from 'react'
import type { LevelObject } from '../../../core/level/schema/object.ts'
import type { Editor } from '../document/editor.ts'
import type { OpenGame } from '../document/game/open-game.ts'
import type { Action } from './actions/action.ts'
import type { Opener } from './files/opening.ts'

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
 * What a feature adds to the editor. Each `features/NAME/feature.ts` exports one as `feature`, and is
 * found by that name. What it can add to the viewport is in `viewport/contributions.ts`.
 */
export interface Feature {
  actions?: Action[]
  /** For actions that are worked out from what other features add. */
  derivedActions?: (() => Action[])[]
  panels?: Panel[]
  /** Always mounted, with or without a level: dialogs and banners. */
  dialogs?: ComponentType[]
  /** Shown in the inspector under the role of the selected objects. */
  roleSections?: ComponentType<{ objects: LevelObject[] }>[]
  /** Shown in the inspector under their shape. */
  shapeSections?: ComponentType<{ objects: LevelObject[] }>[]
  /** At the left of the status bar. */
  hints?: ComponentType[]
  /** At its right. */
  statusItems?: ComponentType[]
  /** Fills the window while no level is open. */
  welcome?: ComponentType[]
  /** Kinds of file, other than levels and games, that can be opened. */
  openers?: Opener[]
  /** Offered what is dropped on an open level, the lowest `order` first, until one gives true. */
  drops?: { order: number; take: (editor: Editor, drop: Drop) => Promise<boolean> }[]
  /** Called once, after the settings have loaded. */
  start?: () => void
  /** Called for each game, before any of its levels is shown. What it starts must end with `game.closed`. */
  gameOpened?: (game: OpenGame) => void
  /** Called for each level that is read, even one of a game that nobody looks at. Most work can wait for `opened`. */
  loaded?: (editor: Editor) => void
  /** Called for each level, before it is first shown. What it starts must end with `editor.closed`. */
  opened?: (editor: Editor) => void
}

/** Files and folders from outside the window, which the back end may now read. */
export interface Drop {
  paths: string[]
  clientX: number
  clientY: number
  target: EventTarget | null
}

type Lists = Required<Omit<Feature, 'start' | 'gameOpened' | 'loaded' | 'opened'>>

let installed: Feature[] = []

export function installFeatures(features: Feature[]): void {
  installed = features
  for (const feature of features) feature.start?.()
}

export function announceGame(game: OpenGame): void {
  for (const feature of installed) feature.gameOpened?.(game)
}

export function announceLoaded(editor: Editor): void {
  for (const feature of installed) feature.loaded?.(editor)
}

export function announceOpened(editor: Editor): void {
  for (const feature of installed) feature.opened?.(editor)
}

export function contributed<Kind extends keyof Lists>(kind: Kind): Lists[Kind][number][] {
  return installed.flatMap((feature): Lists[Kind][number][] => feature[kind] ?? [])
}
