// Plain JavaScript, since it runs before anything is installed.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
const readJson = (...parts) =>
  existsSync(join(root, ...parts)) ? JSON.parse(readFileSync(join(root, ...parts), 'utf8')) : undefined

const { dependencies, devDependencies } = readJson('package.json')
const locked = readJson('package-lock.json').packages
const isInstalled = (name) =>
  readJson('node_modules', name, 'package.json')?.version === locked[`node_modules/${name}`]?.version

if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.error('Installing dependencies…')
  const command = existsSync(join(root, 'node_modules')) ? 'install' : 'ci'
  // A global install from git runs this too, and passes its own settings down.
  const flags = '--include=dev --ignore-scripts --no-audit --no-fund --no-global --no-dry-run --prefix .'
  const { status } = spawnSync(`npm ${command} ${flags}`, { cwd: root, shell: true, stdio: ['ignore', 2, 2] })
  process.exitCode = status ?? 1
}
