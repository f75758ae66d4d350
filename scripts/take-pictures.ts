import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { launchEditor } from '../e2e/launch.ts'
import { lookFrom } from '../e2e/pointing.ts'
import { holdKey, startWalk, stopWalk } from '../e2e/walking.ts'
import { installedPath } from '../main/project/installation.ts'

// Takes the manual's pictures from the built editor, as a first start shows it.

const folder = installedPath('docs', 'pictures')
mkdirSync(folder, { recursive: true })

async function take(page: Page, name: string): Promise<void> {
  await page.waitForTimeout(1500)
  await page.screenshot({ path: `${folder}/${name}.jpg`, quality: 88 })
}

function verdict(page: Page, standing: string): Promise<void> {
  return page.locator(`[data-verdict=${standing}]`).first().waitFor({ timeout: 300_000 })
}

// As a graphics card would draw them, which is slow without one.
const home = mkdtempSync(join(tmpdir(), 'foothold-home-'))
mkdirSync(join(home, 'config'))
writeFileSync(
  join(home, 'config', 'settings.json'),
  JSON.stringify({ version: 1, value: { graphicsQuality: 'high' } }),
)
const { page, close } = await launchEditor({ home })
page.setDefaultTimeout(300_000)
await verdict(page, 'pass')
await page.getByLabel('Search objects').fill('stair-lock')
await page.getByRole('treeitem', { name: 'stair-lock' }).click()
await page.getByLabel('Search objects').fill('')
await lookFrom(page, [9, 19, 19], [0, 1.5, 0])
await take(page, 'editor')

await page.keyboard.press('Escape')
await page.keyboard.press('2')
await page.locator('.plan .walkthrough path[d^=M]').first().waitFor()
await take(page, 'plan')
await page.keyboard.press('2')

await lookFrom(page, [-9.6, 1.7, 4.4], [-12.5, 0.6, 5.6])
await startWalk(page, 'Shift+F5')
await page.keyboard.press('F6')
await holdKey(page, 'KeyW', 0.3)
await take(page, 'walking')
await stopWalk(page)

await page.getByRole('menuitem', { name: 'Help' }).click()
await page.getByRole('menuitem', { name: 'Tour of the checker' }).click()
await verdict(page, 'fail')
await lookFrom(page, [1, 17, 11], [1.5, 0, 0])
await page.keyboard.press('Shift+C')
await take(page, 'checker')
await close()
