import type { Bridge, NativeMenu } from '../../../preload/bridge.ts'

export type { NativeMenu, NativeMenuItem } from '../../../preload/bridge.ts'

/** Present in Electron only. */
export const bridge = (globalThis as { foothold?: Bridge }).foothold

export const hasNativeMenu = bridge !== undefined

let shown = ''

/** Cheap to call often: the menu is rebuilt only when it differs. */
export function setNativeMenu(menus: NativeMenu[]): void {
  if (!bridge) return
  const wanted = JSON.stringify(menus)
  if (wanted !== shown) bridge.setMenu(menus)
  shown = wanted
}

export function onNativeMenu(listener: (id: string) => void): () => void {
  return bridge?.onMenu(listener) ?? ((): void => undefined)
}
