import { session, type WebContents } from 'electron'

export const SCHEME = 'foothold'
export const PAGE_URL = `${SCHEME}://app/`

const ALLOWED = ['pointerLock', 'keyboardLock', 'fullscreen', 'clipboard-read', 'clipboard-sanitized-write']

/** Takes an address or an origin. Node's own `URL` has no origin for a scheme of ours. */
export function isOurs(url: string | undefined): boolean {
  return `${url}/`.startsWith(PAGE_URL)
}

/** With no handlers, Electron would grant every permission. */
export function restrictSession(): void {
  const { defaultSession } = session
  defaultSession.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(ALLOWED.includes(permission) && isOurs(requestingUrl)),
  )
  defaultSession.setPermissionCheckHandler(
    (_contents, permission, origin) => ALLOWED.includes(permission) && isOurs(origin),
  )
}

/** The page may reload itself, and go nowhere else. */
export function confineContents(contents: WebContents): void {
  contents.on('will-frame-navigate', (event) => {
    if (event.url !== PAGE_URL || !event.isMainFrame) event.preventDefault()
  })
  contents.on('will-attach-webview', (event) => event.preventDefault())
  contents.setWindowOpenHandler(() => ({ action: 'deny' }))
}
