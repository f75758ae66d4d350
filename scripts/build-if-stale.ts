import { readdirSync, statSync } from 'node:fs'
import { installedPath } from '../main/project/installation.ts'
import { run } from './run.ts'

const SOURCE_FOLDERS = ['core', 'main', 'preload', 'renderer']
const BUILT = ['out/main/cli.js', 'out/preload/preload.cjs', 'out/renderer/index.html']

const timeOf = (path: string): number =>
  statSync(installedPath(path), { throwIfNoEntry: false })?.mtimeMs ?? 0

const sources = SOURCE_FOLDERS.flatMap((folder) =>
  readdirSync(installedPath(folder), { recursive: true, encoding: 'utf8' }).map(
    (path) => `${folder}/${path}`,
  ),
)
const builtAt = Math.min(...BUILT.map(timeOf))
if ([...sources, 'package-lock.json', 'electron.vite.config.ts'].some((path) => timeOf(path) > builtAt)) {
  console.error('Building…')
  if (!(await run('npm run --silent build'))) process.exit(1)
}
