import { existsSync, readFileSync } from 'node:fs'
import { box } from '../core/play/testing/levels.ts'
import { expectAccessible } from './accessibility.ts'
import { expect, test } from './fixture.ts'
import { readout, startWalk, stopWalk, use, winScreen } from './walking.ts'

const SMALL: [number, number, number] = [0.25, 0.25, 0.25]
const corridor = (name: string, ...objects: object[]) => ({
  name,
  player: { jumpHeight: 0 },
  objects: [
    { id: 'room', position: [0, 1.25, 0], shape: { type: 'room', size: [4, 3, 7] } },
    { id: 'start', position: [0, 0, 1.5], role: { type: 'spawn' } },
    box('exit', [0, 1, -2.5], [4, 2, 1], { type: 'goal' }),
    ...objects,
  ],
})
const LEVELS = {
  'shrine.level.json': corridor('Shrine', box('amulet', [1, 1, 1], SMALL, { type: 'item', item: 'amulet' })),
  'bridge.level.json': corridor('Bridge', box('winch', [1, 1, 1], SMALL, { type: 'switch' })),
  'vault.level.json': corridor(
    'Vault',
    box('gate', [0, 1.25, 0], [4, 3, 0.2], { type: 'door', needs: 'amulet' }),
    box('back', [1.3, 1, 2.8], [0.8, 2, 0.8], { type: 'goal', leadsTo: 'vault.level.json' }),
  ),
}

test('a game is checked, watched, mended, walked and exported as one', async ({ launch, scratch }) => {
  for (const [path, level] of Object.entries(LEVELS)) scratch.level(level, `project/${path}`)
  const game = { format: 'foothold-game', version: 1, name: 'Saga', levels: Object.keys(LEVELS) }
  const file = scratch.write('project/saga.game.json', JSON.stringify(game))
  const { page, pick } = await launch({ file })
  const verdict = page.locator('[data-verdict]').first()
  const shown = page.getByRole('combobox', { name: 'Level', exact: true })
  const cards = page.locator('.game-card')
  const rows = page.getByRole('list', { name: 'Levels of the game' }).locator('.game-level-name')
  const finding = (kind: string) => page.locator(`.finding[data-kind=${kind}]`)
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  const tab = (name: string) => page.getByRole('tab', { name }).click()

  await test.step('the map blames the level where the amulet can be left behind', async () => {
    await expect(cards).toHaveText([/Shrine.*1 error/, /Bridge.*Passes/, /Vault.*Passes/])
    await expect(page.getByRole('button', { name: /In Bridge.*must carry amulet/ })).toBeVisible()
    await expectAccessible(page, '.game-overview')
    await cards.nth(2).click()
    await tab('Problems')
    await expect(finding('softlock')).toContainText('Shrine')
    await expect(finding('broken-reference')).toHaveCount(0)
  })

  await test.step('a way back from the last level mends the first', async () => {
    await page.getByRole('treeitem', { name: 'back' }).click()
    await page.getByRole('combobox', { name: 'Leads to' }).selectOption({ label: 'Shrine' })
    await expect(verdict).toHaveText('Game passes')
  })

  await test.step('one tick finds the short cut, whose replay runs from the start of the game', async () => {
    await page.keyboard.press('Alt+PageUp')
    await page.getByRole('treeitem', { name: 'winch' }).click()
    await page.getByRole('checkbox', { name: 'Required' }).check()
    await finding('skippable').getByRole('button', { name: 'Watch the replay' }).click()
    await expect(winScreen(page)).toContainText('Saga')
    await expect(shown).toHaveValue('vault.level.json')
    await stopWalk(page)

    await button('Solution').click()
    await expect(page.locator('.needs [data-need=needed]')).toContainText('gate')
    await expect(page.locator('.needs [data-need=optional]')).toContainText('back')
    await page.getByRole('combobox', { name: 'In the level' }).selectOption('bridge.level.json')
    await expect(page.locator('.needs [data-need=unused]')).toContainText('winch')
    await expectAccessible(page, '.dialog')
    await page.getByRole('button', { name: 'winch switch, required' }).click()
    await page.getByRole('checkbox', { name: 'Required' }).uncheck()
    await expect(verdict).toHaveText('Game passes')
  })

  await test.step('a walk starts with what a player could have, and takes it to the next level', async () => {
    await tab('Game')
    await expect(cards.nth(2)).toContainText('Needs amulet')
    await expect(page.getByRole('combobox', { name: 'Walk with' }).locator('option')).toHaveText([
      'amulet',
      'Nothing',
    ])
    await startWalk(page)
    await page.keyboard.down('KeyW')
    await expect(shown).toHaveValue('vault.level.json')
    await page.keyboard.up('KeyW')
    await expect(readout(page)).toBeAttached()
    await use(page, [0, 1.5, 0])
    await page.keyboard.down('KeyW')
    await expect(winScreen(page)).toBeVisible()
    await page.keyboard.up('KeyW')
    await stopWalk(page)
  })

  await test.step('the export has the new order and the unsaved way back, as Save does', async () => {
    await rows.nth(1).press('Alt+ArrowUp')
    await expect(rows).toHaveText(['Bridge', 'Shrine', 'Vault'])
    const to = scratch.path('saga.foothold')
    await button('Export').click()
    await pick(() => button('Export…').click(), to)
    await expect(page.getByRole('dialog').getByRole('status')).toContainText('It is validated')
    expect(existsSync(to)).toBe(true)
    await button('Done').click()

    await page.keyboard.press('ControlOrMeta+S')
    const read = (name: string) => JSON.parse(readFileSync(scratch.path('project', name), 'utf8'))
    await expect.poll(() => read('saga.game.json').levels[0]).toBe('bridge.level.json')
    await expect.poll(() => read('vault.level.json').objects.at(-1).role.leadsTo).toBe('shrine.level.json')
  })
})
