import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { build } from 'vite'
import { box } from '../core/play/testing/levels.ts'
import { installedPath } from '../main/project/installation.ts'
import { expect, test, type Scratch } from './fixture.ts'
import { foothold, serveSite } from './site.ts'

test.skip(({ host }) => host !== 'browser', 'The libraries need no host.')
test.use({ viewport: { width: 320, height: 240 } })

const LEVEL = {
  player: { jumpHeight: 0 },
  scripts: ['main.ts'],
  objects: [
    { id: 'room', position: [0, 1.25, -2], shape: { type: 'room', size: [2.5, 3, 6] } },
    { id: 'start', role: { type: 'spawn' } },
    box(
      'gate',
      [0, 1.25, -1.5],
      [2.5, 2.5, 0.2],
      { type: 'door', duration: 0.1 },
      { material: { color: '#ff0000' } },
    ),
    box('exit', [0, 1, -4], [2, 2, 1], { type: 'goal' }),
  ],
}

const USER = `
import { createWalker, createWorld } from 'foothold/collision'
import { loadPackage, type GameEvent } from 'foothold/runtime'

export async function play(bytes: Uint8Array): Promise<string> {
  const level = await loadPackage(bytes)
  const game = await level.createGame()
  const events: GameEvent[] = [...level.walkthrough()].flatMap((controls) => game.step(controls))
  const world = createWorld({ positions: new Float32Array(), indices: new Uint32Array() })
  const grounded: boolean = createWalker(world, level.manifest.player).grounded
  // @ts-expect-error The types are real ones.
  level.manifest.player.radius.length
  return [game.won, grounded, ...events.flatMap((event) => (event.type === 'say' ? event.text : []))].join()
}`

/** A game's folder, with Foothold, three.js and Jolt installed and a package beside them. */
function makeGame(scratch: Scratch) {
  scratch.write('project/main.ts', "on.turnOn('gate', () => game.say('Creak'))")
  mkdirSync(scratch.path('node_modules'))
  symlinkSync(installedPath(), scratch.path('node_modules', 'foothold'), 'junction')
  for (const name of ['three', 'jolt-physics'])
    symlinkSync(installedPath('node_modules', name), scratch.path('node_modules', name), 'junction')
  expect(foothold(scratch, 'export', scratch.level(LEVEL), '-o', 'public/level.foothold').status).toBe(0)
}

test('foothold/collision imports nothing from outside, and is under 20 kB gzipped', () => {
  const codeOf = (name: string): string[] => {
    const code = readFileSync(installedPath('out', 'lib', name), 'utf8')
    return [
      code,
      ...[...code.matchAll(/\b(?:from|import)\s*\(?["'`]([^"'`]+)/g)].flatMap(([, path]) => codeOf(path)),
    ]
  }
  const sizes = codeOf('collision.js').map((code) => gzipSync(code).length)
  expect(sizes.reduce((sum, size) => sum + size)).toBeGreaterThan(5000)
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(20_000)
})

test('both libraries have types under bundler and nodenext resolution, and run in plain Node', ({
  scratch,
}) => {
  makeGame(scratch)
  scratch.write('user.mts', USER)
  const node = (...words: string[]) =>
    spawnSync(process.execPath, words, { cwd: scratch.path(), encoding: 'utf8' })
  const tsc = [
    installedPath('node_modules', 'typescript', 'bin', 'tsc'),
    'user.mts',
    '--strict',
    '--target',
    'es2022',
    '--skipDefaultLibCheck',
  ]
  expect(
    node(...tsc, '--module', 'esnext', '--moduleResolution', 'bundler', '--skipLibCheck', '--noEmit').stdout,
  ).toBe('')
  expect(node(...tsc, '--module', 'nodenext').stdout).toBe('')
  const run =
    "import('./user.mjs').then(({ play }) => play(fs.readFileSync('public/level.foothold'))).then(console.log)"
  expect(node('-e', run).stdout.trim()).toBe('true,false,Creak')
})

for (const example of ['three', 'jolt'])
  test(`the ${example} example opens a door and wins`, async ({ scratch, page }) => {
    makeGame(scratch)
    cpSync(installedPath('examples', example), scratch.path(), { recursive: true })
    await build({
      root: scratch.path(),
      base: './',
      configFile: false,
      logLevel: 'error',
      build: { minify: false },
    })
    await page.goto((await serveSite(scratch.path('dist'))).url)
    const [line, view] = [page.locator('p'), { clip: { x: 150, y: 100, width: 8, height: 8 } }]
    await expect(line).toContainText('Open')
    const closed = await page.screenshot(view)
    await page.keyboard.press('KeyE')
    await expect(line).toHaveText('Creak')
    await expect.poll(async () => closed.equals(await page.screenshot(view))).toBe(false)
    await page.keyboard.down('KeyW')
    await expect(line).toHaveText('You won')
  })
