import { expect, test } from './fixture.ts'
import { addAt, lookFrom, savedObjects } from './pointing.ts'
import { poseOf, startWalk, walkTo } from './walking.ts'

test.use({ checksByItself: false })

test('two rooms, a doorway and stairs are built from nothing, and walked', async ({ launch, scratch }) => {
  const file = scratch.level({})
  const { page } = await launch({ file })
  const { keyboard } = page
  const at = await lookFrom(page, [5, 14, 7], [0, 0, 0])

  await keyboard.press('o')
  await at.drag([
    [-6, 0, 4],
    [0, 0, -4],
  ])
  await at.hover([0, 3, -4])
  await expect(page.locator('.read-out')).toHaveText(['6 m', '3.25 m', '8 m'])
  await at.click([0, 3, -4])
  await at.drag([
    [6, 0, 4],
    [0, 0, -4],
  ])
  await at.click([0, 4, -4])

  await keyboard.press('x')
  await at.click([0.25, 1.5, 2])

  await keyboard.press('b')
  await at.drag([
    [3, 0, -2],
    [5, 0, -3.5],
  ])
  await at.click([5, 1.5, -3.5])
  await keyboard.press('s')
  await at.drag([
    [3, 0, 1],
    [5, 0, -2],
  ])
  await at.click([5, 1.5, -2])
  await addAt(page, [-4, 0, 0], 'Spawn')

  const objects = await savedObjects(page, file)
  expect(objects.map(({ id }) => id)).toEqual(['room', 'room-2', 'doorway', 'box', 'stairs', 'spawn'])
  expect(objects[2]).toMatchObject({ position: [0, 1.25, 2], shape: { size: [0.5, 2.5, 1.5] } })

  await startWalk(page)
  expect((await poseOf(page)).feet[0]).toBe(-4)
  expect(await walkTo(page, 2, 0)).toBe('blocked')
  for (const [x, z] of [
    [-1.5, 2],
    [4, 2],
    [4, -2.8],
  ])
    expect(await walkTo(page, x, z)).toBe('arrived')
  expect((await poseOf(page)).feet[1]).toBeCloseTo(1.5, 1)
})

test('a ramp that is pulled too steep says so, in the view and in the inspector', async ({
  launch,
  scratch,
}) => {
  const ramp = { id: 'ramp', position: [0, 1, 0], shape: { type: 'ramp', size: [2, 2, 3] } }
  const { page } = await launch({ file: scratch.level({ objects: [ramp] }) })
  const at = await lookFrom(page, [6, 4, 7], [0, 1, 0])
  const warnings = page.getByText('Too steep to walk up: 53.1°')
  await at.click([0, 1, 0])
  await page.keyboard.press('r')
  await at.drag([await at.handle('Face +Y'), [0, 4, 0]], { release: false })
  await expect(warnings).toHaveCount(2)
  await page.keyboard.press('Escape')
  await expect(warnings).toHaveCount(0)
})
