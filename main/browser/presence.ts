import { setTimeout as sleep } from 'node:timers/promises'

type Handler = (request: Request) => Promise<Response>

const SCRIPT = "new EventSource('presence')"
const LOOK_MS = 500
/** Counted in looks, so that a machine's sleep does not use it up. Enough for a reload, or for a slow start. */
const PATIENCE = { afterPage: 10, beforePage: 120 }

/** Knows whether a page is still open in some window: each holds a request open for as long as it is. */
export class Presence {
  private pages = 0
  private hasSeenPage = false
  private readonly lookMs: number

  constructor(lookMs = LOOK_MS) {
    this.lookMs = lookMs
  }

  /** The handler, with a script added to its page. */
  around(handle: Handler): Handler {
    return async (request) => {
      const { pathname } = new URL(request.url)
      if (pathname === '/presence') return this.hold()
      if (pathname === '/presence.js')
        return new Response(SCRIPT, { headers: { 'content-type': 'text/javascript' } })
      const response = await handle(request)
      if (pathname !== '/') return response
      const page = (await response.text()).replace('</head>', '<script src="presence.js"></script></head>')
      response.headers.delete('content-length')
      return new Response(page, response)
    }
  }

  /** Also ends at the signal. */
  async whenGone(signal: AbortSignal): Promise<void> {
    for (let looks = 0; !signal.aborted; looks = this.pages > 0 ? 0 : looks + 1) {
      if (looks >= (this.hasSeenPage ? PATIENCE.afterPage : PATIENCE.beforePage)) return
      await sleep(this.lookMs, undefined, { signal }).catch(() => undefined)
    }
  }

  private hold(): Response {
    this.pages++
    this.hasSeenPage = true
    const stream = new ReadableStream({
      start: (events) => events.enqueue(new TextEncoder().encode('retry: 500\n\n')),
      cancel: () => void this.pages--,
    })
    return new Response(stream, { headers: { 'content-type': 'text/event-stream' } })
  }
}
