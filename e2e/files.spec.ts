import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import AxeBuilder from '@axe-core/playwright'
import type { Page } from '@playwright/test'
import { levelText, TEXTURED_FLOOR } from '../main/project/testing/levels.ts'
import { expect, test } from './fixture.ts'

const markers = (...ids: string[]) => ({ objects: ids.map((id) => ({ id })) })
const idsIn = (file: string) => JSON.parse(readFileSync(file, 'utf8')).objects.map(({ id }) => id)
const rowsOf = (page: Page) => page.getByRole('treeitem')

async function remove(page: Page, id: string) {
  await rowsOf(page).filter({ hasText: id }).click()
  await page.keyboard.press('Delete')
  await expect(page).toHaveTitle(/^• /)
}

async function answer(page: Page, question: RegExp, button: string) {
  await page
    .getByRole('dialog', { name: question })
    .getByRole('button', { name: button, exact: true })
    .click()
}

async function runCommand(page: Page, label: string) {
  await page.keyboard.press('ControlOrMeta+K')
  await page.getByRole('dialog').getByRole('combobox').fill(label)
  await page.keyboard.press('Enter')
}

test.use({ checksByItself: false })

test('the first start opens the showcase, which can be saved, closed and found again', async ({
  launch,
  scratch,
  host,
}) => {
  const { page, pick } = await launch()
  await expect(rowsOf(page).first()).toBeVisible()
  const name = `it's <b> 100% 🗝`.replace(/[<>]/g, (mark) => (process.platform === 'win32' ? '' : mark))
  await pick(() => page.keyboard.press('ControlOrMeta+S'), scratch.path('new folder', name))
  await expect(page.getByText(/^Saved /)).toBeVisible()
  const { levels } = JSON.parse(readFileSync(scratch.path('new folder', `${name}.game.json`), 'utf8'))
  expect(levels.map((level) => idsIn(scratch.path('new folder', level)).length > 50)).toEqual([
    true,
    true,
    true,
  ])

  await page.keyboard.press('ControlOrMeta+W')
  const recent = page.getByRole('region', { name: 'Recent' }).getByRole('button', { name })
  await expect(recent).toBeVisible()
  if (host === 'browser') {
    await page.getByRole('button', { name: 'Open…' }).click()
    await expect(page.getByRole('navigation', { name: 'Places' }).getByRole('button').first()).toBeVisible()
    expect((await new AxeBuilder({ page }).include('[role=dialog]').analyze()).violations).toEqual([])
    await page.keyboard.press('Escape')
  }
  await recent.click()
  await expect(page).toHaveTitle('The Landing – The Last Keeper – Foothold')
})

test('nothing is lost to a broken file, a comment, another program or a slip', async ({
  launch,
  scratch,
}) => {
  const file = scratch.write('project/a.level.json', `// Mine\n${levelText(markers('one', 'two', 'three'))}`)
  const { page, pick } = await launch({ file })
  await remove(page, 'one')

  await pick(
    () => page.keyboard.press('ControlOrMeta+O'),
    scratch.write('bad.level.json', '{\n<<<<<<< HEAD\n}'),
  )
  await answer(page, /Save the changes to a/, "Don't save")
  await expect(page.getByRole('alert').filter({ hasText: 'bad.level.json:2:1' })).toContainText(
    'merge conflict',
  )
  await expect(rowsOf(page)).toHaveText([/two/, /three/])

  await page.keyboard.press('ControlOrMeta+S')
  await answer(page, /without the comments/, 'Save anyway')
  await expect(page).toHaveTitle('a – Foothold')
  expect(idsIn(file)).toEqual(['two', 'three'])

  const broken = page.getByText('cannot be reloaded')
  writeFileSync(file, '{')
  await expect(broken).toBeVisible()
  writeFileSync(file, levelText(markers('two', 'three', 'four')))
  await expect(broken).toBeHidden()
  await expect(rowsOf(page)).toHaveText([/two/, /three/, /four/])
  await expect(page).toHaveTitle('a – Foothold')

  const gone = page.getByRole('alert').filter({ hasText: 'a.level.json has been deleted' })
  rmSync(file)
  await expect(gone).toBeVisible()
  await expect(page).toHaveTitle('• a – Foothold')
  writeFileSync(file, levelText(markers('two', 'three', 'four')))
  await expect(gone).toBeHidden()
  await expect(page).toHaveTitle('a – Foothold')

  await remove(page, 'two')
  writeFileSync(file, levelText(markers('theirs')))
  await answer(page, /Reload from disk/, 'Keep mine')
  await page.keyboard.press('ControlOrMeta+Z')
  await expect(rowsOf(page)).toHaveText([/two/, /three/, /four/])
  await expect(page).toHaveTitle('• a – Foothold')
  await page.keyboard.press('ControlOrMeta+Shift+Z')
  await page.keyboard.press('ControlOrMeta+S')
  await answer(page, /Overwrite the changes/, 'Overwrite')
  await expect(page).toHaveTitle('a – Foothold')
  expect(idsIn(file)).toEqual(['three', 'four'])

  await runCommand(page, 'Restore a backup')
  await page
    .getByRole('button', { name: /Before the save/ })
    .first()
    .click()
  await expect(rowsOf(page)).toHaveText([/theirs/])
})

test('after a crash, unsaved work is offered back', async ({ launch, scratch, host }) => {
  const file = scratch.level(markers('one', 'two'))
  const first = await launch({ file })
  await remove(first.page, 'one')
  const journals = () =>
    readdirSync(first.home, { recursive: true }).filter((path) => path.endsWith('journal.json'))
  await expect.poll(journals).toHaveLength(1)
  await first.kill()
  if (host === 'browser') await expect(first.page.getByText('back end has stopped, so nothing')).toBeVisible()
  await first.close()
  expect(idsIn(file)).toEqual(['one', 'two'])

  const { page } = await launch()
  await answer(page, /Restore your work on test/, 'Restore')
  await expect(page).toHaveTitle('• test – Foothold')
  await page.keyboard.press('ControlOrMeta+W')
  await answer(page, /Save the changes/, 'Save')
  await expect(page).toHaveTitle('Foothold')
  expect([idsIn(file), journals()]).toEqual([['two'], []])
})

test('a dropped OBJ with its material and texture becomes a level, and a dropped level opens', async ({
  launch,
  scratch,
}) => {
  const { page, drop, pick } = await launch({ file: scratch.level({}) })
  await expect(page).toHaveTitle('test – Foothold')
  await page.keyboard.press('ControlOrMeta+W')
  await expect(page.getByRole('region', { name: 'Samples' })).toBeVisible()

  await drop(Object.entries(TEXTURED_FLOOR).map(([name, content]) => scratch.write(`art/${name}`, content)))
  await expect(rowsOf(page)).toHaveText([/floor/, /spawn/])
  await pick(() => page.keyboard.press('ControlOrMeta+S'), scratch.path('game', 'hall'))
  await expect(page).toHaveTitle('hall – Foothold')
  for (const name of Object.keys(TEXTURED_FLOOR))
    expect(existsSync(scratch.path('game', 'assets', name))).toBe(true)

  await drop([scratch.level(markers('dropped'), 'other/b.level.json')])
  await expect(rowsOf(page)).toHaveText([/dropped/])
})
