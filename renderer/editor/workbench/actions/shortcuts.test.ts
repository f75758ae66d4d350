import { expect, test, vi } from 'vitest'
import { shortcutOf } from './shortcuts.ts'

vi.mock('../../backend/client.ts', () => ({}))

test.each([
  [{ key: 'z', code: 'KeyY', ctrlKey: true }, 'Mod+Z'],
  [{ key: 'я', code: 'KeyZ', metaKey: true, shiftKey: true }, 'Mod+Shift+Z'],
  [{ key: '&', code: 'Digit1' }, '1'],
  [{ key: '7', code: 'Numpad7' }, '7'],
  [{ key: 'ü', code: 'BracketLeft' }, '['],
  [{ key: 'Shift', code: 'ShiftLeft', shiftKey: true }, undefined],
])('%j is the shortcut %s', (press, shortcut) => {
  expect(shortcutOf(press)).toBe(shortcut)
})
