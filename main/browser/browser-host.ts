import { once } from 'node:events'
import { messageOf } from '../../core/level/input-error.ts'
import { createBackend } from '../api/backend.ts'
import { showAppWindow } from './app-window.ts'
import { serveOnLoopback } from './serve.ts'

/** Serves a handler, in a window if one is wanted, until that is closed or the process is told to stop. */
export async function hostInBrowser(
  handle: (request: Request) => Promise<Response>,
  { window }: { window: boolean },
): Promise<void> {
  const server = await serveOnLoopback(handle)
  const stop = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => stop.abort())
  const stopped = once(stop.signal, 'abort')
  const serveOnly = async (): Promise<void> => {
    console.log(server.url)
    await stopped
  }
  if (!window) await serveOnly()
  else
    await showAppWindow(server, stop.signal).catch((error) => {
      console.error(`No window could be opened: ${messageOf(error)}. Open this address in a browser:`)
      return serveOnly()
    })
  server.close()
}

export async function editInBrowser(file: string | undefined, options: { window: boolean }): Promise<void> {
  const backend = createBackend({ host: 'browser', file })
  await hostInBrowser(backend.handle, options)
  await backend.close()
}
