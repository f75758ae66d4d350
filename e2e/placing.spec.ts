import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Triple } from '../core/geometry/vec3.ts'
import { hasShared, sharedNote, sharedPath } from '../main/files/testing/folders.ts'
import { expect, test } from './fixture.ts'
import { addAt, lookFrom, savedObjects } from './pointing.ts'
import { startWalk, walkTo } from './walking.ts'

test.use({ checksByItself: false })

const crate = { id: 'crate', position: [0, 0.5, 0], shape: { type: 'box', size: [1, 1, 1] } }
const TILE = 'v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nf 4 3 2 1\n'

test('an object is selected, moved, turned, repeated and deleted by pointer and keys', async ({
  launch,
  scratch,
}) => {
  const file = scratch.level({ objects: [crate] })
  const { page } = await launch({ file })
  const at = await lookFrom(page, [3, 8, 10], [0, 0, 0])
  await at.click([0, 1, 0])
  await at.dragArrow('Move X', [0, 0.5, 0], -3.1)
  await at.dragArrow('Move Y', [-3, 0.5, 0], 2)
  await page.keyboard.press('ControlOrMeta+Z')
  for (const key of [',', 'ControlOrMeta+D', ']', 'ArrowRight', 'ArrowRight', 'Shift+D', 'Shift+D'])
    await page.keyboard.press(key)
  await at.drag([
    [2, 0, 2],
    [5, 2, -1],
  ])
  await page.keyboard.press('Delete')
  expect(await savedObjects(page, file)).toMatchObject(
    [-3, -1, 1].map((x) => ({ position: [x, 0.5, 0], rotation: [0, 90, 0] })),
  )

  // Alt goes on to the system's menu bar, unless it was held for a drag.
  await page.evaluate("taken = []; addEventListener('keyup', (event) => taken.push(event.defaultPrevented))")
  await at.drag(
    [
      [0, 0, 3],
      [1, 0, 3],
    ],
    { hold: 'Alt' },
  )
  await page.keyboard.press('Alt')
  expect(await page.evaluate('taken')).toEqual([true, false])
})

test('cut and paste keep wires and prefabs, and what else an edit changes is shown', async ({
  launch,
  scratch,
}) => {
  const wires = [{ from: 'lever', when: 'on', do: [{ type: 'open', object: 'gate' }] }]
  const objects = [
    { ...crate, id: 'lever', role: { type: 'switch' } },
    { ...crate, id: 'gate', position: [2, 0.5, 0], role: { type: 'door' } },
    { id: 'twin', instanceOf: 'gate', position: [4, 0.5, 0] },
  ]
  const file = scratch.level({ objects, wires })
  const { page } = await launch({ file })
  const row = (name: string) => page.getByRole('treeitem', { name, exact: true })
  // A busy machine writes to the clipboard so late that the paste comes first.
  await page.evaluate(`{
    const write = navigator.clipboard.writeText.bind(navigator.clipboard)
    navigator.clipboard.writeText = (text) => new Promise((go) => setTimeout(go, 1000)).then(() => write(text))
  }`)
  await row('gate').click()
  await page.keyboard.press('ControlOrMeta+X')
  await expect(page.getByText('The wiring from "lever" to "gate" is removed too.')).toBeVisible()
  await page.keyboard.press('ControlOrMeta+Shift+V')
  await expect(page.getByText('is removed too')).toBeHidden()
  await row('twin').click()
  await page.keyboard.press('ControlOrMeta+C')
  // As on macOS, where these keys raise no paste event.
  await page.keyboard.press('Meta+Shift+V')
  await expect(row('twin-2')).toBeVisible()
  expect(await savedObjects(page, file)).toEqual([...objects, { ...objects[2], id: 'twin-2' }])
  expect(JSON.parse(readFileSync(file, 'utf8')).wires).toEqual(wires)
})

