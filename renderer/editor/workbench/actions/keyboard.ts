import { isSettledField } from '../../../ui/focus.ts'
import { openEditor } from '../open-level.ts'
import { allActions } from './action-list.ts'
import { isEnabled, runAction, type Action } from './action.ts'
import { keysOf, shortcutOf } from './shortcuts.ts'

// Monaco's focus sits on a div, so it has to be named.
const TEXT_ENTRY =
  'textarea, [contenteditable], .monaco-editor, input:not([type=checkbox], [type=range], [type=color])'
const KEEPS_ITS_KEYS = '[role=dialog], [role=alertdialog], [role=menu]'
/** The keys that each kind of control has a use for. */
const OWN_KEYS: [controls: string, keys: RegExp][] = [
  ['button, select, input, a, summary, [role=tab], [role=slider]', /^(Shift\+)?(Space|Enter|Tab)$/],
  [
    'select, input:not([type=checkbox]), [role=tab], [role=slider], [aria-haspopup=menu]',
    /^(Shift\+)?(Arrow\w+|Home|End|PageUp|PageDown)$/,
  ],
]

export function isTyping(target: EventTarget | null): boolean {
  return isWithin(target, TEXT_ENTRY)
}

function isWithin(target: EventTarget | null, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null
}

/** Whoever handles a key first and prevents its default keeps it from the actions. */
export function listenForKeys(): void {
  keepFocusAfterAltDrag()
  window.addEventListener('keydown', (event) => {
    const shortcut = shortcutOf(event)
    if (shortcut === undefined || event.defaultPrevented || isWithin(event.target, KEEPS_ITS_KEYS)) return
    if (OWN_KEYS.some(([controls, keys]) => isWithin(event.target, controls) && keys.test(shortcut))) return
    const isHeard = ({ whileTyping }: Action): boolean =>
      !isTyping(event.target) ||
      (whileTyping === 'settled' ? isSettledField(event.target) : whileTyping === true)
    const bound = allActions().filter((action) => keysOf(action).includes(shortcut) && isHeard(action))
    const action = bound.find((each) => isEnabled(each, openEditor()))
    // Even when our action is unavailable, the browser's own for that key (reload, save page) is never wanted.
    if (action ?? (bound.length > 0 && /^(Mod\+|.*F\d)/.test(shortcut))) event.preventDefault()
    if (action && (!event.repeat || action.repeats)) runAction(action, openEditor())
  })
}

/** Windows and Linux give the menu bar the focus when Alt is let go, even if it was held for a drag. */
function keepFocusAfterAltDrag(): void {
  let wasForPointer = false
  window.addEventListener('pointerdown', ({ altKey }) => (wasForPointer ||= altKey), true)
  window.addEventListener(
    'keyup',
    (event) => {
      if (event.key !== 'Alt') return
      if (wasForPointer) event.preventDefault()
      wasForPointer = false
    },
    true,
  )
}
