import type { Input, MenuItemConstructorOptions } from 'electron'
import type { NativeMenu, NativeMenuItem } from '../../preload/bridge.ts'

const ACCELERATOR =
  /^((CmdOrCtrl|Alt|Shift)\+)*([!-~]|F\d\d?|Up|Down|Left|Right|Space|Tab|Enter|Escape|Backspace|Delete|Insert|Home|End|PageUp|PageDown)$/
/** With Cmd, these belong to the roles: text editing, quit, hide and minimise. */
const SYSTEM_LETTERS = 'ZXCVAQHM'
const SEPARATOR: MenuItemConstructorOptions = { type: 'separator' }

/** Text fields on macOS get these keys only through a menu, and only if the page has not taken them. */
const TEXT_EDITING: MenuItemConstructorOptions = {
  label: 'Text',
  submenu: (['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll'] as const).map((role) => ({ role })),
}

export function isSystemKey({ meta, key, code }: Pick<Input, 'meta' | 'key' | 'code'>): boolean {
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace(/^Key/, '')
  return meta && letter.length === 1 && SYSTEM_LETTERS.includes(letter)
}

/** The page's menus, and what the system expects besides. The page handles its own keys, so they are only shown. */
export function menuTemplate(
  menus: NativeMenu[],
  platform: NodeJS.Platform,
  run: (id: string) => void,
): MenuItemConstructorOptions[] {
  const isMac = platform === 'darwin'

  function itemFor(item: NativeMenuItem | 'separator'): MenuItemConstructorOptions {
    if (item === 'separator') return SEPARATOR
    const { id, label, accelerator = '', enabled, checked } = item
    const isTaken = isMac && new RegExp(`^CmdOrCtrl.*\\+[${SYSTEM_LETTERS}]$`).test(accelerator)
    return {
      id,
      // One ampersand would mark the next letter as the item's key.
      label: label.replaceAll('&', '&&'),
      enabled,
      ...(checked !== undefined && { type: 'checkbox', checked }),
      ...(ACCELERATOR.test(accelerator) && !isTaken && { accelerator, registerAccelerator: false }),
      click: () => run(id),
    }
  }

  const extras: Partial<Record<string, MenuItemConstructorOptions[]>> = {
    File: isMac
      ? [{ role: 'recentDocuments', label: 'Recent files', submenu: [{ role: 'clearRecentDocuments' }] }]
      : [{ role: 'quit' }],
    Edit: isMac ? [TEXT_EDITING] : [],
    View: isMac ? [] : [{ role: 'togglefullscreen' }],
  }
  const built = menus
    .filter(({ items }) => items.length > 0)
    .map(({ label, items }): MenuItemConstructorOptions => {
      const extra = extras[label] ?? []
      const submenu = [...items.map(itemFor), ...(extra.length > 0 ? [SEPARATOR, ...extra] : [])]
      return { label, submenu, ...(label === 'Help' && isMac && { role: 'help' }) }
    })
  if (!isMac) return built
  const help = built.filter(({ role }) => role === 'help')
  return [
    { role: 'appMenu' },
    ...built.filter((menu) => !help.includes(menu)),
    { role: 'windowMenu' },
    ...help,
  ]
}
