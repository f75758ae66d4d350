import type { Page } from '@playwright/test'
import { box } from '../core/play/testing/levels.ts'
import { expect, test } from './fixture.ts'
import { savedObjects } from './pointing.ts'

test.use({ checksByItself: false })

// Only the real mouse and keyboard are used here, so the focus is wherever a person's would be.

const objects = [
  box('floor', [0, -0.5, 0], [30, 1, 30]),
  { id: 'start', role: { type: 'spawn' } },
  box('crate', [3, 0.5, 0], [1, 1, 1]),
  box('barrel', [6, 0.5, 2], [1, 1, 1]),
  { id: 'lamp', position: [0, 2, 0], light: {} },
]

function handsOn(page: Page) {
  const field = (name: string) => page.getByRole('textbox', { name, exact: true })
  return {
    field,
    row: (name: string) => page.getByRole('treeitem', { name, exact: true }),
    async type(name: string, text: string) {
      await field(name).click()
      await page.keyboard.press('ControlOrMeta+A')
      await page.keyboard.type(text)
    },
    async press(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key)
    },
  }
}

test('keys go where a designer expects after a field or a menu', async ({ launch, scratch, host }) => {
  const file = scratch.level({ objects })
  const { page } = await launch({ file })
  const { field, row, type, press } = handsOn(page)
  await row('crate').click()

  await test.step('Undo after Enter, or in an untouched field, takes back the edit and leaves no text behind', async () => {
    for (const end of ['Enter', 'Tab']) {
      await type('Position X', '12')
      await press(end, 'ControlOrMeta+Z')
      await expect(field('Position X')).toHaveValue('3')
      await row('crate').click()
      await expect(page).not.toHaveTitle(/^• /)
    }
    await type('Name', 'chest\n')
    await press('F')
    await expect(row('chest')).toBeVisible()
    await press('ControlOrMeta+Z')
    await expect(field('Name')).toHaveValue('crate')
  })

  await test.step('Undo while typing takes back only the typing', async () => {
    await type('Position Y', '2*3\n')
    await type('Position X', '7')
    await press('ControlOrMeta+Z')
    await expect(field('Position X')).toHaveValue('3')
    await expect(field('Position Y')).toHaveValue('6')
  })

  await test.step('what is no number, or out of range, is refused in sight', async () => {
    await type('Size X', '-5\n')
    await expect(field('Size X')).toHaveAttribute('aria-invalid', 'true')
    await expect(page.getByText('Size X was not changed: -5 is too small.')).toBeVisible()
    await page.keyboard.type('1/2\n')
    await type('Size Y', 'big')
    await press('Tab')
    await expect(page.getByText('“big” is not a number')).toBeVisible()
    await expect(field('Size Y')).toHaveValue('1')
  })

  await test.step('a mixed number moves each object by the step', async () => {
    await row('barrel').click({ modifiers: ['ControlOrMeta'] })
    await field('Position X').click()
    await press('ArrowUp', 'Escape')
    const { x, y } = (await field('Position Z').boundingBox())!
    await page.mouse.move(x + 10, y + 10)
    await page.mouse.down()
    await page.mouse.move(x + 90, y + 10, { steps: 3 })
    await page.mouse.up()
    expect((await savedObjects(page, file)).slice(2, 4)).toMatchObject([
      { position: [3.05, 6, 1], shape: { size: [0.5, 1, 1] } },
      { position: [6.05, 0.5, 3] },
    ])
  })

  await test.step('only a spot light has an angle', async () => {
    await row('lamp').click()
    await expect(field('Range')).toBeVisible()
    await expect(field('Angle')).toBeHidden()
    await page.getByRole('combobox', { name: 'Type' }).selectOption('spot')
    await expect(field('Angle')).toBeVisible()
  })

  if (host !== 'browser') return
  await test.step('the arrows nudge after a menu and after a checkbox', async () => {
    await page.getByRole('menuitem', { name: 'Add' }).click()
    await page.getByRole('menuitem', { name: 'Prop' }).click()
    await expect(field('Name')).toHaveValue('prop')
    const height = Number(await field('Position Y').inputValue())
    await press('PageUp')
    await page.getByRole('menuitem', { name: 'View' }).click()
    await page.getByRole('menuitem', { name: 'Frame selection' }).click()
    await expect(page.getByLabel('3D view of the level')).toBeFocused()
    await press('PageUp')
    await page.getByRole('checkbox', { name: 'Starts absent' }).click()
    await press('PageUp')
    await expect(field('Position Y')).toHaveValue(String(height + 1.5))
  })
})

test('a click survives the text that it commits, and the code has its own undo and fresh ids', async ({
  launch,
  scratch,
}) => {
  scratch.write('project/main.ts', "on.use('lever', () => {})\n")
  const { page } = await launch({ file: scratch.level({ objects, scripts: ['main.ts'] }) })
  const { field, row, type, press } = handsOn(page)
  const code = page.locator('[data-panel=code] .view-lines')
  const errors = page.locator('.squiggly-error')

  await page.getByRole('tab', { name: 'Puzzle' }).click()
  await page.getByRole('button', { name: 'Add a dialogue' }).click()
  await type('Text', 'Who goes there, at this hour of the night?')
  const { x, y } = (await page.getByRole('button', { name: 'Add a choice' }).boundingBox())!
  await page.mouse.click(x + 40, y + 3, { delay: 100 })
  await expect(field('Answer')).toBeVisible()

  await page.getByRole('tab', { name: 'Inspector' }).click()
  await page.getByRole('tab', { name: 'Code' }).click()
  await expect(errors).toHaveCount(1)
  await code.getByText("'lever'").hover()
  await expect(page.locator('.monaco-hover').filter({ visible: true })).toContainText(
    'There is no object "lever".',
  )

  await code.click()
  await press('ControlOrMeta+End')
  await page.keyboard.insertText('game.say()')
  await expect(errors).toHaveCount(2)
  await row('crate').click()
  await type('Name', 'lever\n')
  await page.getByRole('combobox', { name: 'Role' }).selectOption('switch')
  await press('ControlOrMeta+E', 'ControlOrMeta+Z')
  await expect(code).not.toContainText('game.say')
  await press('ControlOrMeta+Z')
  await expect(errors).toHaveCount(0)
  await expect(page.getByRole('combobox', { name: 'Role' })).toHaveValue('switch')
})
