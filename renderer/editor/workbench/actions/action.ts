import type { LucideIcon } from 'lucide-react'
import { reportError } from '../../../ui/notices.ts'
import type { Setting } from '../../backend/settings.ts'
import type { Editor } from '../../document/editor.ts'

export const MENUS = ['File', 'Edit', 'Add', 'Object', 'View', 'Play', 'Help'] as const

/** One thing that the designer can do. The same object feeds menus, toolbar, palette, shortcuts and key reference. */
export type Action = LevelAction | (Listing & OnWindow)
export type LevelAction = Listing & OnLevel

/** Where and how an action is offered. */
export interface Listing {
  id: string
  label: string
  /** A line more, for tooltips. */
  description?: string
  icon?: LucideIcon
  /** Default shortcuts, such as `Mod+Shift+Z`, `F5` or `ArrowLeft`. Mod is Ctrl, or Cmd on a Mac. */
  keys?: string[]
  menu?: (typeof MENUS)[number]
  toolbar?: 'history' | 'tools' | 'options' | 'play'
  /** Those that give the same name here share one place in the toolbar. */
  family?: string
  /** In the list of overlays at the corner of the viewport. */
  overlay?: boolean
  /** In the menu that a right click opens, in the viewport and the outliner. */
  context?: boolean
  /** Sorts it wherever it is listed. A line parts each hundred from the next. */
  order?: number

  /** Its shortcut also works in text fields and the code pane or, if `settled`, in a field with nothing typed in it. */
  whileTyping?: boolean | 'settled'
  /** A held key runs it again and again. */
  repeats?: boolean
}

interface OnLevel {
  /** By default an action needs a level that is not being walked. */
  during?: 'editing' | 'level'
  /** These two may read any store made by `createStore`. They run often, so keep them quick. */
  enabled?: (editor: Editor) => boolean
  checked?: (editor: Editor) => boolean
  run: (editor: Editor) => unknown
}

/** It needs no level. */
interface OnWindow {
  during: 'always'
  checked?: () => boolean
  run: () => unknown
}

export function isEnabled(action: Action, editor: Editor | undefined): boolean {
  if (action.during === 'always') return true
  if (!editor || (action.during !== 'level' && editor.state.mode !== 'editing')) return false
  return action.enabled?.(editor) ?? true
}

/** Undefined for an action that is no switch. */
export function isChecked(action: Action, editor: Editor | undefined): boolean | undefined {
  if (action.during === 'always') return action.checked?.()
  return action.checked && editor !== undefined && action.checked(editor)
}

/** Whatever goes wrong is told to the designer. */
export function runAction(action: Action, editor: Editor | undefined): void {
  if (!isEnabled(action, editor)) return
  const run = (): unknown => (action.during === 'always' ? action.run() : editor && action.run(editor))
  new Promise((resolve) => resolve(run())).catch(editor?.reportError ?? reportError)
}

/** The part of an action that turns a setting on and off. */
export function toggling(setting: Setting<boolean>): Pick<OnWindow, 'checked' | 'run'> {
  return { checked: setting.get, run: () => setting.set(!setting.get()) }
}
