import { defineSetting } from '../../backend/settings.ts'
import type { Action } from './action.ts'

type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>

const isMac = typeof navigator !== 'undefined' && navigator.userAgent.includes('Mac')
const MODIFIERS = ['Control', 'Shift', 'Alt', 'Meta', 'AltGraph']
const PUNCTUATION: Partial<Record<string, string>> = {
  BracketLeft: '[',
  BracketRight: ']',
  Comma: ',',
  Period: '.',
  Slash: '/',
  Minus: '-',
  Equal: '=',
  Semicolon: ';',
  Backquote: '`',
}
const SHOWN_AS: Partial<Record<string, string>> = {
  Mod: isMac ? '⌘' : 'Ctrl',
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
  Delete: 'Del',
  PageUp: 'PgUp',
  PageDown: 'PgDn',
}

/** By action id: the keys that the designer has put in place of the default ones. */
export const keyBindings = defineSetting<Partial<Record<string, string[]>>>('keyBindings', {})

export function keysOf(action: Action): string[] {
  const chosen = keyBindings.get()[action.id]
  return Array.isArray(chosen) ? chosen : (action.keys ?? [])
}

/**
 * A Latin letter goes by what is printed on the key, so that Ctrl+Z undoes on any layout.
 * Everything else goes by where the key is. A modifier alone is no shortcut.
 */
export function shortcutOf(press: KeyPress): string | undefined {
  if (MODIFIERS.includes(press.key)) return undefined
  const place = PUNCTUATION[press.code] ?? press.code.replace(/^(Key|Digit|Numpad(?=\d))/, '')
  const key = /^[a-z]$/i.test(press.key) ? press.key.toUpperCase() : place
  const held = [(press.ctrlKey || press.metaKey) && 'Mod', press.altKey && 'Alt', press.shiftKey && 'Shift']
  return [...held.filter(Boolean), key].join('+')
}

export function showShortcut(shortcut: string | undefined): string {
  return (shortcut?.split('+') ?? []).map((part) => SHOWN_AS[part] ?? part).join('+')
}
