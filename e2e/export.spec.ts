import { existsSync, readFileSync } from 'node:fs'
import { rezip } from '../core/package/testing/packages.ts'
import { box } from '../core/play/testing/levels.ts'
import { expectAccessible } from './accessibility.ts'
import { expect, test } from './fixture.ts'
import { foothold } from './site.ts'

const OBJECTS = [
  { id: 'room', position: [0, 1.25, 0], shape: { type: 'room', size: [4, 3, 6] } },
  { id: 'start', position: [0, 0, 1], role: { type: 'spawn' } },
  box('exit', [0, 1, -2], [4, 2, 1], { type: 'goal' }),
]
const OPEN = { name: 'Cell', player: { jumpHeight: 0 }, objects: OBJECTS }
const WALLED = { ...OPEN, objects: [...OBJECTS, box('wall', [0, 1.25, 0], [4, 3, 0.2])] }

test('export refuses a failing level with the list, then writes it once mended, plays it and opens it', async ({
  scratch,
  launch,
}) => {
  const { page, pick, drop } = await launch({ file: scratch.level(WALLED) })
  const file = scratch.path('cell.foothold')
  const dialog = page.getByRole('dialog', { name: 'Export' })
  const button = (name: string) => page.getByRole('dialog').getByRole('button', { name, exact: true })
  const wall = page.getByRole('treeitem', { name: 'wall' })
  async function exportLevel() {
    await page.keyboard.press('ControlOrMeta+Shift+E')
    await pick(() => button('Export…').click(), file)
  }

  await wall.click()
  await exportLevel()
  await expect(dialog.getByRole('status')).toContainText('Nothing was written')
  await expect(dialog.getByRole('list', { name: 'What is wrong' })).toContainText('Cannot be won')
  await expect(button('Export anyway')).toBeVisible()
  expect(existsSync(file)).toBe(false)
  await button('Done').click()

  await page.keyboard.press('Delete')
  await exportLevel()
  await expect(dialog.getByRole('status')).toContainText('It is validated')
  await expect(dialog.getByRole('img', { name: 'Done' })).toHaveCount(6)
  await expect(dialog.getByRole('list', { name: 'Size by asset' })).toContainText('Blockout shapes')
  await expectAccessible(page, '.dialog')

  await button('Play').click()
  await page.getByRole('group', { name: 'Menu' }).getByRole('button', { name: 'Play', exact: true }).click()
  await page.keyboard.down('KeyW')
  await expect(page.getByRole('heading', { name: 'You won' })).toBeVisible()
  await page.keyboard.up('KeyW')
  await button('Back to the editor').click()

  await page.keyboard.press('ControlOrMeta+Z')
  await expect(wall).toBeVisible()
  await drop([file])
  await expect(wall).toBeHidden()
  await expect(page.getByRole('treeitem', { name: 'exit' })).toBeVisible()
})

test('export and verify give the exit status that the contract names', ({ scratch, host }) => {
  test.skip(host !== 'browser', 'The command line needs no window.')
  const [open, walled] = [scratch.level(OPEN), scratch.level(WALLED, 'walled.level.json')]
  const run = (...words: string[]) => foothold(scratch, ...words)
  expect(run('export', open, '-o', 'a.foothold')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('validated'),
  })
  const zip = readFileSync(scratch.path('a.foothold'))

  expect(run('export', walled, '-o', 'a.foothold')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('unwinnable'),
  })
  expect(run('export', open, '-o', 'a.foothold', '--budget', '9').status).toBe(3)
  expect(run('export', open).status).toBe(2)
  expect(readFileSync(scratch.path('a.foothold')).equals(zip)).toBe(true)
  expect(run('export', walled, '-o', 'b.foothold', '--force')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('NOT validated'),
  })

  expect(JSON.parse(run('verify', 'a.foothold', '--json').stdout)).toMatchObject({ ok: true, outcome: 'won' })
  scratch.write(
    'c.foothold',
    rezip(zip, (files) => delete files['level.glb']),
  )
  expect(run('verify', 'c.foothold')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('"level.glb" is missing'),
  })
  scratch.write('d.foothold', zip.subarray(0, 500))
  expect(run('verify', 'd.foothold')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('d.foothold: this package is truncated'),
  })
})
