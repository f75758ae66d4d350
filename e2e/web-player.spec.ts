import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import type { Page } from '@playwright/test'
import { box } from '../core/play/testing/levels.ts'
import { installedPath } from '../main/project/installation.ts'
import { expectAccessible } from './accessibility.ts'
import { expect, test } from './fixture.ts'
import { CLI } from './launch.ts'
import { foothold, serveSite } from './site.ts'
import { follow, holdTheClock, latestFrame, pass, routeOf } from './walkthrough.ts'

test.skip(({ host }) => host !== 'browser', 'The player is a web page.')
test.use({ viewport: { width: 480, height: 360 } })

const SAMPLE = process.env.FOOTHOLD_SAMPLE ?? 'starter'
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })

const MARKUP = '<img src=x onerror=alert(1)> & "co"'
const CORRIDOR = {
  name: MARKUP,
  player: { jumpHeight: 0 },
  scripts: ['main.ts'],
  objects: [
    { id: 'room', position: [0, 1.25, -3], shape: { type: 'room', size: [3, 3, 9] } },
    { id: 'start', role: { type: 'spawn' } },
    box('line', [0, 1, -1], [3, 2, 0.2], { type: 'trigger' }),
    box('exit', [0, 1, -6], [3, 2, 1], { type: 'goal' }),
  ],
}
const SCRIPT = "on.enter('line', () => game.say('<b>' + typeof (globalThis as any).fetch + '</b>'))"

test('a sample is won in its web export, under a sub-path of a plain host, with no editor code', async ({
  scratch,
  page,
}) => {
  const level = installedPath('resources', 'levels', SAMPLE, `${SAMPLE}.level.json`)
  expect(foothold(scratch, 'export', level, '--web', 'site', '--meshopt').status).toBe(0)
  const { url, misses } = await serveSite(scratch.path('site'))
  const faults: unknown[] = []
  page.on('pageerror', (error) => faults.push(error))
  await holdTheClock(page)
  await page.goto(url)
  await latestFrame(page)
  await button(page, 'Play').press('Enter')
  await follow(page, await routeOf(scratch.path('site', 'level.zip')))
  await expect(page.getByRole('heading', { name: 'You won' })).toBeVisible()
  expect([faults, misses]).toEqual([[], []])

  // Words that only the editor, its libraries, the level's schema and the checker have.
  const code = readdirSync(scratch.path('site', 'assets')).map((name) =>
    readFileSync(scratch.path('site', 'assets', name), 'latin1'),
  )
  expect(
    code.join().match(/monaco|dockview|data-radix|ZodError|api\/call|foothold-level|softlock|manifold/i)?.[0],
  ).toBeUndefined()
})

test('the player pauses, keeps settings and progress, takes a gamepad, and keeps text as text', async ({
  scratch,
  page,
}) => {
  scratch.write('project/main.ts', SCRIPT)
  expect(foothold(scratch, 'export', scratch.level(CORRIDOR), '--web', 'site').status).toBe(0)
  const { url } = await serveSite(scratch.path('site'))
  await holdTheClock(page)
  await page.addInitScript(() => {
    const pad = {
      mapping: 'standard',
      axes: [0, 0, 0, 0],
      buttons: Array.from({ length: 16 }, () => ({ pressed: false })),
    }
    Object.assign(navigator, { getGamepads: () => [pad] })
  })
  const tilt = (up: number) =>
    page.evaluate((y) => Object.assign(navigator.getGamepads()[0]!.axes, [0, -y]), up)
  async function tap(number: number) {
    for (const pressed of [true, false])
      await page.evaluate(
        ([at, state]) => {
          Object.assign(navigator.getGamepads()[0]!.buttons[at], { pressed: state })
          return new Promise((resolve) => setTimeout(resolve, 20))
        },
        [number, pressed] as const,
      )
  }
  const [A, START, DOWN] = [0, 9, 13]

  await page.goto(url)
  await expect(page.getByRole('heading', { name: MARKUP })).toBeVisible()
  await expect(page).toHaveTitle(MARKUP)
  await expectAccessible(page, '.hud-sheet')
  await latestFrame(page)
  for (const number of [DOWN, A]) await tap(number)
  await tilt(1)
  const { feet } = await pass(page, 30)
  expect(feet[2]).toBeCloseTo(-2, 1)
  await expect(page.locator('.hud-subtitle')).toHaveText('<b>undefined</b>')

  await tap(START)
  await button(page, 'Settings').click()
  await page.getByRole('group', { name: 'Field of view' }).getByRole('button', { name: 'More' }).click()
  await page.reload()
  expect((await latestFrame(page)).feet).toEqual(feet)
  await button(page, 'Settings').click()
  await expect(page.getByRole('group', { name: 'Field of view' })).toContainText('70°')
  await button(page, 'Back').click()
  await button(page, 'Continue').click()
  await tilt(1)
  for (const ticks of [30, 30]) await pass(page, ticks)
  await expect(page.getByRole('heading', { name: 'You won' })).toBeVisible()
  await page.reload()
  await expect(button(page, 'Play')).toBeVisible()

  scratch.write('site/level.zip', readFileSync(scratch.path('site', 'level.zip')).subarray(0, 999))
  await page.reload()
  await expect(page.getByRole('alert')).toContainText('level.zip: this package is truncated')
})

test('foothold play runs scripts under its content policy, and keeps progress from one run to the next', async ({
  scratch,
  page,
}) => {
  scratch.write('project/main.ts', SCRIPT)
  expect(foothold(scratch, 'export', scratch.level(CORRIDOR), '-o', 'a.foothold').status).toBe(0)
  await holdTheClock(page)
  async function playing(work: () => Promise<void>) {
    const env = { ...process.env, FOOTHOLD_HOME: scratch.path('home') }
    const host = spawn(process.execPath, [CLI, 'play', scratch.path('a.foothold'), '--no-window'], { env })
    try {
      await page.goto((await once(createInterface(host.stdout), 'line'))[0])
      await work()
    } finally {
      host.kill()
      await once(host, 'exit')
    }
  }
  await playing(async () => {
    await latestFrame(page)
    await button(page, 'Play').click()
    await page.keyboard.down('KeyW')
    await pass(page, 30)
    await expect(page.locator('.hud-subtitle')).toBeVisible()
    const saved = page.waitForResponse(
      (response) => response.request().postData()?.includes('foothold-save') === true,
    )
    await pass(page, 1)
    await page.keyboard.press('Escape')
    await saved
  })
  await playing(async () => expect((await latestFrame(page)).feet[2]).toBeCloseTo(-2, 0))
})
