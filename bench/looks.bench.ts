import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { chromium } from '@playwright/test'
import { box } from '../core/play/testing/levels.ts'
import { chromiumOptions, CLI, serveEditor, VIEWPORT } from '../e2e/launch.ts'
import { startWalk } from '../e2e/walking.ts'
import { counts, metric, WATCH_GRAPHICS } from './support/page.ts'
import { printTable } from './support/table.ts'
import { median } from './support/timing.ts'

// A walk down a still hall with 30 lamps, at each quality, against the build whose cli.js is FOOTHOLD_PEER.
// Draw calls are counted and not carried out, as in the editor's benchmark.

const LAMPS = 30
const ROUNDS = 5
const FRAMES = 240
const COLOURS = ['#b0a090', '#8090a0', '#a06050', '#708060', '#d0c8b0']

/** Each lamp has a bay, with a wall, a pillar, a table and a bulb. */
const bays = Array.from({ length: LAMPS }, (_, n) => {
  const [side, z] = [n % 2 ? 1 : -1, -4 * Math.floor(n / 2)]
  const material = { color: COLOURS[n % COLOURS.length] }
  return [
    box(`wall-${n}`, [4.5 * side, 1.75, z - 2], [3, 3.5, 0.2], undefined, { material }),
    {
      id: `pillar-${n}`,
      position: [2 * side, 1.75, z - 2],
      shape: { type: 'cylinder', size: [0.5, 3.5, 0.5] },
    },
    box(`table-${n}`, [4.5 * side, 0.4, z], [1.5, 0.8, 0.8], undefined, { material }),
    box(`lamp-${n}`, [3.5 * side, 2.8, z], [0.2, 0.2, 0.2], undefined, {
      material: { glow: 1 },
      light: { range: 9 },
    }),
  ]
})
const objects = [
  { id: 'hall', position: [0, 1.75, -28], shape: { type: 'room', size: [12.5, 4, 66] } },
  { id: 'start', role: { type: 'spawn' } },
  ...bays.flat(),
]

const folder = mkdtempSync(join(tmpdir(), 'foothold-bench-'))
const browser = await chromium.launch(chromiumOptions)

/** Gives a round, which walks on from the spawn: draw calls, and milliseconds of script, for each frame. */
async function open(
  name: string,
  cli: string,
): Promise<{ round: () => Promise<number[]>; stop: () => Promise<void> }> {
  const [home, file] = [join(folder, name), join(folder, `${name}.level.json`)]
  const value = { graphicsQuality: name, 'check.automatic': false }
  mkdirSync(join(home, 'config'), { recursive: true })
  writeFileSync(join(home, 'config', 'settings.json'), JSON.stringify({ version: 1, value }))
  writeFileSync(file, JSON.stringify({ format: 'foothold-level', version: 1, objects }))
  const backend = await serveEditor(home, file, cli)
  const page = await browser.newPage({ viewport: VIEWPORT, deviceScaleFactor: 0.25 })
  page.setDefaultTimeout(120_000)
  await page.addInitScript(WATCH_GRAPHICS)
  await page.goto(backend.url)
  await page.getByRole('treeitem').first().waitFor()
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })

  async function round(): Promise<number[]> {
    await page.bringToFront()
    await startWalk(page)
    await page.keyboard.down('KeyW')
    const [before, script] = [await counts(page), await metric(session, 'ScriptDuration')]
    while ((await counts(page)).frames < before.frames + FRAMES) await page.waitForTimeout(250)
    const [after, spent] = [await counts(page), (await metric(session, 'ScriptDuration')) - script]
    await page.keyboard.up('KeyW')
    await page.keyboard.press('Escape')
    const frames = after.frames - before.frames
    return [(after.draws - before.draws) / frames, (1000 * spent) / frames]
  }
  return { round, stop: () => backend.stop() }
}

const peer = process.env.FOOTHOLD_PEER
const builds = [
  ...(peer ? [['peer', peer]] : []),
  ...['low', 'medium', 'high'].map((quality) => [quality, CLI]),
]
const editors = []
for (const [name, cli] of builds) editors.push(await open(name, cli))
const results = builds.map((): number[][] => [])
// The first round warms up.
for (let round = 0; round <= ROUNDS; round++)
  for (const [at, editor] of editors.entries()) results[at].push(await editor.round())
const middles = results.map((rounds) => [0, 1].map((at) => median(rounds.slice(1).map((round) => round[at]))))
printTable(
  ['A walking frame', 'Draw calls', 'Ratio to the first', 'Script, ms', 'Ratio to the first'],
  middles.map(([draws, script], at) => [
    builds[at][0],
    draws,
    draws / middles[0][0],
    script,
    script / middles[0][1],
  ]),
)
await browser.close()
for (const { stop } of editors) await stop()
rmSync(folder, { recursive: true, force: true })
