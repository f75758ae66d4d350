import { onAnyStoreChange } from '../../ui/store.ts'
import { hasNativeMenu, onNativeMenu, setNativeMenu, type NativeMenuItem } from '../backend/native.ts'
import { findAction, sectionsOf } from './actions/action-list.ts'
import { isChecked, isEnabled, MENUS, runAction, type Action } from './actions/action.ts'
import { keysOf } from './actions/shortcuts.ts'
import { openEditor } from './open-level.ts'

const SETTLE_TIME = 100

/** Keeps the system's menu bar in step with the actions. */
export function feedNativeMenu(): void {
  if (!hasNativeMenu) return
  let timer: number | undefined
  function sendSoon(): void {
    timer ??= window.setTimeout(() => {
      timer = undefined
      setNativeMenu(MENUS.map((label) => ({ label, items: itemsOf(label) })))
    }, SETTLE_TIME)
  }
  sendSoon()
  onAnyStoreChange(sendSoon)
  onNativeMenu((id) => {
    const action = findAction(id)
    if (action) runAction(action, openEditor())
  })
}

function itemsOf(menu: Action['menu']): (NativeMenuItem | 'separator')[] {
  return sectionsOf((action) => action.menu === menu).flatMap((actions, index) => [
    ...(index > 0 ? (['separator'] as const) : []),
    ...actions.map((action) => ({
      id: action.id,
      label: action.label,
      accelerator: keysOf(action).at(0)?.replace('Mod', 'CmdOrCtrl').replace('Arrow', ''),
      enabled: isEnabled(action, openEditor()),
      checked: isChecked(action, openEditor()),
    })),
  ])
}
