import { readFileSync } from 'node:fs'
import { AxeBuilder } from '@axe-core/playwright'
import { expect, test } from './fixture.ts'

const box = (id, x, more = {}) => ({
  id,
  position: [x, 0.5, 0],
  shape: { type: 'box', size: [1, 1, 1] },
  ...more,
})
const LEVEL = {
  wires: [{ from: 'lever', when: 'on', do: [{ type: 'open', object: 'gate' }] }],
  objects: [
    { id: 'hall', position: [0, 1.75, 0], shape: { type: 'room', size: [12, 4, 8], ceiling: false } },
    { id: 'start', position: [0, 0, 2], role: { type: 'spawn' } },
    box('crate', -3),
    box('lever', -1, { role: { type: 'switch' } }),
    box('gate', 1, { role: { type: 'door' } }),
  ],
}

async function open(launch, scratch, level = LEVEL) {
  const file = scratch.level(level)
  const { page } = await launch({ file })
  const row = (name) => page.getByRole('treeitem', { name, exact: true })
  await row('start').waitFor()
  async function saved() {
    await page.keyboard.press('ControlOrMeta+S')
    await expect(page).not.toHaveTitle(/[•*]/)
    return JSON.parse(readFileSync(file, 'utf8'))
  }
  return {
    page,
    row,
    saved,
    field: (name) => page.locator('[data-panel=inspector]').getByLabel(name, { exact: true }),
  }
}

test('objects are renamed, edited together, grouped and instanced, and all of it is undone', async ({
  launch,
  scratch,
}) => {
  const { page, row, saved, field } = await open(launch, scratch)
  const name = `<img src=x onerror=alert(1)> "gate" 🚪`
  await row('gate').click()
  await expect(field('Motion')).toBeVisible()
  await expect(field('Angle')).toBeHidden()
  await page.keyboard.press('F2')
  await page.getByLabel('New name').fill(name)
  await page.keyboard.press('Enter')
  await expect(row(name)).toHaveText(name)

  await row('lever').click({ modifiers: ['ControlOrMeta'] })
  await expect(field('Position X')).toHaveAttribute('placeholder', 'Mixed')
  const at = await field('Position Z').boundingBox()
  await page.mouse.move(at.x + 10, at.y + 10)
  await page.mouse.down()
  await page.mouse.move(at.x + 90, at.y + 10, { steps: 4 })
  await page.mouse.up()
  await expect(field('Position Z')).toHaveValue('1')

  await page.keyboard.press('ControlOrMeta+G')
  await row('crate').dragTo(row('group'))
  await row('group').click()
  await page.keyboard.press('ControlOrMeta+Shift+D')
  await expect(row('group-2')).toHaveAttribute('aria-selected', 'true')

  const level = await saved()
  expect(level.wires[0].do[0].object).toBe(name)
  expect(level.objects.slice(2)).toMatchObject([
    { id: 'crate', parent: 'group', position: [-3, 0.5, -1] },
    { id: 'lever', parent: 'group', position: [-1, 0.5, 0] },
    { id: name, parent: 'group' },
    { id: 'group', position: [0, 0, 1] },
    { id: 'group-2', instanceOf: 'group' },
  ])

  await page.getByRole('tab', { name: 'History' }).click()
  const steps = page.locator('[data-panel=history]').getByRole('button')
  await expect(steps).toHaveText([
    /Opened/,
    /Rename gate/,
    /Set position z/,
    /Group/,
    /Move into group/,
    /Make an instance/,
  ])
  await steps.first().click()
  await expect(field('Name')).toHaveValue('gate')
  expect(await saved()).toMatchObject(LEVEL)
})

test('the keyboard alone adds, finds and edits an object, and a key can be changed', async ({
  launch,
  scratch,
}) => {
  const { page, row, saved, field } = await open(launch, scratch)
  await page.keyboard.press('ControlOrMeta+K')
  await page.keyboard.type('add point light')
  await page.keyboard.press('Enter')
  await expect(field('Name')).toHaveValue('light')

  await page.getByLabel('Search objects').focus()
  await page.keyboard.type('door')
  await expect(page.getByRole('treeitem')).toHaveText(['gate'])
  await page.keyboard.press('Tab')
  await page.keyboard.press('ArrowDown')
  await expect(row('gate')).toHaveAttribute('aria-selected', 'true')
  await field('Scale X').focus()
  await page.keyboard.type('0\n')
  await expect(page.getByText(/not made.*must not be zero/)).toBeVisible()
  await page.keyboard.press('Tab')
  await page.keyboard.type('1,5\n')

  await page.keyboard.press('F1')
  await page.keyboard.type('lock or')
  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await page.keyboard.press('F9')
  await page.keyboard.press('Escape')
  await page.getByRole('tree').press('F9')
  expect((await saved()).objects[4]).toMatchObject({ id: 'gate', scale: [1, 1.5, 1], locked: true })
})

test('every panel and dialog passes axe, in both themes', async ({ launch, scratch }) => {
  const { page, row } = await open(launch, scratch)
  async function audit(part?: string) {
    const axe = new AxeBuilder({ page }).setLegacyMode()
    const { violations } = await (part ? axe.include(part) : axe).analyze()
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`)),
    ).toEqual([])
  }
  await row('gate').click()
  await audit()
  await page.keyboard.press('ControlOrMeta+,')
  await page.getByLabel('Theme').selectOption('light')
  for (const next of ['F1', 'ControlOrMeta+K', undefined]) {
    await audit('[role=dialog]')
    await page.keyboard.press('Escape')
    if (next) await page.keyboard.press(next)
  }
  await audit()
  for (const tab of await page.getByRole('tab').all()) {
    if ((await tab.getAttribute('aria-selected')) === 'true') continue
    await tab.click()
    await audit('[data-panel]')
  }
})

test.describe('in whole pixels', () => {
  test.use({ deviceScaleFactor: 1 })

  test('the view comes back after the graphics card drops it', async ({ launch, scratch }) => {
    const { page } = await open((options) => launch({ ...options, draws: true }), scratch)
    const canvas = page.getByLabel('3D view of the level')
    // Chromium smooths the overlay's edges differently when it repaints a part, so only the canvas is compared.
    const picture = () => canvas.screenshot({ style: '.viewport-overlays { display: none }' })
    await page.locator('[data-verdict=pass]').first().waitFor()
    const before = await picture()
    const looksAsBefore = async () => (await picture()).equals(before)
    const message = page.getByText('The graphics card has reset')
    const loser = await canvas.evaluateHandle((element) =>
      element.getContext('webgl2').getExtension('WEBGL_lose_context'),
    )
    await loser.evaluate((extension) => extension.loseContext())
    await expect(message).toBeVisible()
    await expect.poll(looksAsBefore).toBe(false)
    await loser.evaluate((extension) => extension.restoreContext())
    await expect(message).toBeHidden()
    await expect.poll(looksAsBefore).toBe(true)
  })
})
