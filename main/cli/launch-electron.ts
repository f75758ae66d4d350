import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { z } from 'zod'
import { hasDisplay } from '../browser/app-window.ts'
import { STARTED_LINE } from '../electron/launcher-signal.ts'
import { installedPath } from '../project/installation.ts'
import { userStore } from '../project/user-store.ts'
import { electronPackageFolder, findElectronBinary } from './electron-binary.ts'

const FETCH_LIMIT_S = 120
const START_LIMIT_S = 60
/** A network that swallows the download should cost the wait once a day, not at every start. */
const RETRY_AFTER_MS = 86_400_000

const SANDBOX_FAULT = /SUID sandbox helper|No usable sandbox/

const lastTimeOut = userStore('electron-download', z.number(), 0)

function causeIn(output: string): string | undefined {
  const lines = output.split('\n').map((line) => line.replace(/^\[[^\]]*\]/, '').trim())
  return lines.find((line) => /^\w*Error\b/.test(line)) ?? lines.findLast(Boolean)
}

/** Ubuntu forbids the user namespaces that the sandbox is made of, and npm cannot install its helper as root. */
function sandboxAdvice(binary: string): string {
  const helper = `'${join(dirname(binary), 'chrome-sandbox').replaceAll("'", "'\\''")}'`
  return [
    'this system does not let it start its sandbox. To allow that, run',
    `  sudo chown root ${helper} && sudo chmod 4755 ${helper}`,
    'or see "The sandbox on Ubuntu" in docs/installing.md',
  ].join('\n')
}

/** Electron's binary, fetched if need be. Throws, saying why, if it cannot be had. */
export async function obtainElectron(
  folder = electronPackageFolder(),
  limit = FETCH_LIMIT_S,
): Promise<string> {
  if (!folder) throw new Error('its npm package is not installed')
  const present = findElectronBinary(folder)
  if (present) return present
  if (Date.now() - (await lastTimeOut.read()) < RETRY_AFTER_MS)
    throw new Error('fetching it timed out earlier today; `npx install-electron` tries again')

  console.error(`Fetching Electron, for at most ${limit} s. To skip this, add --browser.`)
  const installer = spawn(process.execPath, [join(folder, 'install.js')], {
    stdio: ['ignore', 'ignore', 'pipe'],
    timeout: limit * 1000,
    killSignal: 'SIGKILL',
  })
  let output = ''
  installer.stderr.on('data', (text) => (output += String(text)))
  await once(installer, 'close')
  const fetched = findElectronBinary(folder)
  if (fetched) return fetched
  if (!installer.killed)
    throw new Error(`it could not be fetched (${causeIn(output) ?? 'no reason was given'})`)
  await lastTimeOut.update(() => Date.now()).catch(() => undefined)
  throw new Error(`fetching it took more than ${limit} s`)
}

/** Runs the editor until it is closed. Throws, saying why, if it never gets as far as showing its page. */
export async function runElectron(binary: string, words: string[], limit = START_LIMIT_S): Promise<void> {
  // A terminal inside another Electron app may have left this set.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined, FOOTHOLD_LAUNCHER: '1' }
  const electron = spawn(binary, words, { env, stdio: ['ignore', 'pipe', 'pipe'] })
  let state = 'starting' as 'starting' | 'started' | 'hung'
  let output = ''
  const timer = setTimeout(() => {
    state = 'hung'
    electron.kill('SIGKILL')
  }, limit * 1000)
  const stop = (): void => {
    state = 'started'
    electron.kill('SIGKILL')
  }
  process.once('SIGTERM', stop)
  electron.stderr.on('data', (text: Buffer) =>
    state === 'started' ? process.stderr.write(text) : (output += String(text)),
  )
  createInterface(electron.stdout).on('line', (line) => {
    if (line !== STARTED_LINE) return
    state = 'started'
    clearTimeout(timer)
  })
  try {
    await once(electron, 'close')
  } finally {
    clearTimeout(timer)
    process.off('SIGTERM', stop)
  }
  if (state === 'hung') throw new Error(`it showed no window within ${limit} s`)
  if (state === 'starting' && SANDBOX_FAULT.test(output)) throw new Error(sandboxAdvice(binary))
  // A second start hands its file to the first, and ends at once with status 0.
  if (state === 'starting' && electron.exitCode !== 0)
    throw new Error(
      `it would not start (${causeIn(output) ?? electron.signalCode ?? `status ${electron.exitCode}`})`,
    )
}

export async function editInElectron(file: string | undefined): Promise<void> {
  if (!hasDisplay()) throw new Error('there is no display')
  await runElectron(await obtainElectron(), [installedPath(), ...(file ? [file] : [])])
}
