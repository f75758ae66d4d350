import type { LevelObject } from '../core/level/schema/object.ts'
import { cellsOf } from '../core/level/shapes/painted.ts'
import { expect, test } from './fixture.ts'
import { lookFrom, savedObjects } from './pointing.ts'
import { poseOf, startWalk, waitTicks, walkTo } from './walking.ts'

test.use({ checksByItself: false })

const deck = { id: 'deck', position: [0, -0.25, 0], shape: { type: 'box', size: [12, 0.5, 6] } }
const spawn = { id: 'spawn', position: [-5, 0, 0], role: { type: 'spawn' } }

function isPainted({ shape }: LevelObject, x: number, z: number) {
  const cells = cellsOf(shape?.type === 'painted' ? shape.tiles : [])
  return cells.some((cell) => cell.x === Math.floor(4 * x) && cell.z === Math.floor(4 * z))
}

test('a safe volume is painted and partly erased, and a fall ends at its moved return point', async ({
  launch,
  scratch,
}) => {
  const file = scratch.level({ objects: [deck, spawn] })
  const { page } = await launch({ file })
  const at = await lookFrom(page, [0, 10, 5], [0, 0, 0])
  await page.keyboard.press('p')
  await at.drag([
    [-3, 0, 0],
    [4, 0, 0],
  ])
  await page.keyboard.press('Shift+P')
  await at.drag([
    [0, 0, -2],
    [0, 0, 2],
  ])
  await page.keyboard.press('w')
  await expect(page.locator('[data-handle="Return point"]')).toHaveCount(2)

  await page.keyboard.press('Shift+P')
  await page.getByRole('button', { name: 'Box of floor' }).click()
  await at.drag([
    [-4.4, 0, -2],
    [0, 0, 2],
  ])
  await page.keyboard.press('w')
  await expect(page.locator('[data-handle="Return point"]')).toHaveCount(1)
  await at.drag([await at.handle('Return point'), [2, 0, 0.5]])
  await at.drag([await at.handle('Facing'), [-1, 0, 0.5]])

  const [, , safe] = await savedObjects(page, file)
  expect([-3, 0, 2, 4].map((x) => isPainted(safe, x, 0))).toEqual([false, false, true, true])
  const position = [2, 0, 0.5].map((part) => expect.closeTo(part, 1))
  expect(safe.role).toEqual({ type: 'safe', returnPoints: [{ position, yaw: 90 }] })

  await startWalk(page)
  expect(await walkTo(page, 5.5, 0)).toBe('arrived')
  expect(await walkTo(page, 7, 0)).toBe('put-back')
  await waitTicks(page, 2)
  expect(await poseOf(page)).toMatchObject({ feet: position })
})

test('Esc drops a stroke, and a hazard filled over a safe patch shows it as bad', async ({
  launch,
  scratch,
}) => {
  const { page } = await launch({ file: scratch.level({ objects: [deck] }) })
  const at = await lookFrom(page, [0, 10, 5], [0, 0, 0])
  const fault = page.getByText('safe: The return point is in a hazard')
  await page.keyboard.press('p')
  await at.drag(
    [
      [-4, 0, 0],
      [-2, 0, 0],
    ],
    { release: false },
  )
  await page.keyboard.press('Escape')
  await page.mouse.up()
  await at.click([3, 0, 0])
  await expect(page.locator('[data-handle="Return point"]')).toHaveCount(1)

  await page.getByRole('button', { name: 'Hazard', exact: true }).click()
  await page.getByRole('button', { name: 'Fill the connected floor' }).click()
  await at.click([-4, 0, 0])
  await expect(fault).toBeVisible()
  await page.keyboard.press('ControlOrMeta+Z')
  await expect(fault).toBeHidden()
  await page.keyboard.press('ControlOrMeta+Z')
  await expect(page.getByRole('treeitem')).toHaveText(['deck'])
})
