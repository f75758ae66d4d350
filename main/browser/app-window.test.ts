import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import open from 'open'
import { afterEach, expect, test, vi } from 'vitest'
import { scratchFolder } from '../files/testing/folders.ts'
import { showAppWindow } from './app-window.ts'
import { hostInBrowser } from './browser-host.ts'
import { Presence } from './presence.ts'
import { serveOnLoopback } from './serve.ts'

vi.mock('open', () => ({ default: vi.fn(async () => undefined) }))
afterEach(() => vi.unstubAllEnvs())

const page = async () => new Response('<head></head>')

function useBrowser(code) {
  const browser = join(scratchFolder({ browser: `#!${process.execPath}\n${code}` }), 'browser')
  chmodSync(browser, 0o755)
  vi.stubEnv('FOOTHOLD_CHROMIUM', browser)
  vi.stubEnv('DISPLAY', ':0')
}

test.skipIf(process.platform === 'win32').each([
  ['outlives its window', 'darwin', 'setInterval(() => {}, 1000)'],
  ['is started by a launcher that ends at once', 'linux', ''],
])('the host lasts as long as the page, in a browser that %s', async (_, platform, code) => {
  useBrowser(code)
  const presence = new Presence(10)
  const server = await serveOnLoopback(presence.around(page))
  expect(await (await fetch(server.url)).text()).toContain('presence.js')
  const held = await fetch(`${server.url}presence`)
  const shown = showAppWindow(server.ticketUrl, presence, new AbortController().signal, platform)
  expect(await Promise.race([shown, new Promise((wake) => setTimeout(wake, 600, 'still open'))])).toBe(
    'still open',
  )
  await held.body.cancel()
  await shown
  server.close()
})

test.skipIf(process.platform === 'win32')(
  'with no Chromium that starts, the default browser is given the page',
  async () => {
    useBrowser('process.exit(1)')
    const [log] = ['log', 'error'].map((name) => vi.spyOn(console, name).mockImplementation(() => {}))
    const hosting = hostInBrowser(page, { window: true })
    await expect.poll(() => log.mock.calls, { timeout: 10_000 }).toHaveLength(1)
    expect((await fetch(vi.mocked(open).mock.calls[0][0])).url).toBe(log.mock.calls[0][0])
    process.listeners('SIGHUP').at(-1)()
    await hosting
  },
)
