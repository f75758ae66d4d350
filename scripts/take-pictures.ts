import { mkdirSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { launchEditor } from '../e2e/launch.ts'
import { lookFrom } from '../e2e/pointing.ts'
import { face, holdKey, startWalk, stopWalk, walkTo } from '../e2e/walking.ts'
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

const { page, close } = await launchEditor()
await verdict(page, 'pass')
await page.getByRole('treeitem', { name: 'kitchen', exact: true }).waitFor()
await lookFrom(page, [13, 21, 18], [0, 2, 0])
await page.getByLabel('Search objects').fill('store-lock')
await page.getByRole('treeitem').click()
await page.getByLabel('Search objects').fill('')
await take(page, 'editor')

await startWalk(page)
await page.keyboard.press('F6')
for (const [x, z] of [
  [-2, 6],
  [-5.5, 6],
  [-5.5, 1],
])
  await walkTo(page, x, z)
await face(page, -6.5, undefined, -4)
await holdKey(page, 'KeyW', 0.8)
await take(page, 'walking')
await stopWalk(page)

await page.getByRole('menuitem', { name: 'Help' }).click()
await page.getByRole('menuitem', { name: 'Tour of the checker' }).click()
await verdict(page, 'fail')
await lookFrom(page, [1, 17, 11], [1.5, 0, 0])
await page.keyboard.press('Shift+C')
await take(page, 'checker')
await close()
