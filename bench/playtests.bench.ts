import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { ticksIn } from '../core/play/ticks.ts'
import { launchEditor, type Editor } from '../e2e/launch.ts'
import { writeLighthouse } from '../main/project/testing/lighthouse.ts'
import { benchFolder } from './support/command.ts'
import { counts, metric, nextFrame, WATCH_GRAPHICS } from './support/page.ts'
import { writePlaytests } from './support/playtests.ts'
import { printTable } from './support/table.ts'
import { median } from './support/timing.ts'

// Drops 200 recordings of ten minutes on the built editor (run `npm run build` first), and then orbits the lighthouse in it
// and in an editor with none, by turns. Draw calls are counted and not carried out. An argument names a folder of
// recordings to use in place of new ones.

const COUNT = 200
const FRAMES = 60
const ROUNDS = 5
const PATIENCE = { timeout: 900_000 }

const WATCH_LOADING = `{
  window.loading = { stages: new Set(), longest: 0 }
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) loading.longest = Math.max(loading.longest, duration)
  }).observe({ type: 'longtask' })
  new MutationObserver(() => {
    for (const bar of document.querySelectorAll('dialog progress, [role=dialog] progress, .playtests-bar progress'))
      loading.stages.add(bar.parentElement.textContent)
  }).observe(document.body, { subtree: true, childList: true, characterData: true })
}`

const folder = benchFolder()
const recordings = process.argv.at(2) ?? join(folder, 'recordings')

const copyLighthouse = (name: string): Promise<string> => writeLighthouse(join(folder, name))

const checked = ({ page }: Editor): Promise<void> =>
  page.locator('[data-verdict]:not([data-verdict=checking])').first().waitFor(PATIENCE)

async function open(name: string): Promise<Editor> {
  const editor = await launchEditor({ file: await copyLighthouse(name), home: join(folder, `home-${name}`) })
  await editor.page.evaluate(WATCH_GRAPHICS)
  await editor.page.locator('[data-verdict=pass]').first().waitFor(PATIENCE)
  return editor
}

async function secondsUntilShown({ page }: Editor, act: () => Promise<unknown>): Promise<number> {
  const started = performance.now()
  await act()
  await page.getByText(`of ${COUNT} players finished`).waitFor(PATIENCE)
  return (performance.now() - started) / 1000
}

/** For a frame of an orbit: draw calls, and milliseconds of script and of all the page's main thread. */
async function orbit({ page }: Editor): Promise<number[]> {
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  const read = (): Promise<number[]> =>
    Promise.all(['ScriptDuration', 'TaskDuration'].map((name) => metric(session, name)))
  await page.mouse.move(600, 200)
  await page.mouse.down({ button: 'middle' })
  const [before, drawn] = [await read(), await counts(page)]
  for (let frame = 1; frame <= FRAMES; frame++)
    await page.mouse.move(600 + 3 * frame, 200).then(() => nextFrame(page))
  const [after, { draws }] = [await read(), await counts(page)]
  await page.mouse.up({ button: 'middle' })
  await session.detach()
  return [
    (draws - drawn.draws) / FRAMES,
    ...after.map((seconds, at) => ((seconds - before[at]) * 1000) / FRAMES),
  ]
}

if (process.argv.length < 3)
  await writePlaytests(await copyLighthouse('played'), recordings, COUNT, ticksIn(600))
const bytes = readdirSync(recordings).reduce((sum, file) => sum + statSync(join(recordings, file)).size, 0)
const [none, full] = [await open('none'), await open('full')]

await full.page.evaluate(WATCH_LOADING)
const dropping = await secondsUntilShown(full, () => full.drop([recordings]))
const [stages, longest] = await full.page.evaluate<number[]>('[loading.stages.size, loading.longest]')
await checked(full)
await full.page.waitForTimeout(3000)

const rounds: number[][][] = []
for (let round = 0; round <= ROUNDS; round++) rounds.push([await orbit(none), await orbit(full)])
const idle = (await counts(full.page)).frames
await full.page.waitForTimeout(2000)
const idleFrames = (await counts(full.page)).frames - idle
await full.close()
await none.close()

const again = await launchEditor({ file: join(folder, 'full', 'keeper.level.json'), home: full.home })
const reopening = await secondsUntilShown(again, () => again.page.evaluate(WATCH_GRAPHICS))
await again.close()

printTable(
  [`${COUNT} recordings of ten minutes`, ''],
  [
    ['MB', bytes / 2 ** 20],
    ['Seconds from the drop until they show', dropping],
    ['Different stages of progress shown', stages],
    ['Longest task of the page meanwhile, ms', longest],
    ['Seconds until they show when the level is next opened', reopening],
    ['Frames in two idle seconds', idleFrames],
  ],
)
printTable(
  ['A frame of an orbit', 'None', `${COUNT} loaded`, 'Ratio'],
  ['Draw calls', 'Script, ms', 'Main thread, ms'].map((name, at) => {
    const [few, many] = [0, 1].map((editor) => median(rounds.slice(1).map((round) => round[editor][at])))
    return [name, few, many, many / few]
  }),
)
