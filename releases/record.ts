// Has a release's build write the fixtures that later versions are held to. See docs/contributing.md.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import type { Level } from '../core/level/schema/level.ts'
import type { Controls, Game } from '../core/package/runtime.ts'
import { call, openAndSave, type Product } from './product.ts'
import { SURFACES } from './public-names.ts'
import { playAtRandom } from './random-play.ts'
import { controlsOf, TICKS_A_LINE, trace, type Followed } from './trace.ts'

/** One with which the random play meets everything in the workshop, and wins. */
const SEED = 21
const SETTINGS = {
  theme: 'light',
  fieldOfView: 80,
  invertLook: true,
  'snap.grid': 0.25,
  keyBindings: { 'edit.duplicate': ['Alt+D'] },
}

const build = resolve(process.argv[2] ?? '.')
const { version } = JSON.parse(readFileSync(join(build, 'package.json'), 'utf8'))
const release = fileURLToPath(new URL(version, import.meta.url))
const home = mkdtempSync(join(tmpdir(), 'foothold-release-'))
const env = { ...process.env, FOOTHOLD_HOME: home }
const cli = join(build, 'out/main/cli.js')
const server = spawn(process.execPath, [cli, 'open', '--no-window'], { env })
const address = String((await once(server.stdout, 'data'))[0]).trim()

const product: Product = {
  loadPackage: (await import(pathToFileURL(join(build, 'out/lib/runtime.js')).href)).loadPackage,
  types: {
    runtime: join(build, 'out/lib/types/package/runtime.d.ts'),
    collision: join(build, 'out/lib/types/collision/index.d.ts'),
  },
  command: async (...words) => spawnSync(process.execPath, [cli, ...words], { env, encoding: 'utf8' }).stdout,
  request: (path, init) => fetch(address + path, { ...init, headers: { connection: 'close' } }),
}

function copyOfProject(): string {
  const copy = mkdtempSync(join(home, 'project-'))
  cpSync(join(release, 'project'), copy, { recursive: true })
  return copy
}

const write = (name: string, text: string): void => writeFileSync(join(release, name), `${text}\n`)

/** Saves at the first whole second that finds each door or lift on its way, a timer running, and so on. */
function savesInTheMiddle(game: Game, controls: Controls[], { movers }: Followed): unknown[] {
  const seen = new Set<string>()
  const poses = (): string[] =>
    movers.map((id) => String(game.objects.find((each) => each.id === id)?.motion))
  return controls.flatMap((input, at) => {
    const before = poses()
    game.step(input)
    if ((at + 1) % TICKS_A_LINE !== 0) return []
    const text = game.save()
    const timers: { fires: unknown }[] = JSON.parse(text).state.puzzle.timers
    const during = [
      ...poses().flatMap((pose, mover) => (pose === before[mover] ? [] : `${movers[mover]} moving`)),
      ...timers.map(({ fires }) => (typeof fires === 'string' ? 'timer' : 'delay')),
      ...(game.dialogue ? ['dialogue'] : []),
      ...(game.grounded ? [] : ['jump']),
      ...(game.variables.get('draw') ? ['random draws'] : []),
    ].filter((what) => !seen.has(what))
    for (const what of during) seen.add(what)
    return during.length > 0 ? [{ during: during.join(', '), line: (at + 1) / TICKS_A_LINE, text }] : []
  })
}

async function recordStoredFiles(): Promise<void> {
  const project = copyOfProject()
  for (const name of readdirSync(project).filter((each) => each.endsWith('.level.json'))) {
    await openAndSave(product, join(project, name))
    cpSync(join(project, name), join(release, 'project', name))
  }
  for (const [key, value] of Object.entries(SETTINGS)) await call(product, 'settings.write', { key, value })
  cpSync(join(home, 'config', 'settings.json'), join(release, 'settings.json'))

  const [levelFile, packageFile] = [join(project, 'workshop.level.json'), join(release, 'workshop.foothold')]
  console.log(await product.command('export', levelFile, '-o', packageFile, '--force', '--budget', '1'))
  console.log(
    await product.command('export', join(project, 'sound.level.json'), '-o', join(release, 'sound.foothold')),
  )
  const level: Level = JSON.parse(readFileSync(levelFile, 'utf8'))
  const { createGame, manifest } = await product.loadPackage(readFileSync(packageFile))
  const replay = playAtRandom(await createGame(), level, manifest.simulation, SEED)
  write('workshop.replay.json', JSON.stringify(replay))

  const all = (await createGame()).objects.map(({ id }) => id)
  const roleOf = (id: string): string =>
    level.objects.find((each) => each.id === id.split('/').at(-1))?.role?.type ?? ''
  const followed = { all, movers: all.filter((id) => ['door', 'lift'].includes(roleOf(id))) }
  const controls = controlsOf(replay)
  const played = {
    replayed: JSON.parse(
      await product.command('replay', levelFile, join(release, 'workshop.replay.json'), '--json'),
    ),
    followed,
    saves: savesInTheMiddle(await createGame(), controls, followed),
    trace: trace(await createGame(), controls, followed),
  }
  write('played.json', JSON.stringify(played, null, 2))
}

try {
  await recordStoredFiles()
  mkdirSync(join(release, 'names'), { recursive: true })
  for (const [surface, list] of Object.entries(SURFACES))
    write(`names/${surface}.txt`, [...new Set(await list(product, copyOfProject()))].sort().join('\n'))
} finally {
  server.kill()
  await once(server, 'exit')
  rmSync(home, { recursive: true })
}
