import { unwatchFile, watchFile } from 'node:fs'
import { Hono, type Context } from 'hono'
import { HTTPException } from 'hono/http-exception'
import { z } from 'zod'
import { InputError } from '../../core/level/input-error.ts'
import { createJobRunner, type JobRunner } from '../jobs/job-runner.ts'
import { installedPath } from '../project/installation.ts'
import { pathBelow } from '../project/project-files.ts'
import { DropFolder } from './drop-folder.ts'
import { encodeEvents } from './events.ts'
import { Grants } from './grants.ts'
import { PageLink } from './page-link.ts'
import type { HostName, Route, RouteContext } from './route.ts'
import { ROUTES } from './routes.ts'
import { fileResponse } from './serve-file.ts'
import { addTransfers } from './transfers.ts'
import { Workspace } from './workspace.ts'

const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' data: blob:",
  "media-src 'self' blob:",
  "connect-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const HEADERS = {
  'content-security-policy': CONTENT_POLICY,
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cross-origin-resource-policy': 'same-origin',
  'cache-control': 'no-store',
}

export interface BackendOptions {
  host: HostName
  /** A level, game or mesh to open first. */
  file?: string
  onLevelUsed?: (path: string) => void
  runner?: JobRunner
}

/** All of the editor that is not the page. A host only has to carry requests to `handle`. */
export interface Backend {
  handle: (request: Request) => Promise<Response>
  grants: Grants
  /** Has the page open a file, now or as soon as it has started. */
  open: (path: string) => void
  close: () => Promise<void>
}

/** Gives every response the page's content policy. A worker takes its own from its script's response. */
export function createApp(): Hono {
  const app = new Hono()
  app.use(async (c, next) => {
    await next()
    for (const [name, value] of Object.entries(HEADERS)) c.res.headers.set(name, value)
  })
  app.onError((error, c) => {
    if (error instanceof HTTPException) return c.json({ message: error.message }, error.status)
    if (error instanceof z.ZodError) return c.json({ message: z.prettifyError(error) }, 400)
    if (process.env.FOOTHOLD_DEBUG) console.error(error)
    return c.json({ message: error.message }, error instanceof InputError ? 422 : 500)
  })
  return app
}

export function createBackend(options: BackendOptions): Backend {
  const {
    host,
    runner = createJobRunner({ inBackground: true }),
    onLevelUsed = (): void => undefined,
  } = options
  const routes = new Map<string, Route<unknown, unknown>>(Object.entries(ROUTES))
  const grants = new Grants()
  const drops = new DropFolder()
  const pagesSeen = new Set<string>()
  let startFile = options.file && grants.add(options.file, 'read')
  let current: { id: string; context: RouteContext; started: boolean; ready: Promise<void> } | undefined

  async function retirePage(): Promise<void> {
    const context = current?.context
    context?.page.emit('replaced', {})
    context?.page.close()
    await context?.workspace.closeAll()
  }

  /** There is one page at a time. A new one, after a reload or a crash, is offered what the last left unsaved. */
  async function contextOf(c: Context): Promise<RouteContext> {
    const id = c.req.query('page') ?? current?.id ?? ''
    if (!pagesSeen.has(id)) {
      pagesSeen.add(id)
      const page = new PageLink()
      const takeStartFile = (): string | undefined => {
        const file = startFile
        startFile = undefined
        if (current) current.started = true
        return file
      }
      const workspace = new Workspace(page, grants, runner)
      const context = { host, grants, runner, page, workspace, takeStartFile, onLevelUsed }
      current = { id, context, started: false, ready: retirePage() }
    }
    if (current?.id !== id) throw new HTTPException(409, { message: 'Foothold is now open in another tab.' })
    const { context, ready } = current
    await ready
    return context
  }

  const app = createApp()
  app.post('/api/call/:route', async (c) => {
    const found = routes.get(c.req.param('route'))
    if (!found) return c.json({ message: 'There is no such route.' }, 404)
    const { input } = await c.req.json<{ input?: unknown }>()
    return Response.json({ output: await found.answer(found.input.parse(input), await contextOf(c)) })
  })
  app.get('/api/events', async (c) => {
    const events = await (await contextOf(c)).page.poll(Number(c.req.query('after') ?? 0))
    return c.body(encodeEvents(events), 200, { 'content-type': 'application/json' })
  })
  addTransfers(app, contextOf, drops)
  const pageFile = (path = ''): string => pathBelow(installedPath('out', 'renderer'), path || 'index.html')
  app.get('/:path{.*}', (c) => fileResponse(pageFile(c.req.param('path'))))

  if (process.env.FOOTHOLD_DEV)
    watchFile(
      pageFile(),
      { interval: 300 },
      ({ size }) => size > 0 && current?.context.page.emit('rebuilt', {}),
    )

  return {
    handle: async (request) => app.fetch(request),
    grants,
    open(file) {
      const path = grants.add(file, 'read')
      if (current?.started) current.context.page.emit('open-requested', { path })
      else startFile = path
    },
    async close() {
      unwatchFile(pageFile())
      current?.context.page.close()
      runner.close()
      await Promise.all([current?.context.workspace.closeAll(), drops.remove()])
    },
  }
}
