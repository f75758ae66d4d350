import type { Page } from '@playwright/test'
import { box } from '../core/play/testing/levels.ts'
import { plugInPad } from './devices.ts'
import { expect, test } from './fixture.ts'
import { foothold, serveSite } from './site.ts'
import { holdTheClock, latestFrame, pass } from './walkthrough.ts'

test.skip(({ host }) => host !== 'browser', 'The player is a web page.')
test.use({ viewport: { width: 480, height: 360 } })

const LEVEL = {
  player: { crouchHeight: 1, sprintSpeed: 8 },
  objects: [
    { id: 'room', position: [0, 1.75, -5], shape: { type: 'room', size: [6, 4, 16] } },
    { id: 'start', role: { type: 'spawn' } },
    box('crate', [0, 0.4, -1.5], [0.8, 0.8, 0.8], { type: 'crate' }, { material: { color: '#b07a3c' } }),
  ],
}

test('the web player crouches, sprints and carries, by keys and by pad', async ({ scratch, page }) => {
  expect(
    foothold(scratch, 'export', scratch.level(LEVEL), '--web', 'site', '--force', '--budget', '1').stdout,
  ).toContain('site')
  await holdTheClock(page)
  const pad = await plugInPad(page)
  await page.goto((await serveSite(scratch.path('site'))).url)
  await expect(page.locator('.player-controls')).toContainText('CrouchCSprintShift')
  await latestFrame(page)
  await page.getByRole('button', { name: 'Play', exact: true }).press('Enter')
  const prompts = page.locator('.hud-prompts')
  const wayIn = async (ticks: number) => (await latestFrame(page)).feet[2] - (await pass(page, ticks)).feet[2]
  const eventOf = async (press: Promise<void>) =>
    press.then(async () => (await pass(page, 1)).events.at(0)?.type)

  await page.keyboard.down('KeyC')
  expect((await pass(page, 2)).crouching).toBe(true)
  await page.keyboard.up('KeyC')
  await pad.hold('LB', true)
  await pad.tilt(0, -1)
  expect(await wayIn(15)).toBeCloseTo(0.5, 1)
  await pad.tilt()
  await lookDown(page, 36)
  await pad.hold('LB', false)
  await pass(page, 2)
  await expect(prompts).toContainText('Pick up')
  expect(await eventOf(pad.tap('X'))).toBe('picked-up')

  await pad.hold('LT', true)
  await pad.tilt(0, -1)
  expect(await wayIn(15)).toBeCloseTo(2, 1)
  await pad.tilt()
  await pad.hold('LT', false)
  for (const key of ['Shift', 'KeyW']) await page.keyboard.down(key)
  expect(await wayIn(15)).toBeCloseTo(2, 1)
  for (const key of ['Shift', 'KeyW']) await page.keyboard.up(key)
  await pass(page, 2)
  await expect(prompts).toContainText('E Set down')

  await page.keyboard.press('Space')
  await pass(page, 10)
  await expect(prompts).toContainText('feet on the ground')
  await pass(page, 30)
  expect(await eventOf(page.keyboard.press('KeyE'))).toBe('set-down')
})

/** The game ignores the first movement after it takes the mouse. */
async function lookDown(page: Page, degrees: number) {
  await page.waitForFunction(() => document.pointerLockElement, undefined, { polling: 50 })
  await page.mouse.move(100, 50)
  await page.mouse.move(100, 50 + degrees / 0.12)
}
