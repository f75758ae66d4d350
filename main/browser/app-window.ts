import { spawn } from 'node:child_process'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { CHROMIUM_FLAGS, findChromium } from './find-chromium.ts'
import type { LoopbackServer } from './serve.ts'

/** A browser that fails sooner than this never showed its window. */
const START_MS = 10_000
const HANDOVER_MS = 5000

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

/** Shows a server's page in a window of its own until the user closes it. Throws, saying why, if it cannot. */
export async function showAppWindow(server: LoopbackServer, signal: AbortSignal): Promise<void> {
  const chromium = findChromium()
  if (!chromium) throw new Error('no Chromium, Chrome or Edge was found (FOOTHOLD_CHROMIUM can name one)')
  if (!hasDisplay()) throw new Error('there is no display')

  // With a profile of its own, the process lasts exactly as long as the window.
  const profile = await mkdtemp(join(tmpdir(), 'foothold-window-'))
  const flags = [
    `--app=${server.ticketUrl}`,
    `--user-data-dir=${profile}`,
    '--window-size=1440,900',
    '--password-store=basic',
    '--use-mock-keychain',
    '--disable-features=Translate',
  ]
  const started = performance.now()
  const browser = spawn(chromium, [...CHROMIUM_FLAGS, ...flags], { stdio: 'ignore' })
  signal.addEventListener('abort', () => browser.kill())
  try {
    const status = await new Promise((resolve, reject) => browser.on('exit', resolve).on('error', reject))
    if (signal.aborted || performance.now() - started > START_MS) return
    if (status !== 0) throw new Error(`${chromium} would not start`)
    // Some launchers start the real browser and end at once. Then its connections show that it is there.
    do await sleep(HANDOVER_MS, undefined, { signal }).catch(() => undefined)
    while (!signal.aborted && (await server.hasClients()))
  } finally {
    await rm(profile, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined)
  }
}
