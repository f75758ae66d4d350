import type { Page } from '@playwright/test'
import { readdirSync, readFileSync } from 'node:fs'
import { Archive } from '../core/package/archive.ts'
import { box } from '../core/play/testing/levels.ts'
import { expect, test, type Scratch } from './fixture.ts'
import { foothold, serveSite } from './site.ts'
import { holdTheClock, latestFrame, pass } from './walkthrough.ts'

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
const KEY = box('key', [0, 1.65, -0.8], [0.2, 0.2, 0.2], { type: 'item', item: 'key' })
const GATE = box('gate', [0, 1.25, -1.5], [2, 3, 0.2], { type: 'door', needs: 'key' })

function writeCorridor(scratch: Scratch, name: string, objects: object[] = [], more = {}) {
  const plain = [
    { id: 'room', position: [0, 1.25, -2], shape: { type: 'room', size: [2, 3, 6] } },
    { id: 'start', role: { type: 'spawn' } },
    box('exit', [0, 1, -4], [2, 2, 1], { type: 'goal' }),
  ]
  const level = { name, player: { jumpHeight: 0 }, objects: [...plain, ...objects], ...more }
  scratch.level(level, `project/${name.toLowerCase()}.level.json`)
}

/** The key of the first level also opens the third. */
function writeSaga(scratch: Scratch) {
  writeCorridor(scratch, 'Porch', [KEY, GATE])
  writeCorridor(scratch, 'Hall', [], { objective: 'Fnid the vault', variables: [{ id: 'lamps', value: 2 }] })
  writeCorridor(scratch, 'Vault', [GATE])
  const levels = ['porch', 'hall', 'vault'].map((name) => `${name}.level.json`)
  const game = { format: 'foothold-game', version: 1, name: 'Saga', id: 'saga', levels }
  return scratch.write(
    'project/saga.game.json',
    JSON.stringify({ ...game, items: [{ id: 'key', name: 'Brass key' }] }),
  )
}

test.describe(() => {
  test.skip(({ host }) => host !== 'browser', 'The player is a web page.')
  test.use({ viewport: { width: 480, height: 360 } })

  test('a game of three levels is won in its web export, across a reload and an update', async ({
    scratch,
    page,
  }) => {
    const game = writeSaga(scratch)
    const exportSite = () => expect(foothold(scratch, 'export', game, '--web', 'site').status).toBe(0)
    const parts = () => new Archive(readFileSync(scratch.path('site', 'level.zip')), '').manifest.parts!
    exportSite()
    const { url, misses } = await serveSite(scratch.path('site'))
    const [faults, fetched]: unknown[][] = [[], []]
    page.on('pageerror', (error) => faults.push(error))
    page.on('request', (request) => fetched.push(request.url().replace(url, '')))
    const hasFetched = (level: number) =>
      fetched.includes(parts().find(({ holds }) => holds.includes(`levels/${level}/logic.json`))!.file)

    async function use(object: string) {
      await pass(page, 1)
      await expect(page.locator('.hud-prompt')).toHaveAttribute('data-object', object)
      await page.keyboard.press('KeyE')
      await pass(page, 1)
    }
    async function walk(ticks: number) {
      await page.keyboard.down('KeyW')
      const frame = await pass(page, ticks)
      await page.keyboard.up('KeyW')
      return frame
    }
    async function walkOut() {
      await pass(page, 30)
      await pass(page, 30)
      for (let feet = 0; feet > -3.1;) feet = (await walk(15)).feet[2]
    }
    const arrival = () =>
      expect.poll(async () => (await latestFrame(page)).events.map(({ type }) => type)).toContain('level')
    async function reload(level: string) {
      await page.reload()
      const frame = await latestFrame(page)
      await expect(page.getByRole('group', { name: 'Menu' })).toContainText(level)
      await button(page, 'Continue').click()
      return frame
    }

    await holdTheClock(page)
    await page.goto(url)
    await latestFrame(page)
    await expect(page).toHaveTitle('Saga')
    await button(page, 'Play').click()
    await use('key')
    await use('gate')
    expect([1, 3].map(hasFetched)).toEqual([true, false])
    await walkOut()
    await arrival()

    const { feet } = await walk(15)
    expect(feet[2]).toBeCloseTo(-1, 1)
    fetched.length = 0
    expect((await reload('Hall')).feet).toEqual(feet)
    expect([1, 2].map(hasFetched)).toEqual([false, true])

    const saved = await walk(6)
    writeCorridor(scratch, 'Hall', [], { objective: 'Find the vault' })
    exportSite()
    expect(readdirSync(scratch.path('site', 'parts'))).toHaveLength(parts().length)
    expect((await reload('Hall')).feet[2]).toBeCloseTo(saved.feet[2], 3)
    await expect(page.getByText('These values were not kept: lamps.')).toBeVisible()
    await page.keyboard.press('Enter')
    await expect(page.getByText('Find the vault')).toBeVisible()
    await walkOut()
    await arrival()

    await reload('Vault')
    await use('gate')
    await walkOut()
    await expect(page.getByRole('heading', { name: 'You won' })).toBeVisible()
    expect([faults, misses]).toEqual([[], []])
  })
})

test('the commands take a game, and the editor opens its package', async ({ scratch, launch }) => {
  const game = writeSaga(scratch)
  const json = (...words: string[]) => JSON.parse(foothold(scratch, ...words, '--json').stdout)
  expect(json('export', game, '-o', 'saga.foothold')).toMatchObject({ written: true, validated: true })
  const archive = new Archive(readFileSync(scratch.path('saga.foothold')), '')
  const walkthrough = scratch.write('win.json', await archive.read('walkthrough.json'))
  expect(json('replay', game, walkthrough)).toMatchObject({ outcome: 'won', level: 'vault.level.json' })

  const { page } = await launch({ file: scratch.path('saga.foothold') })
  await expect(page.getByRole('treeitem', { name: 'key' })).toBeVisible()
  await expect(page.getByText('Vault').first()).toBeAttached()
})
