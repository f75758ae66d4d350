import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { resolveConfig } from 'electron-vite'
import pLimit from 'p-limit'
import { build, mergeConfig, type UserConfig } from 'vite'
import { installedPath } from '../main/project/installation.ts'

// The same builds, hosts and content policy as in a release. A new page reloads; anything else restarts the host.

const inTurn = pLimit(1)
let host: ChildProcess | undefined

async function stopHost(): Promise<void> {
  if (host?.off('exit', finish).kill()) await once(host, 'exit')
}

function finish(): void {
  process.exit()
}

async function startHost(): Promise<void> {
  await stopHost()
  const words = [installedPath('out', 'main', 'cli.js'), 'open', ...process.argv.slice(2)]
  host = spawn(process.execPath, words, { stdio: 'inherit', env: { ...process.env, FOOTHOLD_DEV: '1' } }).on(
    'exit',
    finish,
  )
}

/** Resolves after the first good build. */
async function watch(config: UserConfig = {}, onRebuilt = (): void => undefined): Promise<void> {
  // The page that is still open may load more of the last build.
  const overrides = { watch: {}, emptyOutDir: false, minify: false, reportCompressedSize: false }
  const watcher = await build({
    ...mergeConfig(config, { build: overrides, logLevel: 'warn' }),
    configFile: false,
  })
  if (!('on' in watcher)) throw new Error('The build did not start watching.')
  await new Promise<void>((resolve) => {
    watcher.on('event', ({ code }) => {
      if (code !== 'BUNDLE_END') return
      resolve()
      if (host) onRebuilt()
    })
  })
}

process.env.NODE_ENV = 'development'
process.once('SIGTERM', () => void stopHost().then(finish))
const { config } = await resolveConfig({}, 'build', 'development')
let restart: NodeJS.Timeout | undefined
const restartSoon = (): void => {
  clearTimeout(restart)
  restart = setTimeout(() => void inTurn(startHost), 300)
}
await Promise.all([
  watch(config?.main, restartSoon),
  watch(config?.preload, restartSoon),
  watch(config?.renderer),
])
await inTurn(startHost)
