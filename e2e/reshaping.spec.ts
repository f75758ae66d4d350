import { expect, test } from './fixture.ts'
import { lookFrom, savedObjects } from './pointing.ts'
import { poseOf, startWalk, walkTo } from './walking.ts'

test.use({ checksByItself: false })

test('a box is sloped, extruded and clipped in a room drawn by its outline, and walked up', async ({
  launch,
  scratch,
}) => {
  const file = scratch.level({
    objects: [
      { id: 'spawn', position: [0, 0, 3], role: { type: 'spawn' } },
      { id: 'step', position: [0, 0.5, 0], shape: { type: 'box', size: [2, 1, 2] } },
    ],
  })
  const { page } = await launch({ file })
  const { keyboard } = page
  const at = await lookFrom(page, [5, 9, 6], [0, 0, 0])

  await keyboard.press('v')
  await at.click([0, 1, 0])
  await at.drag(
    [
      [0, 1, 1],
      [0, 0, 1],
    ],
    { hold: 'Shift' },
  )

  await keyboard.press('Shift+V')
  await at.drag([
    [0, 1, -1.2],
    [0, 1, -3.2],
  ])

  await page.getByRole('button', { name: 'Reshaping tools' }).click()
  await page.getByRole('menuitemcheckbox', { name: 'Clip' }).click()
  await expect(page.getByRole('button', { name: 'Apply', exact: true })).toBeDisabled()
  await at.drag([
    [0, 1, -2.9],
    [0.9, 1, -2],
  ])
  await keyboard.press('Enter')

  await keyboard.press('Shift+O')
  for (const [x, z] of [
    [-3, 4],
    [2, 4],
    [4, 0],
    [2, -4],
    [-3, -4],
  ])
    await at.click([x, 0, z])
  await keyboard.press('Enter')

  expect((await savedObjects(page, file)).slice(1).map(({ shape }) => shape)).toMatchObject([
    { type: 'brush', size: [2, 1, 2], points: { length: 6 } },
    { type: 'brush', size: [2, 1, 2], points: { length: 10 } },
    { type: 'room', size: [7, 3.25, 8], outline: { length: 5 } },
  ])

  await startWalk(page)
  expect(await walkTo(page, 0, -2)).toBe('arrived')
  expect((await poseOf(page)).feet[1]).toBeCloseTo(1, 1)
})
