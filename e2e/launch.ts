import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { _electron, chromium, type Browser, type Page } from '@playwright/test'
import { CHROMIUM_FLAGS, findChromium } from '../main/browser/find-chromium.ts'
import { findElectronBinary } from '../main/cli/electron-binary.ts'
import { installedPath } from '../main/project/installation.ts'
import { restBetweenFrames, skipDrawing } from './frame-rate.ts'

export const VIEWPORT = { width: 1280, height: 720 }
export const CLI = installedPath('out', 'main', 'cli.js')
export const chromiumOptions = { executablePath: findChromium(), args: CHROMIUM_FLAGS }

export interface LaunchOptions {
  /** A level or mesh. Saving writes to it, so give a copy. */
  file?: string
  /** Settings, journal and cache. Give an earlier editor's to start again as the same user. */
  home?: string
  host?: 'browser' | 'electron'
  browser?: Browser
  /** Pixels drawn for each CSS pixel, in the browser host. */
  deviceScaleFactor?: number
  /** A walk draws only a few frames a second, in the browser host. */
  fewFrames?: boolean
  /** Off, the viewport stays blank in the browser host, which spares a test that never looks at its pixels. */
  draws?: boolean
}

interface Hosted {
  page: Page
  /** Does something that asks for a file or a place to save, and answers with this path. */
  pick: (ask: () => Promise<unknown>, path: string) => Promise<void>
  /** Ends the back end as a crash would. */
  kill: () => Promise<void>
  close: () => Promise<void>
}

export interface Editor extends Hosted {
  home: string
  /** Uncaught errors and breaches of the content policy. */
  faults: string[]
  /** Drops files or folders on the window, as from a file manager. */
  drop: (paths: string[], at?: { x: number; y: number }) => Promise<void>
}

/** Starts the built editor. It needs no test runner, so a script can use it to take screenshots. */
export async function launchEditor(options: LaunchOptions = {}): Promise<Editor> {
  const home = options.home ?? mkdtempSync(join(tmpdir(), 'foothold-home-'))
  const faults: string[] = []
  const watch = (page: Page) => {
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message))
    page.on('console', (line) => /Content Security Policy/i.test(line.text()) && faults.push(line.text()))
  }
  const hosted = await (options.host === 'electron' ? inElectron : inBrowser)(home, options, watch)

  async function drop(paths: string[], at = { x: VIEWPORT.width / 2, y: VIEWPORT.height / 2 }) {
    const session = await hosted.page.context().newCDPSession(hosted.page)
    const data = { items: [], files: paths, dragOperationsMask: 1 }
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await session.send('Input.dispatchDragEvent', { type, ...at, data })
  }
  return { ...hosted, home, faults, drop }
}

/** The browser host's back end, with no window. `cli` may be that of another installation. */
export async function serveEditor(home: string, file?: string, cli = CLI) {
  const backend = spawn(
    process.execPath,
    [cli, 'open', '--browser', '--no-window', ...(file ? [file] : [])],
    {
      env: { ...process.env, FOOTHOLD_HOME: home },
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  )
  const killWithUs = () => backend.kill('SIGKILL')
  process.once('exit', killWithUs)
  const exited = once(backend, 'exit').then(() => process.off('exit', killWithUs))
  const { value: url } = await createInterface(backend.stdout)[Symbol.asyncIterator]().next()
  if (!url) throw new Error('The back end did not start. Has `npm run build` been run?')
  return {
    url: url as string,
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      backend.kill(signal)
      await exited
    },
  }
}

async function inBrowser(
  home: string,
  { file, browser: shared, deviceScaleFactor, fewFrames, draws = true }: LaunchOptions,
  watch: (page: Page) => void,
): Promise<Hosted> {
  const { url, stop } = await serveEditor(home, file)
  const browser = shared ?? (await chromium.launch(chromiumOptions))
  const context = await browser.newContext({ viewport: VIEWPORT, deviceScaleFactor })
  const page = await context.newPage()
  watch(page)
  // A breach that the page catches is not always logged.
  await page.addInitScript(
    "addEventListener('securitypolicyviolation', (e) => console.error(`Content Security Policy: ${e.violatedDirective} at ${e.sourceFile}`))",
  )
  if (fewFrames) await restBetweenFrames(page)
  if (!draws) await skipDrawing(page)
  await page.goto(url)
  return {
    page,
    async pick(ask, path) {
      await ask()
      const field = page.getByRole('dialog').getByRole('textbox', { name: 'Name or path' })
      await field.fill(path)
      await field.press('Enter')
    },
    kill: () => stop('SIGKILL'),
    async close() {
      await (shared ? context : browser).close()
      await stop()
    },
  }
}

async function inElectron(
  home: string,
  { file }: LaunchOptions,
  watch: (page: Page) => void,
): Promise<Hosted> {
  const app = await _electron.launch({
    executablePath: findElectronBinary(),
    args: [installedPath(), ...(file ? [file] : [])],
    env: { ...(process.env as Record<string, string>), FOOTHOLD_HOME: home },
  })
  const child = app.process()
  const exited = once(child, 'exit')
  const page = await app.firstWindow()
  watch(page)
  await page.setViewportSize(VIEWPORT)
  return {
    page,
    async pick(ask, path) {
      await app.evaluate(({ dialog }, answer) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [answer] })
        dialog.showSaveDialog = async () => ({ canceled: false, filePath: answer })
      }, path)
      await ask()
    },
    async kill() {
      await app.evaluate(() => process.kill(process.pid, 'SIGKILL')).catch(() => undefined)
      await exited
    },
    async close() {
      // Quitting would stop to ask about unsaved work.
      await app.evaluate(({ app }) => app.exit()).catch(() => undefined)
      await exited
    },
  }
}
