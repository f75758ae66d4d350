import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { launchEditor, type Editor } from '../e2e/launch.ts'
import { lookFrom } from '../e2e/pointing.ts'
import { installedPath } from '../main/project/installation.ts'
import { animationOf } from './animation.ts'

// Takes the manual's pictures from the built editor, as a first start shows it.
// Usage: npm run pictures -- [showcase] [tour]

const FRAMES = 24
const folder = installedPath('docs', 'pictures')

async function start(graphicsQuality: string): Promise<Editor> {
  const home = mkdtempSync(join(tmpdir(), 'foothold-home-'))
  mkdirSync(join(home, 'config'))
  writeFileSync(
    join(home, 'config', 'settings.json'),
    JSON.stringify({ version: 1, value: { graphicsQuality } }),
  )
  const editor = await launchEditor({ home })
  editor.page.setDefaultTimeout(600_000)
  return editor
}

async function take(page: Page, name: string): Promise<void> {
  await page.waitForTimeout(1500)
  await page.screenshot({ path: join(folder, `${name}.jpg`), quality: 88 })
}

const verdict = (page: Page, standing: string): Promise<void> =>
  page.locator(`[data-verdict=${standing}]`).first().waitFor()

async function showcase(): Promise<void> {
  // As a graphics card would draw it, which is slow without one.
  const { page, close } = await start('high')
  await verdict(page, 'pass')
  await lookFrom(page, [5, 2.2, 13], [-1.5, 5.5, -4])
  await take(page, 'editor')

  await page.getByRole('combobox', { name: 'Level', exact: true }).selectOption('keeper.level.json')
  await page.getByRole('tab', { name: 'Problems' }).click()
  await page.keyboard.press('2')
  await page.locator('.plan .walkthrough path[d^=M]').first().waitFor()
  await take(page, 'plan')
  await close()
}

async function tour(): Promise<void> {
  const { page, close } = await start('low')
  const finding = (kind: string): ReturnType<Page['locator']> =>
    page.locator(`.finding[data-kind=${kind}]`).first()
  await page.getByRole('treeitem').first().waitFor()
  await page.getByRole('menuitem', { name: 'Help' }).click()
  await page.getByRole('menuitem', { name: 'Tour of the checker' }).click()
  await finding('leak').getByRole('button', { name: /^Plug/ }).click()
  await finding('trap').waitFor()
  await verdict(page, 'fail')
  await page.keyboard.press('Escape')
  await lookFrom(page, [1, 19, 10], [1.5, 0, -3])
  await page.keyboard.press('Shift+C')
  await take(page, 'checker')
  await page.keyboard.press('Shift+C')

  const overhead = (): Promise<unknown> => lookFrom(page, [-1, 11, 6], [-1, 0, -2.5])
  await overhead()
  const frames = [{ png: await page.screenshot(), milliseconds: 3000 }]
  await finding('softlock').getByRole('button', { name: 'Watch the replay' }).click()
  await page.getByRole('tab', { name: 'Timeline' }).click()
  await page.getByText('The replay has ended.').waitFor()
  await page.keyboard.press('Escape')
  await overhead()
  const slider = page.getByRole('slider', { name: 'Tick' })
  const last = Number(await slider.getAttribute('max'))
  for (let frame = 0; frame <= FRAMES; frame++) {
    await slider.fill(String(Math.round((last * frame) / FRAMES)))
    await page.waitForTimeout(300)
    frames.push({ png: await page.screenshot(), milliseconds: frame < FRAMES ? 160 : 2000 })
  }
  writeFileSync(join(folder, 'soft-lock.gif'), animationOf(frames))
  await take(page, 'walking')
  await close()
}

const asked = process.argv.slice(2)
for (const [name, takeAll] of Object.entries({ showcase, tour }))
  if (asked.length === 0 || asked.includes(name)) await takeAll()
