import { readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from './fixture.ts'
import { lookFrom } from './pointing.ts'
import { startWalk, winScreen } from './walking.ts'

const box = (id: string, position: number[], size: number[], role?: object) => ({
  id,
  position,
  shape: { type: 'box', size },
  role,
})
const start = { id: 'start', role: { type: 'spawn' } }

test('the check follows a drag, takes a margin, and runs a walk that was kept', async ({
  launch,
  scratch,
}) => {
  const file = scratch.level({
    objects: [
      { id: 'yard', position: [0, 0.525, 0], shape: { type: 'room', size: [12, 1.55, 9], ceiling: false } },
      box('crate', [-1, 0.3, 1], [1, 0.6, 1]),
      box('exit', [0, 1, -1.5], [1, 2, 1], { type: 'goal' }),
      start,
    ],
  })
  const { page } = await launch({ file })
  const verdict = page.locator('[data-verdict]').first()
  const rows = (kind: string) => page.locator(`.finding[data-kind=${kind}]`)
  async function type(name: string, text: string) {
    await page.getByRole('textbox', { name, exact: true }).fill(text)
    await page.keyboard.press('Enter')
  }
  await expect(verdict).toHaveText('Passes')

  await test.step('a crate that is dragged to the wall lets the player out before it is dropped', async () => {
    await page.getByRole('button', { name: 'Where the player can go' }).first().click()
    const { click, drag } = await lookFrom(page, [0, 9, 9], [0, 0, 0])
    await click([-1, 0.6, 1])
    await drag(
      [
        [-0.7, 0.6, 1.3],
        [-2, 0.6, 1.3],
        [-4.7, 0.6, 1.3],
      ],
      { release: false },
    )
    await expect(rows('leak').first()).toBeVisible()
    await page.keyboard.press('Escape')
    await page.mouse.up()
    await expect(verdict).toHaveText('Passes')
  })

  await test.step('a quick fix that was undone is offered again, after another edit too', async () => {
    await page.getByRole('treeitem', { name: 'crate' }).click()
    await type('Position X', '-5.1')
    const fix = rows('leak').first().locator('.finding-buttons button').first()
    await fix.click()
    await page.keyboard.press('ControlOrMeta+Z')
    await page.getByRole('treeitem', { name: 'exit' }).click()
    await type('Position X', '0.1')
    await expect(fix).toBeEnabled()
    for (let step = 0; step < 2; step++) await page.keyboard.press('ControlOrMeta+Z')
    await expect(verdict).toHaveText('Passes')
  })

  await test.step('a margin finds the low wall, and stays on until it is taken off', async () => {
    await page.getByRole('button', { name: 'Check with a margin' }).click()
    await page.getByRole('dialog').getByRole('textbox').fill('50')
    await page.keyboard.press('Enter')
    await expect(rows('fragile').first()).toContainText('jump height of 1.35 m')
    await expect(verdict).toHaveText('Passes')
    await page.getByText('What the check assumed').click()
    await expect(page.getByText('all 50% lower')).toBeVisible()
    await rows('fragile').first().getByRole('button', { name: 'Watch the replay' }).click()
    await page.getByRole('tab', { name: 'Timeline' }).click()
    await expect(page.getByText('The replay has ended.')).toBeVisible()
    await page.keyboard.press('Escape')
    await expect(page.getByRole('button', { name: /^Fell out at/ })).toBeVisible()
    await page.getByRole('tab', { name: 'Problems' }).click()
    await page.getByRole('button', { name: 'Check with no margin' }).click()
    await expect(rows('fragile')).toHaveCount(0)
  })

  await test.step('a win is kept with one click, and its file is followed', async () => {
    await startWalk(page)
    await page.keyboard.down('KeyW')
    await expect(winScreen(page)).toBeVisible()
    await page.keyboard.up('KeyW')
    await winScreen(page).getByRole('button', { name: 'Keep as a solution' }).click()
    await expect(page.getByText('Kept as solutions/test-1.replay.json')).toBeVisible()
    await page.keyboard.press('Control+s')
    await expect
      .poll(() => JSON.parse(readFileSync(file, 'utf8')).solutions)
      .toEqual(['solutions/test-1.replay.json'])
    await expect(verdict).toHaveText('Passes')
    await expect(rows('stale-solution')).toHaveCount(0)
    writeFileSync(scratch.path('project', 'solutions', 'test-1.replay.json'), '{')
    await expect(rows('unreadable-file')).toContainText('test-1.replay.json')
  })
})
