import type { Page } from '@playwright/test'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { box } from '../core/play/testing/levels.ts'
import { installedPath } from '../main/project/installation.ts'
import { expectAccessible } from './accessibility.ts'
import { listenToOutput, noteHeard, plugInPad, toneFile } from './devices.ts'
import { expect, test } from './fixture.ts'
import { skipDrawing } from './frame-rate.ts'
import { CLI } from './launch.ts'
import { foothold, serveSite } from './site.ts'
import { follow, holdTheClock, latestFrame, pass, routeOf } from './walkthrough.ts'

test.skip(({ host }) => host !== 'browser', 'The player is a web page.')
test.use({ viewport: { width: 480, height: 360 } })

const SAMPLE = process.env.FOOTHOLD_SAMPLE ?? 'starter/starter.level.json'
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
  const level = installedPath('resources', 'levels', SAMPLE)
  expect(foothold(scratch, 'export', level, '--web', 'site', '--meshopt').status).toBe(0)
  const { url, misses } = await serveSite(scratch.path('site'))
  const faults: unknown[] = []
  page.on('pageerror', (error) => faults.push(error))
  await holdTheClock(page)
  // The showcase is too much to draw without a graphics card.
  if (process.env.FOOTHOLD_SAMPLE) await skipDrawing(page)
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
    code
      .join()
      .match(/monaco|dockview|data-radix|[^$]ZodError|api\/call|foothold-level|softlock|manifold/i)?.[0],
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
  const { tap, tilt } = await plugInPad(page)

  await page.goto(url)
  await expect(page.getByRole('heading', { name: MARKUP })).toBeVisible()
  await expect(page).toHaveTitle(MARKUP)
  await expectAccessible(page, '.hud-sheet')
  await latestFrame(page)
  await tap('Down', 'A')
  await tilt(0, -1)
  const { feet } = await pass(page, 30)
  expect(feet[2]).toBeCloseTo(-2, 1)
  await expect(page.locator('.hud-subtitle')).toHaveText('<b>undefined</b>')

  await tap('Start')
  await button(page, 'Settings').click()
  await page.getByRole('group', { name: 'Field of view' }).getByRole('button', { name: 'More' }).click()
  await page.reload()
  expect((await latestFrame(page)).feet).toEqual(feet)
  await button(page, 'Settings').click()
  await expect(page.getByRole('group', { name: 'Field of view' })).toContainText('70°')
  await button(page, 'Back').click()
  await button(page, 'Continue').click()
  await tilt(0, -1)
  for (const ticks of [30, 30]) await pass(page, ticks)
  await expect(page.getByRole('heading', { name: 'You won' })).toBeVisible()
  await page.reload()
  await expect(button(page, 'Play')).toBeVisible()

  scratch.write('site/level.zip', readFileSync(scratch.path('site', 'level.zip')).subarray(0, 999))
  await page.reload()
  await expect(page.getByRole('alert')).toContainText('level.zip: this package is truncated')
})

test('the export plays, with sound, in a sandboxed frame on another site', async ({ scratch, page }) => {
  scratch.write('project/main.ts', "on.turnOn('lock', () => game.win())")
  scratch.write('project/hum.wav', toneFile(500))
  const objects = [
    ...CORRIDOR.objects.slice(0, 2),
    box('lock', [0, 1.65, -1], [0.3, 0.3, 0.1], { type: 'code-lock', code: '42' }),
    { id: 'hum', position: [0, 1, 0], sound: { source: 'hum.wav' } },
  ]
  expect(
    foothold(scratch, 'export', scratch.level({ ...CORRIDOR, objects }), '--web', 'site', '--force').stdout,
  ).toContain('site')
  const game = await serveSite(scratch.path('site'))
  const frameTag = `<iframe src="${game.url}" sandbox="allow-scripts allow-same-origin allow-pointer-lock" width="440" height="330"></iframe>`
  scratch.write('portal/index.html', frameTag)
  const faults: unknown[] = []
  page.on('pageerror', (error) => faults.push(error))
  await listenToOutput(page)
  await page.goto((await serveSite(scratch.path('portal'))).url.replace('127.0.0.1', 'localhost'))
  const frame = page.mainFrame().childFrames()[0]

  await frame.getByRole('button', { name: 'Play', exact: true }).click()
  await expect.poll(() => noteHeard(frame)).toBe(500)
  await expect(frame.locator('.hud-prompt')).toContainText('Enter code')
  await page.keyboard.press('KeyE')
  await expect(frame.getByRole('textbox', { name: 'Code' })).toBeFocused()
  await page.keyboard.type('42\n')
  await expect(frame.getByRole('heading', { name: 'You won' })).toBeVisible()
  expect([faults, game.misses]).toEqual([[], []])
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
