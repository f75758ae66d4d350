import { readFileSync } from 'node:fs'
import type { Locator, Page } from '@playwright/test'
import type { Triple } from '../core/geometry/vec3.ts'
import { expectAccessible } from './accessibility.ts'
import { expect, test } from './fixture.ts'
import { lookFrom, type Pointing } from './pointing.ts'
import { startWalk, stopWalk, use, walkTo, winScreen } from './walking.ts'

const box = (id: string, position: Triple, size: Triple, role?: object) => ({
  id,
  position,
  shape: { type: 'box', size },
  role,
})

/** Its walls are too low to hide anything from the camera, and too high for a player who cannot jump. */
const corridor = {
  player: { jumpHeight: 0 },
  objects: [
    box('floor', [0, -0.25, -3], [2, 0.5, 10]),
    ...[-1, 1].map((side) => box(`side${side}`, [side, 0.3, -3], [0.2, 0.6, 10])),
    ...[2, -8].map((z) => box(`end${z}`, [0, 0.3, z], [2, 0.6, 0.2])),
    { id: 'start', position: [0, 0, 0.5], role: { type: 'spawn' } },
    { ...box('exit', [0, 1, -7], [1.8, 2, 1.5], { type: 'goal' }), absent: true },
  ],
}

async function enter(within: Page | Locator, name: string, text: string) {
  const field = within.getByLabel(name, { exact: true })
  await field.fill(text)
  await field.press('Enter')
}

async function add(page: Page, pointing: Pointing, name: string, spot: Triple) {
  const { x, y } = await pointing.pixelOf(spot)
  await page.mouse.click(x, y, { button: 'right' })
  await page.getByRole('menuitem', { name: 'Add here' }).press('ArrowRight')
  await page.getByRole('menuitem', { name, exact: true }).press('Enter')
  await expect(page.getByRole('treeitem', { selected: true })).toContainText(name.toLowerCase())
}

const wires = (page: Page) => page.getByRole('group', { name: 'Wires section' })
const fromAbove = (page: Page) => lookFrom(page, [0, 9, -1.9], [0, 0, -2])

test('a key, lever and door puzzle with a scripted rule is built, won and then broken', async ({
  scratch,
  launch,
}) => {
  const { page } = await launch({ file: scratch.level(corridor) })
  const [key, door, lever, gate]: Triple[] = [
    [0, 0.1, -0.5],
    [0, 1.25, -2],
    [0.5, 1.25, -3.5],
    [0, 1.25, -5],
  ]
  let above = await fromAbove(page)

  await test.step('add the pieces and wire them', async () => {
    await add(page, above, 'Door', [0, 0, -5])
    await add(page, above, 'Item', [0, 0, -0.5])
    await add(page, above, 'Door', [0, 0, -2])
    await add(page, above, 'Switch', [0.5, 0, -3.5])
    await page.keyboard.press('J')
    await above.hover([0, 0, -1.2])
    await expect(page.locator('.wire-tip')).toContainText('floor is plain scenery')
    for (const spot of [key, door, lever]) await above.click(spot)
    await above.hover(gate)
    await expect(page.locator('.wires .pen-wire.strong .pen-arrows')).toHaveAttribute('d', /^M/)
    await above.click(gate)
    await expect(wires(page).getByRole('button', { name: /^When/ })).toHaveText([
      'When it is turned on → open door',
      'When it is turned off → close door',
    ])
    await page.keyboard.press('Escape')
  })

  await test.step('script the exit to appear', async () => {
    await page.getByRole('button', { name: 'New handler' }).press('Enter')
    await page.getByRole('menuitem', { name: 'on.turnOn' }).press('Enter')
    await expect(page.getByRole('textbox', { name: /^scripts.main\.ts/ })).toBeFocused()
    await page.keyboard.insertText("if (game.has('item')) game.show('exit')")
  })

  await test.step('win it', async () => {
    await startWalk(page)
    await use(page, key, 'Take')
    await walkTo(page, 0, -1, 0.5)
    await use(page, door, 'Unlock')
    await expect.poll(() => walkTo(page, 0, -2.8, 0.5)).toBe('arrived')
    await use(page, lever, 'Turn on')
    await expect.poll(() => walkTo(page, 0, -7)).toMatch(/held|arrived/)
    await expect(winScreen(page)).toBeVisible()
    await stopWalk(page)
  })

  await test.step('break it with a second door that uses the key up', async () => {
    const problems = page.locator('[data-panel=problems]')
    await page.getByRole('tab', { name: 'Problems' }).click()
    await expect(problems).toContainText('Passes', { timeout: 120_000 })
    above = await fromAbove(page)
    await add(page, above, 'Door', [0, 0, 1.5])
    await page.getByLabel('Consumes').check()
    await page.keyboard.press('J')
    await above.drag([key, [0, 1.25, 1.5]])
    await expect(wires(page)).toContainText('It unlocks door-3')
    await expect(problems).toContainText('Soft-lock', { timeout: 120_000 })
    await expect(problems).toContainText('door-3')
  })
})

test('wires, items, variables and dialogues are edited by keyboard, and their names stay text', async ({
  scratch,
  launch,
}) => {
  const odd = `<i>"it's"</i> 🗝`
  const file = scratch.level({
    objects: [
      box('lever', [0, 1, 0], [1, 1, 1], { type: 'switch', once: true }),
      box(odd, [3, 1, 0], [1, 2, 0.2], { type: 'door', needs: 'key' }),
    ],
  })
  const { page } = await launch({ file })
  const press = (name: string | RegExp) => page.getByRole('button', { name }).press('Enter')

  await page.getByRole('treeitem', { name: 'lever' }).click()
  await press('Wire to')
  await page.getByRole('menuitem', { name: odd }).press('Enter')
  await press(/^When it is turned on/)
  await press('Add to if all of')
  await enter(wires(page), 'Item', 'key')
  await press('Add to actions')
  await page.getByRole('combobox', { name: 'Actions 2' }).selectOption('Add to variable')
  await enter(wires(page), 'Variable', 'pulls')
  await enter(wires(page), 'Delay', '2')
  await expect(wires(page)).toContainText(
    `When it is turned on, if the player has key → after 2 s, open ${odd}, add 1 to pulls`,
  )
  await expectAccessible(page, '[data-panel=inspector]')

  await page.getByRole('tab', { name: 'Puzzle' }).click()
  const section = (title: string) => page.getByRole('group', { name: `${title} section` })
  await press(/^key/)
  await enter(section('Items'), 'Id', odd)
  await enter(section('Items'), 'Name', 'Brass key')
  await press('pulls is not declared')
  await press('Declare it')
  await enter(section('Variables'), 'Id', '__proto__')
  await press('Add a recipe')
  await enter(page, 'Makes', odd)
  await press('Add a dialogue')
  await press('Add a choice')
  await enter(page, 'Answer', 'Yes')
  await press('Add a wire')
  await expectAccessible(page, '[data-panel=puzzle]')

  await page.keyboard.press('Control+S')
  await expect(page.getByText('Saved test.level.json')).toBeVisible()
  expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({
    items: [{ id: odd, name: 'Brass key' }],
    recipes: [{ makes: odd }],
    variables: [{ id: '__proto__', value: 0 }],
    dialogues: [{ choices: [{ text: 'Yes' }] }],
    wires: [{ allOf: [{ item: odd }], do: [{ object: odd }, { variable: '__proto__' }] }, { when: 'start' }],
    objects: [{ id: 'lever' }, { role: { needs: odd } }],
  })
})
