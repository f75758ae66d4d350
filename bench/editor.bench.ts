import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { CDPSession, Page } from '@playwright/test'
import type { Triple } from '../core/geometry/vec3.ts'
import { launchEditor } from '../e2e/launch.ts'
import { boxesAsObj } from '../e2e/meshes.ts'
import { lookFrom } from '../e2e/pointing.ts'
import { counts, metric, nextFrame, WATCH_GRAPHICS } from './support/page.ts'
import { printTable } from './support/table.ts'
import { median } from './support/timing.ts'

// Drives the built editor (run `npm run build` first). Draw calls are counted and not carried out, so
// what is timed is the page's own work and not that of a software rasteriser.

const KINDS = 10
const REPEATS = 20
const ROUNDS = 5
const OPENINGS = 50

const folder = mkdtempSync(join(tmpdir(), 'foothold-bench-'))
for (let kind = 0; kind < KINDS; kind++) {
  writeFileSync(
    join(folder, `piece-${kind}.obj`),
    boxesAsObj({
      piece: [
        [-1, 0, -1],
        [1, 1 + kind / 10, 1],
      ],
    }),
  )
}

function levelOf(count: number): string {
  const side = Math.ceil(Math.sqrt(count))
  const objects = Array.from({ length: count }, (_, n) => ({
    id: `piece-${n}`,
    position: [(n % side) * 4, 0, Math.floor(n / side) * -4],
    shape: { type: 'mesh', source: `piece-${n % KINDS}.obj` },
  }))
  const file = join(folder, `${count}.level.json`)
  writeFileSync(file, JSON.stringify({ format: 'foothold-level', version: 1, objects }))
  return file
}

async function settle(page: Page): Promise<void> {
  await page.getByRole('treeitem').first().waitFor({ timeout: 120_000 })
  await page.locator('[data-importing]').waitFor({ state: 'detached', timeout: 120_000 })
  await page.waitForTimeout(300)
}

async function open(count: number): Promise<{ page: Page; session: CDPSession; close: () => Promise<void> }> {
  const { page, close } = await launchEditor({ file: levelOf(count), home: join(folder, `home-${count}`) })
  await settle(page)
  await page.evaluate(WATCH_GRAPHICS)
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  await page.waitForTimeout(3000)
  return { page, session, close }
}

interface HeapSnapshot {
  snapshot: { meta: { node_fields: string[]; node_types: [string[]] } }
  nodes: number[]
}

/** The script's own data, in KB. Compiled code grows as the engine warms up, and the browser's own objects are not ours. */
async function dataOnHeap(session: CDPSession): Promise<number> {
  const chunks: string[] = []
  const keep = ({ chunk }: { chunk: string }): number => chunks.push(chunk)
  session.on('HeapProfiler.addHeapSnapshotChunk', keep)
  await session.send('HeapProfiler.takeHeapSnapshot')
  session.off('HeapProfiler.addHeapSnapshotChunk', keep)
  const { snapshot, nodes } = JSON.parse(chunks.join('')) as HeapSnapshot
  const { node_fields: fields, node_types: types } = snapshot.meta
  const [type, size] = ['type', 'self_size'].map((field) => fields.indexOf(field))
  let bytes = 0
  for (let node = 0; node < nodes.length; node += fields.length)
    if (!['code', 'native'].includes(types[0][nodes[node + type]])) bytes += nodes[node + size]
  return Math.round(bytes / 1024)
}

/** Gives a round: milliseconds of the page's main thread for one drag step, selection and undo, each with its frame. */
async function prepareEdits({
  page,
  session,
}: Awaited<ReturnType<typeof open>>): Promise<() => Promise<number[]>> {
  const mouse = await lookFrom(page, [4, 12, 8], [4, 0, -2])
  async function cost(act: (n: number) => Promise<void>): Promise<number> {
    const before = await metric(session, 'TaskDuration')
    for (let n = 0; n < REPEATS; n++) await act(n).then(() => nextFrame(page))
    return (((await metric(session, 'TaskDuration')) - before) * 1000) / REPEATS
  }
  const top = (x: number): Triple => [x, 1, 0]
  const pixels = await Promise.all([0, 2, 4, 8].map((x) => mouse.pixelOf(top(x))))
  return async () => {
    const selection = await cost((n) => page.mouse.click(pixels[2 + (n % 2)].x, pixels[2].y))
    await mouse.click(top(0))
    await mouse.drag([[-0.7, 1, 0.7], top(3)], { release: false })
    const drag = await cost((n) => page.mouse.move(pixels[1 + (n % 2)].x, pixels[1].y))
    await page.mouse.up()
    const undo = await cost((n) => page.keyboard.press(n % 2 ? 'ControlOrMeta+Shift+Z' : 'ControlOrMeta+Z'))
    await page.keyboard.press('ControlOrMeta+Z')
    return [drag, selection, undo]
  }
}

async function compareEdits(): Promise<void> {
  const editors = [await open(200), await open(20_000)]
  const rounds = [await prepareEdits(editors[0]), await prepareEdits(editors[1])]
  const costs: number[][][] = []
  for (let round = 0; round <= ROUNDS; round++) costs.push([await rounds[0](), await rounds[1]()])
  const rows = ['Drag step', 'Selection', 'Undo'].map((name, at) => {
    const [few, many] = [0, 1].map((size) => median(costs.slice(1).map((round) => round[size][at])))
    return [name, few, many, many / few]
  })
  printTable(['', 'ms, 200 objects', 'ms, 20,000', 'Ratio (at most 2)'], rows)
  for (const editor of editors) await editor.close()
}

async function drawAndReopen(): Promise<void> {
  const { page, session, close } = await open(2000)
  const start = await counts(page)
  await page.waitForTimeout(2000)
  const idle = await counts(page)
  await page.getByLabel('3D view of the level').press('Shift+F')
  await nextFrame(page)
  const drawn = await counts(page)
  printTable(
    ['2,000 pieces of ten kinds', ''],
    [
      ['Draw calls a frame (at most 200)', (drawn.draws - idle.draws) / (drawn.frames - idle.frames)],
      ['Frames in two idle seconds', idle.frames - start.frames],
    ],
  )

  const rows: number[][] = []
  for (let opening = 1; opening <= OPENINGS; opening++) {
    await page.getByRole('menuitem', { name: 'File' }).click()
    await page.getByRole('menuitem', { name: 'Close' }).click()
    await page.getByRole('button', { name: /2000/ }).first().click()
    await settle(page)
    if (opening % 10 !== 0) continue
    await session.send('HeapProfiler.collectGarbage')
    rows.push([
      opening,
      (await metric(session, 'JSHeapUsedSize')) / 2 ** 20,
      await dataOnHeap(session),
      await metric(session, 'Nodes'),
      await page.evaluate<number>('liveContexts()'),
    ])
  }
  printTable(['Closed and opened', 'Heap, MB', 'Of which data, KB', 'DOM nodes', 'WebGL contexts'], rows)
  console.log(
    `Most draw calls in any frame, those while the pieces load included (at most 200): ${(await counts(page)).most}`,
  )
  await close()
}

await compareEdits()
await drawAndReopen()
rmSync(folder, { recursive: true, force: true })
