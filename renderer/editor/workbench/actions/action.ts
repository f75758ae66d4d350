import type { LucideIcon } from 'lucide-react'
import { useEditor } from '../../document/editor.ts'
import type { Setting } from '../settings.ts'
import { reportError } from '../../../ui/notices.ts'

export const MENUS = ['File', 'Edit', 'Add', 'Object', 'View', 'Play', 'Help'] as const

/** One thing that the designer can do. The same object feeds menus, toolbar, palette, shortcuts and key reference. */
export interface Action {
  id: string
  label: string
  /** A line more, for tooltips. */
  description?: string
  icon?: LucideIcon
  /** Default shortcuts, such as `Mod+Shift+Z`, `F5` or `ArrowLeft`. Mod is Ctrl, or Cmd on a Mac. */
  keys?: string[]
  menu?: (typeof MENUS)[number]
  toolbar?: 'history' | 'tools' | 'options' | 'play'
  /** In the list of overlays at the corner of the viewport. */
  overlay?: boolean
  /** In the menu that a right click opens, in the viewport and the outliner. */
  context?: boolean
  /** Sorts it wherever it is listed. A line parts each hundred from the next. */
  order?: number
  /** By default an action needs an open level that is not being walked. */
  during?: 'editing' | 'level' | 'always'
  /** Its shortcut also works in text fields and the code pane. */
  whileTyping?: boolean
  /** A held key runs it again and again. */
  repeats?: boolean
  /** These two may read any store made by `createStore`. They run often, so keep them quick. */
  enabled?: () => boolean
  checked?: () => boolean
  run: () => unknown
}

export function isEnabled({ during = 'editing', enabled }: Action): boolean {
  const { project, mode } = useEditor.getState()
  const inSeason =
    during === 'always' || (project !== undefined && (during === 'level' || mode === 'editing'))
  return inSeason && (enabled?.() ?? true)
}

/** Whatever goes wrong is told to the designer. */
export function runAction(action: Action): void {
  if (isEnabled(action)) new Promise((resolve) => resolve(action.run())).catch(reportError)
}

/** The part of an action that turns a setting on and off. */
export function toggling(setting: Setting<boolean>): Pick<Action, 'checked' | 'run'> {
  return { checked: setting.get, run: () => setting.set(!setting.get()) }
}
