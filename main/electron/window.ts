import { BrowserWindow, screen, type Rectangle } from 'electron'
import { z } from 'zod'
import { installedPath } from '../project/installation.ts'
import { userStore } from '../project/user-store.ts'
import { isSystemKey } from './menu.ts'

const USUAL_SIZE = { width: 1440, height: 900 }
/** How much of a remembered window must still be on a screen, for it to be found and dragged. */
const GRIP = 100

const whole = z.number().int()
const remembered = userStore(
  'window',
  z.object({
    bounds: z.object({ x: whole, y: whole, width: whole, height: whole }).optional(),
    maximized: z.boolean(),
  }),
  { maximized: false },
)

function isOnScreen({ x, y, width, height }: Rectangle): boolean {
  return screen.getAllDisplays().some(({ workArea: area }) => {
    const across = Math.min(x + width, area.x + area.width) - Math.max(x, area.x)
    return across >= GRIP && Math.min(y + height, area.y + area.height) - Math.max(y, area.y) >= GRIP
  })
}

export async function createWindow(platform: NodeJS.Platform): Promise<BrowserWindow> {
  const { bounds, maximized } = await remembered.read()
  const window = new BrowserWindow({
    ...(bounds && isOnScreen(bounds) ? bounds : USUAL_SIZE),
    minWidth: 900,
    minHeight: 560,
    title: 'Foothold',
    icon: installedPath('resources', 'icon.png'),
    backgroundColor: '#15171c',
    webPreferences: {
      preload: installedPath('out', 'preload', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      // Its dictionaries would be downloaded.
      spellcheck: false,
    },
  })
  if (maximized) window.maximize()
  window.on('close', () => {
    const state = { bounds: window.getNormalBounds(), maximized: window.isMaximized() }
    remembered.update(() => state).catch(() => undefined)
  })

  const { webContents } = window
  webContents.on('before-input-event', (_event, input) => {
    // macOS cannot show a shortcut in a menu without also acting on it.
    if (platform === 'darwin') webContents.setIgnoreMenuShortcuts(!isSystemKey(input))
    if (process.env.FOOTHOLD_DEV && input.type === 'keyDown' && input.key === 'F12')
      webContents.toggleDevTools()
  })
  return window
}

/** For quitting to wait on: a store reads only once its writes are done. */
export function whenWindowRemembered(): Promise<unknown> {
  return remembered.read()
}
