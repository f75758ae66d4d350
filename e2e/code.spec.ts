import { readFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { expectAccessible } from './accessibility.ts'
import { expect, test } from './fixture.ts'
import { startWalk, stopWalk, walkTo } from './walking.ts'

const objects = [
  { id: 'floor', position: [0, -0.5, 0], shape: { type: 'box', size: [12, 1, 12] } },
  { id: 'start', role: { type: 'spawn' } },
  { id: 'hall', position: [0, 1, -2], shape: { type: 'box', size: [4, 2, 2] }, role: { type: 'trigger' } },
]

const code = (page: Page) => page.locator('[data-panel=code] .view-lines')
const errors = (page: Page) => page.locator('.squiggly-error')

async function complete(page: Page, typed: string, wanted: string) {
  await page.keyboard.type(typed)
  await expect(page.locator('.suggest-widget .monaco-list-row.focused')).toContainText(wanted)
  await expect(page.locator('.suggest-widget')).toBeInViewport({ ratio: 1 })
  await page.keyboard.press('Tab')
}

test('a script written with completion runs on the next walk, and again when saved during it', async ({
  scratch,
  launch,
}) => {
  const { page } = await launch({ file: scratch.level({ objects }) })
  // The very first keys are completed, however slowly Monaco's TypeScript support loads.
  await page.route(/\/(tsMode|typescript)-/, (route) => void setTimeout(() => void route.continue(), 1000))
  await page.getByRole('tab', { name: 'Code' }).click()
  await page.getByRole('button', { name: 'Write a script' }).click()
  await expect(code(page)).toContainText('on.start')

  await complete(page, 'on.ent', 'enter')
  await complete(page, "('h", 'hall')
  await page.keyboard.type("', () => {\n")
  await complete(page, 'game.sa', 'say')
  await page.keyboard.type("('<b>Hello</b>')")

  await startWalk(page)
  await walkTo(page, 0, -2, 0.8)
  await expect(page.locator('.hud-subtitle')).toHaveText('<b>Hello</b>')

  await walkTo(page, 0, 0.5, 0.8)
  await page.keyboard.press('Control+E')
  await page.keyboard.type("\nthrow Error('Oh no')")
  await page.keyboard.press('Control+S')
  await expect(page.getByText('Reloaded scripts/main.ts')).toBeVisible()
  await walkTo(page, 0, -2, 0.8)
  await expect(page.getByRole('tab', { name: 'Console' })).toContainText('1 error')
  await stopWalk(page)

  await page.getByRole('tab', { name: 'Console' }).click()
  await expect(page.getByRole('log').locator('code')).toHaveText(['The level has begun.', /Oh no/])
  await expectAccessible(page, '[data-panel=console]')
  await page.getByRole('log').getByRole('button', { name: 'main.ts:8' }).click()
  await expect(page.locator('.active-line-number')).toHaveText('8')
})

test('the code pane keeps in step with the level, its history and its files', async ({ scratch, launch }) => {
  scratch.write(
    'project/scripts/main.ts',
    "import { hi } from './words'\r\nlet visits = 0\r\non.enter('porch', () => game.say(hi + visits++))\r\n",
  )
  scratch.write('project/scripts/words.ts', "export const hi = 'Hi'\n")
  scratch.write('project/spare.ts', '// Spare\n')
  const file = scratch.level({ objects, scripts: ['scripts/main.ts'] })
  const { page } = await launch({ file })
  await page.getByRole('tab', { name: 'Code' }).click()

  await test.step('a wrong id is underlined until the level has it', async () => {
    await expect(errors(page)).toHaveCount(1)
    await page.getByRole('treeitem', { name: 'hall' }).click()
    await page.getByRole('textbox', { name: 'Name', exact: true }).fill('porch')
    await page.keyboard.press('Enter')
    await page.getByRole('button', { name: 'on.enter main.ts:3' }).click()
    await expect(errors(page)).toHaveCount(0)
    await expectAccessible(page, '[data-panel=code]')
  })

  await test.step('a top-level variable is offered a place in the level', async () => {
    await expect(page.locator('.squiggly-warning')).toHaveCount(1)
    for (const key of ['ArrowUp', 'Control+Period']) await page.keyboard.press(key)
    await expect(page.locator('.action-widget .focused')).toContainText(
      'Make “visits” a variable of the level',
    )
    await page.keyboard.press('Enter')
    await expect(code(page)).toContainText('variables.visits++')
  })

  await test.step('typing is undone and redone a burst at a time', async () => {
    await page.keyboard.press('Control+End')
    await page.keyboard.insertText('// "🚪"')
    await page.keyboard.press('Control+Z')
    await expect(code(page)).not.toContainText('🚪')
    await expect(code(page)).toContainText('variables.visits++')
    await page.getByRole('button', { name: 'Redo' }).click()
    await expect(code(page)).toContainText('🚪')
  })

  await test.step('scripts are renamed, added and deleted', async () => {
    await code(page).click()
    for (const key of ['Control+Home', 'End', 'ArrowLeft', 'ArrowLeft', 'F12']) await page.keyboard.press(key)
    await page.getByRole('tab', { name: 'words.ts', selected: true }).dblclick()
    await page.getByRole('dialog').getByRole('textbox').fill('lib/lines')
    await page.keyboard.press('Enter')
    await page.getByRole('button', { name: 'Add a script from the project' }).click()
    await page.getByRole('button', { name: 'spare.ts' }).click()
    await expect(code(page)).toContainText('Spare')
    await page.getByRole('button', { name: 'Delete this script' }).click()
    await expect(page.getByRole('tablist', { name: 'Scripts' }).getByRole('tab')).toHaveText([
      'main.ts',
      'lines.ts',
    ])
    await page.keyboard.press('Control+S')
    await expect(page.getByText('Saved test.level.json')).toBeVisible()
  })

  const read = (name: string) => readFileSync(scratch.path('project', name), 'utf8')
  expect(read('scripts/main.ts')).toBe(
    "import { hi } from '../lib/lines'\r\non.enter('porch', () => game.say(hi + variables.visits++))\r\n// \"🚪\"",
  )
  expect(read('lib/lines.ts')).toContain('Hi')
  expect(JSON.parse(read('test.level.json')).variables).toEqual([{ id: 'visits', value: 0 }])

  scratch.write('project/scripts/main.ts', '// From outside\n')
  await expect(code(page)).toContainText('outside')
})
