import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener } from '@hono/node-server'

export interface LoopbackServer {
  /** It holds this launch's secret. */
  url: string
  /** Leads to `url`, once. Other users can read a command line, so this is what a browser is given. */
  ticketUrl: string
  close: () => void
}

const newSecret = (): string => randomBytes(24).toString('base64url')

function isSame(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)]
  return a.length === b.length && timingSafeEqual(a, b)
}

/**
 * Serves a handler on a free loopback port, to those who know its secret. The secret is the first
 * part of every path, since a cookie would also be sent to every other port on this machine.
 */
export async function serveOnLoopback(
  handle: (request: Request) => Promise<Response>,
): Promise<LoopbackServer> {
  const secret = newSecret()
  const ticket = newSecret()
  let ticketUsed = false
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`
  const origin = `http://${host}`
  const url = `${origin}/${secret}/`

  function guard(request: Request): Response | Promise<Response> {
    const { pathname, search } = new URL(request.url)
    const [, key, ...path] = pathname.split('/')
    const isOurs =
      request.headers.get('host') === host && (request.headers.get('origin') ?? origin) === origin
    if (isOurs && !ticketUsed && isSame(key, ticket)) {
      ticketUsed = true
      return Response.redirect(url, 302)
    }
    if (!isOurs || !isSame(key, secret))
      return new Response('Open the address that Foothold printed when it started.', { status: 403 })
    if (path.length === 0) return Response.redirect(url, 302)
    const { method, headers, body } = request
    const init = { method, headers, body, duplex: 'half' as const }
    return handle(new Request(`${origin}/${path.join('/')}${search}`, init))
  }

  // The handler sees the same Request and Response as it does in Electron.
  const listener = getRequestListener(guard, { overrideGlobalObjects: false })
  server.on('request', (request, response) => void listener(request, response))
  return {
    url,
    ticketUrl: `${origin}/${ticket}`,
    close: () => server.close().closeAllConnections(),
  }
}
