import { dirname, join } from 'node:path'
import type { Command } from 'commander'
import { z } from 'zod'
import { pathBelow } from '../../project/project-files.ts'
import { userStore } from '../../project/user-store.ts'

/** Tells the page to keep progress here. Its own storage would last only as long as its window and its port. */
const HOSTED = '<meta name="foothold-store" content="store" /></head>'
const entrySchema = z.tuple([z.string(), z.string()])

export function register(program: Command): void {
  program
    .command('play')
    .description('play the package of a level or a game')
    .argument('<package>')
    .option('--no-window', 'only serve the player, and print its address')
    .action(async (file: string, options: { window: boolean }) => {
      const { hostInBrowser } = await import('../../browser/browser-host.ts')
      await hostInBrowser(await playerOf(file), options)
    })
}

async function playerOf(file: string): Promise<(request: Request) => Promise<Response>> {
  const { createApp } = await import('../../api/backend.ts')
  const { fileResponse } = await import('../../api/serve-file.ts')
  const { openPackage } = await import('../../export/open-package.ts')
  const { playerFolder, SITE_PACKAGE } = await import('../../export/write-site.ts')
  const { describeFault } = await import('../../../core/package/archive.ts')
  const { InputError } = await import('../../../core/level/input-error.ts')

  const { archive, bytes } = await openPackage(file)
  const faults = (await archive.findFaults()).filter(({ fault }) => fault !== 'added')
  if (faults.length > 0) throw new InputError(file, faults.map(describeFault).join(' '))

  const store = userStore('player', z.array(entrySchema), [])
  const playerFile = (path: string): Promise<Response> => fileResponse(pathBelow(playerFolder(), path))
  const app = createApp()
  app.get('/', async (c) =>
    c.html((await (await playerFile('index.html')).text()).replace('</head>', HOSTED)),
  )
  app.get(`/${SITE_PACKAGE}`, () => new Response(bytes))
  for (const part of archive.manifest.parts ?? [])
    app.get(`/${part.file}`, () => fileResponse(join(dirname(file), part.file)))
  app.get('/store', async (c) => c.json(await store.read()))
  app.put('/store', async (c) => {
    const entry = entrySchema.parse(await c.req.json())
    await store.update((entries) => [...entries.filter(([key]) => key !== entry[0]), entry])
    return c.json({})
  })
  app.get('/:path{.+}', (c) => playerFile(c.req.param('path')))
  return async (request) => app.fetch(request)
}
