import { once } from 'node:events'
import { messageOf } from '../../core/level/input-error.ts'
import { createBackend } from '../api/backend.ts'
import { hasDisplay, showAppWindow } from './app-window.ts'
import { Presence } from './presence.ts'
import { serveOnLoopback } from './serve.ts'

/** Serves a handler, in a window if one is wanted, until that is closed or the process is told to stop. */
export async function hostInBrowser(
  handle: (request: Request) => Promise<Response>,
  { window }: { window: boolean },
): Promise<void> {
  const presence = new Presence()
  const server = await serveOnLoopback(window ? presence.around(handle) : handle)
  const stop = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => stop.abort())
  const stopped = once(stop.signal, 'abort')
  const serveOnly = async (): Promise<void> => {
    console.log(server.url)
    await stopped
  }
  if (!window) await serveOnly()
  else
    await showAppWindow(server.ticketUrl, presence, stop.signal).catch(async (error) => {
      const isOpened = hasDisplay() && (await openInDefaultBrowser(server.ticketUrl))
      const next = isOpened
        ? 'Trying your default browser. Ctrl+C here stops Foothold. Its address is:'
        : 'Open this address in a browser:'
      console.error(`No window could be opened: ${messageOf(error)}. ${next}`)
      return serveOnly()
    })
  server.close()
}

async function openInDefaultBrowser(url: string): Promise<boolean> {
  const { default: open } = await import('open')
  return open(url).then(
    () => true,
    () => false,
  )
}

export async function editInBrowser(file: string | undefined, options: { window: boolean }): Promise<void> {
  const backend = createBackend({ host: 'browser', file })
  await hostInBrowser(backend.handle, options)
  await backend.close()
}
