import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import type { Triple } from '../core/geometry/vec3.ts'
import { hasShared, sharedNote, sharedPath } from '../main/files/testing/folders.ts'
import { expect, test } from './fixture.ts'
import { CLI } from './launch.ts'
import { boxesAsObj } from './meshes.ts'
import { addAt, lookFrom, savedObjects } from './pointing.ts'
import { poseOf, readout, startWalk, stopWalk, waitTicks, walkTo } from './walking.ts'

interface Course {
  title: string
  mesh: (scratch) => string
  /** Once the mesh has been moved 1 m along X: open floor, which ends 8 to 10 m further along X. */
  open: Triple
  /** Floor from which a wall is less than 10 m along X. */
  walled: Triple
}

const COURSES: Course[] = [
  {
    title: 'a mesh of our own',
    mesh: (scratch) =>
      scratch.write(
        'art/pier.obj',
        boxesAsObj({
          deck: [
            [-6, -0.5, -6],
            [8, 0, 6],
          ],
          step: [
            [-3, 0, -6],
            [0, 0.2, -4],
          ],
          wall: [
            [0, 0, -6],
            [0.5, 3, -4],
          ],
        }),
      ),
    open: [1, 0, 0],
    walled: [-4, 0, -5],
  },
  {
    title: `the dungeon${sharedNote}`,
    mesh: () => sharedPath('data/levels/recast-dungeon/dungeon.obj'),
    open: [42, 31.2, -0.5],
    walled: [45, 10, -1.6],
  },
]

for (const { title, mesh, open, walled } of COURSES) {
  test(`import, walk, paint, script, undo, reopen and export, on ${title}`, async ({ launch, scratch }) => {
    test.skip(title.includes('dungeon') && !hasShared, '../shared is absent')
    test.skip(!process.env.FOOTHOLD_LONG, 'a long run: set FOOTHOLD_LONG=1')
    const file = scratch.level({})
    const editor = await launch({ file })
    const { page } = editor
    const rows = page.getByRole('treeitem')
    const near = (x: number, y = 0, z = 0): Triple => [open[0] + x, open[1] + y, open[2] + z]

    await test.step('drop the mesh on the window, fly, select it and move it', async () => {
      await page.getByText('Drop a mesh on the window').waitFor()
      await editor.drop([mesh(scratch)])
      await page.getByLabel('Put the spawn on it').uncheck()
      await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click()
      await expect(rows).toHaveCount(1)
      const afar = await lookFrom(page, near(0, 70, 60), near(-10, -10, -10))
      await page.keyboard.press('Escape')
      await expect(async () => {
        await afar.click(near(-1))
        await expect(rows).toHaveAttribute('aria-selected', 'true', { timeout: 1000 })
      }).toPass()

      const before = await afar.handle('Move X')
      await page.mouse.down({ button: 'right' })
      await page.keyboard.down('KeyA')
      await expect.poll(async () => (await afar.handle('Move X')).x).toBeGreaterThan(before.x + 5)
      await page.keyboard.up('KeyA')
      await page.mouse.up({ button: 'right' })

      const at = await lookFrom(page, [0, 8, 12], [0, 0, 0])
      await at.dragArrow('Move X', [0, 0, 0], 1)
      await expect(page.getByLabel('Position X')).toHaveValue('1')
    })

    await test.step('walk from the camera into a wall, jump, and see the contacts', async () => {
      const [x, y, z] = walled
      await lookFrom(page, [x, y + 1.7, z], [x + 5, y + 1.7, z])
      await startWalk(page, 'Shift+F5')
      await page.keyboard.down('KeyW')
      await expect(readout(page).locator('[data-kind=wall] dd')).not.toBeEmpty()
      await page.keyboard.up('KeyW')
      await page.keyboard.press('F6')
      await page.keyboard.down('Space')
      await expect.poll(async () => (await poseOf(page)).grounded, { intervals: [20] }).toBe(false)
      await page.keyboard.up('Space')
      await page.keyboard.press('F6')
      await stopWalk(page)
      await expect(page.getByText('Touched as wall')).toBeVisible()
    })

    await test.step('add a spawn and a trigger, paint a safe volume and erase part of it', async () => {
      await addAt(page, near(-2), 'Spawn')
      await addAt(page, near(5.5), 'Trigger')
      const at = await lookFrom(page, near(2, 9, 4), near(2))
      await page.keyboard.press('p')
      await at.drag([near(0), near(4)])
      await page.keyboard.press('Shift+P')
      await at.drag([near(0, 0, -2), near(0, 0, 2)])
      await page.keyboard.press('w')
      await expect(page.locator('[data-handle="Return point"]')).toHaveCount(1)
    })

    await test.step('write a script, with completion', async () => {
      await page.getByRole('tab', { name: 'Code' }).click()
      await page.getByRole('button', { name: 'Write a script' }).click()
      await expect(page.locator('.view-lines')).toContainText('on.start')
      await page.keyboard.type("on.enter('tr")
      await expect(page.locator('.suggest-widget .monaco-list-row.focused')).toContainText('trigger')
      await page.keyboard.press('Tab')
      await page.keyboard.type("', () => game.setObjective('Mind the edge'))")
    })

    await test.step('walk through both volumes, fall off and be put back', async () => {
      await startWalk(page)
      expect(await walkTo(page, open[0] + 12, open[2])).toBe('put-back')
      await expect(page.locator('.hud')).toContainText('Mind the edge')
      const [x] = (await waitTicks(page, 2)).feet
      expect(x).toBeGreaterThan(open[0] + 0.9)
      await stopWalk(page)
    })

    const objects = await test.step('undo and redo every edit, and save', async () => {
      const [undo, redo] = ['Undo', 'Redo'].map((name) => page.getByRole('button', { name, exact: true }))
      await page.getByLabel('3D view of the level').focus()
      while (await undo.isEnabled()) await page.keyboard.press('ControlOrMeta+Z')
      await expect(rows).toHaveCount(0)
      await expect(page.getByRole('button', { name: 'Write a script' })).toBeVisible()
      while (await redo.isEnabled()) await page.keyboard.press('ControlOrMeta+Shift+Z')
      return savedObjects(page, file)
    })
    expect(objects.map(({ role, shape }) => role?.type ?? shape.type)).toEqual([
      'mesh',
      'spawn',
      'trigger',
      'safe',
    ])
    await editor.close()

    const { page: again, pick } = await launch({ file })
    await test.step('find it all there on reopening', async () => {
      await expect(again.getByRole('treeitem')).toHaveText(objects.map(({ id }) => id))
      await again.getByRole('tab', { name: 'Code' }).click()
      await expect(again.locator('.view-lines')).toContainText(/Mind.the.edge/)
    })

    await test.step('export lists what is wrong, and writes only when told to', async () => {
      const target = scratch.path('level.foothold')
      await again.getByRole('button', { name: 'Export', exact: true }).click()
      await pick(() => again.getByRole('button', { name: 'Export…' }).click(), target)
      await expect(again.getByRole('list', { name: 'What is wrong' })).toContainText('Leak', {
        timeout: 120_000,
      })
      expect(existsSync(target)).toBe(false)
      await again.getByRole('button', { name: 'Export anyway' }).click()
      await expect(again.getByText('marked as not validated')).toBeVisible({ timeout: 120_000 })
      const { stdout } = spawnSync(process.execPath, [CLI, 'verify', target, '--json'], { encoding: 'utf8' })
      expect(JSON.parse(stdout)).toMatchObject({ validated: false })
    })
  })
}