test('objects are pasted into a level of another project, with their files', async ({ launch, scratch }) => {
  scratch.write('first/assets/tile.obj', TILE)
  const tile = { id: 'tile', position: [2, 0, 0], shape: { type: 'mesh', source: 'assets/tile.obj' } }
  const first = scratch.level({ objects: [crate, tile] }, 'first/a.level.json')
  const second = scratch.level({ name: 'Second', objects: [crate] }, 'second/b.level.json')
  const { page, pick } = await launch({ file: first })
  await page.getByRole('treeitem', { name: 'tile' }).click()
  await page.keyboard.press('ControlOrMeta+C')
  await pick(() => page.keyboard.press('ControlOrMeta+O'), second)
  await expect(page.getByRole('treeitem')).toHaveCount(1)

  const at = await lookFrom(page, [3, 8, 10], [0, 0, 0])
  await page.keyboard.press('ControlOrMeta+Shift+V')
  await expect(page.getByRole('treeitem')).toHaveCount(2)
  await at.hover([-4, 0, 2])
  await page.keyboard.press('ControlOrMeta+V')
  await expect(page.getByRole('treeitem')).toHaveCount(3)
  // The first level's mesh is not looked for in the second's folder.
  await expect(page.getByRole('alert').filter({ hasText: 'tile.obj' })).toHaveCount(0)
  const [, inPlace, atPointer] = await savedObjects(page, second)
  expect(inPlace.position).toEqual([2, 0, 0])
  expect(atPointer.position).toEqual([-4, expect.closeTo(0, 1), 2])
  expect(atPointer.shape).toEqual(inPlace.shape)
  expect(inPlace.shape?.type === 'mesh' && existsSync(join(dirname(second), inPlace.shape.source))).toBe(true)
})

test(`two rooms are built from a kit so that its pieces meet, and walked${sharedNote}`, async ({
  launch,
  scratch,
}) => {
  test.skip(!hasShared)
  const file = scratch.level({})
  const { page, drop } = await launch({ file })
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  const at = await lookFrom(page, [0, 13, 6], [0, 0, 0])
  await drop(
    ['floor_tile_large', 'wall', 'wall_doorway'].map((name) =>
      sharedPath('data', 'kits', 'kaykit-dungeon', 'obj', `${name}.obj`),
    ),
  )
  await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click()

  async function place(name: string, spot: Triple) {
    const tile = page.getByRole('option', { name: new RegExp(`^${name}(\\.obj)?$`) })
    await expect(tile).toHaveAttribute('title', / m\n/)
    await tile.hover()
    await page.mouse.down()
    await at.hover(spot)
    await page.mouse.up()
  }
  await place('floor_tile_large', [-2.1, 0, 0.1])
  await press('Shift+D')
  await place('wall', [-1.9, 0, -1.9])
  await press('Shift+D')
  await place('wall_doorway', [0.1, 0, 0.1])
  await press(',')
  await place('wall', [-3.9, 0, 0.1])
  await press(',', ']', ']', ']', 'ControlOrMeta+D', 'ArrowRight', 'ArrowRight')
  await press(
    'ControlOrMeta+D',
    '.',
    '[',
    'ArrowLeft',
    'ArrowDown',
    'ControlOrMeta+D',
    'ArrowLeft',
    'ArrowLeft',
  )
  await addAt(page, [-2.5, 0.05, 0], 'Spawn')

  const pieces = (await savedObjects(page, file)).filter(({ shape }) => shape)
  expect(pieces.map(({ position = [0, 0, 0] }) => position.join(' '))).toEqual([
    '-2 0 0',
    '2 0 0',
    '-2 0 -2',
    '2 0 -2',
    '0 0 0',
    '-4 0 0',
    '4 0 0',
    '2 0 2',
    '-2 0 2',
  ])
  await startWalk(page)
  expect(await walkTo(page, 2.5, 0)).toBe('arrived')
  expect(await walkTo(page, 5, 0)).toBe('blocked')
})
