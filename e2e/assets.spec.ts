import { readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from './fixture.ts'
import { boxesAsObj, PIXEL_PNG } from './meshes.ts'

const START = { id: 'start', role: { type: 'spawn' } }

test('a mesh in centimetres is put right as it comes in, split, and follows its original', async ({
  launch,
  scratch,
}) => {
  const hall = (width) =>
    boxesAsObj({
      floor: [
        [0, -50, 0],
        [width, 0, 3000],
      ],
      door: [
        [100, 0, 100],
        [300, 250, 120],
      ],
    })
  const original = scratch.write('blender/hall #1.obj', hall(4000))
  const file = scratch.level({ objects: [START] })
  const { page, pick } = await launch({ file })
  await page.getByRole('treeitem').waitFor()
  await pick(() => page.keyboard.press('ControlOrMeta+I'), original)

  const dialog = page.getByRole('dialog', { name: 'Import hall #1.obj' })
  await expect(dialog).toContainText('4,000 × 300 × 3,000 m')
  await dialog.getByRole('button', { name: 'Read it as centimetres' }).click()
  await expect(dialog).toContainText('40 × 3 × 30 m')
  await dialog.getByLabel('Split into its 2 parts').check()
  await dialog.getByRole('button', { name: 'Import', exact: true }).click()
  await page.getByRole('treeitem', { name: 'hall #1' }).click()
  await page.keyboard.press('ArrowRight')
  await page.getByRole('treeitem', { name: 'door' }).click()
  await page.keyboard.press('ControlOrMeta+S')
  await expect
    .poll(() => JSON.parse(readFileSync(file, 'utf8')).assets)
    .toEqual([{ source: 'assets/hall #1.obj', unit: 'cm' }])
  const [x, y] = JSON.parse(readFileSync(file, 'utf8')).objects[0].position
  expect([x > 1 && x < 39, Math.abs(y) < 0.01]).toEqual([true, true])

  writeFileSync(original, hall(4000).slice(0, -9))
  writeFileSync(original, hall(5000))
  await expect(page.locator('[data-panel=inspector]')).toContainText('50 × 3 × 30 m')
})

test('a dropped mesh is followed part by part, and can be replaced and removed', async ({
  launch,
  scratch,
}) => {
  const cube = (x) => [
    [x, 0, 0],
    [x + 1, 1, 1],
  ]
  const original = scratch.write(
    'blender/hall.obj',
    boxesAsObj({ floor: cube(0), door: cube(2), crate: cube(4) }),
  )
  const { page, drop, pick } = await launch({ file: scratch.level({ objects: [START] }) })
  await page.getByRole('treeitem').waitFor()
  await drop([original])
  await page.getByLabel('Split into its 3 parts').check()
  await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click()
  await page.getByRole('treeitem', { name: 'hall' }).click()
  await page.keyboard.press('ArrowRight')
  const [rows, notices] = [page.getByRole('treeitem'), page.getByLabel('Notices')]
  await expect(rows).toHaveText(['start', /^hall/, 'floor', 'door', 'crate'])

  writeFileSync(original, boxesAsObj({ floor: cube(0), door: cube(3), shelf: cube(6) }))
  await expect(notices).toContainText('Added: shelf. Moved: door. Removed: crate.')
  const other = scratch.write(
    'blender/hall-2.obj',
    boxesAsObj({ floor: cube(0), gate: cube(3), shelf: cube(6) }),
  )
  await pick(() => page.getByRole('button', { name: 'Replace…' }).click(), other)
  await expect(notices).toContainText('Renamed: door to gate.')

  const tiles = page.locator('[data-panel=assets]').getByRole('option')
  await tiles.filter({ hasText: 'hall-2' }).press('Delete')
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click()
  await expect(rows).toHaveText(['start'])
  await expect(tiles).toHaveText(['hall'])
  await notices.getByRole('button', { name: 'Undo' }).click()
  await expect(tiles).toHaveCount(2)
  await expect(rows).toHaveText(['start', /^hall/, 'floor', 'door', 'shelf'])
})

test('a kit comes in with one drop, past a broken file, and its pieces can be placed', async ({
  launch,
  scratch,
}) => {
  scratch.write(
    'kit/wall.obj',
    boxesAsObj({
      wall: [
        [-2, 0, -0.25],
        [2, 3, 0.25],
      ],
    }),
  )
  scratch.write(
    'kit/floor.obj',
    boxesAsObj({
      floor: [
        [-2, -0.1, -2],
        [2, 0, 2],
      ],
    }),
  )
  scratch.write('kit/empty.obj', '')
  const { page, drop } = await launch({ file: scratch.level({ objects: [START] }) })
  await page.getByRole('treeitem').waitFor()
  await drop([scratch.path('kit')])
  await page
    .getByRole('dialog', { name: 'Import 3 meshes' })
    .getByRole('button', { name: 'Import', exact: true })
    .click()

  await expect(page.getByLabel('Notices')).toContainText(/empty\.obj: .*empty/)
  const assets = page.locator('[data-panel=assets]')
  await expect(assets.locator('img')).toHaveCount(2)
  await assets.getByLabel('Search assets').fill('wal')
  await assets.getByRole('option').dragTo(page.getByLabel('3D view of the level'), { steps: 3 })
  await assets.getByRole('option').press('Enter')
  await expect(page.getByRole('treeitem')).toHaveText(['start', 'wall', 'wall-2'])

  // Nothing of this level, its kit or its errors is left in one from another folder.
  await drop([scratch.level({ objects: [START] }, 'elsewhere/other.level.json')])
  await page.getByRole('button', { name: "Don't save" }).click()
  await expect(page).toHaveTitle(/^other/)
  await page.locator('[data-verdict=fail]').first().waitFor()
  await expect(assets).toContainText('Drop meshes')
  await expect(page.getByLabel('Notices')).toBeEmpty()
})

test('a missing mesh stays in the level, and it and its texture can be located', async ({
  launch,
  scratch,
}) => {
  const found = scratch.write(
    'elsewhere/crate.obj',
    `mtllib crate.mtl\nusemtl wood\n${boxesAsObj({
      crate: [
        [0, 0, 0],
        [1, 1, 1],
      ],
    })}`,
  )
  scratch.write('elsewhere/crate.mtl', 'newmtl wood\nmap_Kd C:\\art\\oak.png\n')
  const image = scratch.write('far/away/pine.png', PIXEL_PNG)
  const { page, pick } = await launch({
    file: scratch.level({ objects: [START, { id: 'crate', shape: { type: 'mesh', source: 'gone.obj' } }] }),
  })
  await page.getByRole('treeitem', { name: 'crate' }).click()
  const inspector = page.locator('[data-panel=inspector]')
  await expect(inspector).toContainText(/gone\.obj: .*no such file/)
  await pick(() => inspector.getByRole('button', { name: 'Locate…' }).click(), found)

  await expect(inspector).toContainText('A texture is missing')
  await pick(() => inspector.getByRole('button', { name: /Locate .*oak/ }).click(), image)
  await expect(inspector).not.toContainText('missing')
})

test('a tiling image on a box is loaded, and loaded again when it changes', async ({ launch, scratch }) => {
  const image = scratch.write('art/tiles #1.png', PIXEL_PNG)
  const file = scratch.level({ objects: [{ id: 'slab', shape: { type: 'box', size: [4, 1, 4] } }] })
  const { page, pick } = await launch({ file })
  const loaded = () =>
    page.waitForResponse(
      (response) => response.request().resourceType() === 'image' && response.url().includes('tiles'),
    )
  await page.getByRole('treeitem').click()

  const first = loaded()
  await pick(() => page.getByRole('button', { name: 'Browse for the texture' }).click(), image)
  expect((await first).status()).toBe(200)

  const second = loaded()
  const copy = await page.getByLabel('Texture', { exact: true }).inputValue()
  scratch.write(`project/${copy}`, Buffer.concat([PIXEL_PNG, Buffer.alloc(1)]))
  expect((await second).status()).toBe(200)
})
