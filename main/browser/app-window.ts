import { spawn } from 'node:child_process'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { CHROMIUM_FLAGS, findChromium } from './find-chromium.ts'
import type { Presence } from './presence.ts'

/** A browser that fails sooner than this never showed its window. */
const START_MS = 10_000

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

/** Shows a page in a window of its own until the user closes it. Throws, saying why, if it cannot. */
export async function showAppWindow(
  url: string,
  presence: Presence,
  signal: AbortSignal,
  platform = process.platform,
): Promise<void> {
  const chromium = findChromium()
  if (!chromium) throw new Error('no Chromium, Chrome or Edge was found (FOOTHOLD_CHROMIUM can name one)')
  if (!hasDisplay()) throw new Error('there is no display')

  // With a profile of its own, the process is ours alone, and can be ended.
  const profile = await mkdtemp(join(tmpdir(), 'foothold-window-'))
  const flags = [
    `--app=${url}`,
    `--user-data-dir=${profile}`,
    '--window-size=1440,900',
    '--password-store=basic',
    '--use-mock-keychain',
    '--disable-features=Translate',
  ]
  const started = performance.now()
  const browser = spawn(chromium, [...CHROMIUM_FLAGS, ...flags], { stdio: 'ignore' })
  signal.addEventListener('abort', () => browser.kill())
  const done = new AbortController()
  const pageGone = (): Promise<void> => presence.whenGone(AbortSignal.any([signal, done.signal]))
  try {
    // On macOS an app runs on after its last window has closed.
    if (platform === 'darwin') void pageGone().then(() => browser.kill())
    const status = await new Promise((resolve, reject) => browser.on('exit', resolve).on('error', reject))
    if (signal.aborted || browser.killed || performance.now() - started > START_MS) return
    if (status !== 0) throw new Error(`${chromium} would not start`)
    // Some launchers start the real browser and end at once.
    await pageGone()
  } finally {
    done.abort()
    await rm(profile, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined)
  }
}
