import { bakeLevel } from '../core/play/bake.ts'
import { lengthOf, playReplay } from '../core/play/replay.ts'
import { createSimulation } from '../core/play/simulation.ts'
import { obstacleCourse, randomReplay } from '../core/play/testing/obstacle-course.ts'
import { expect, test } from './fixture.ts'

test.use({ checksByItself: false })

test('a replay ends in the same bits in Node and in the page', async ({ launch, scratch }) => {
  const course = obstacleCourse()
  const replay = randomReplay(1, 200)
  const simulation = await createSimulation(await bakeLevel(course, async () => undefined))
  const { hash, errors } = playReplay(simulation, replay)
  expect(errors).toEqual([])
  expect(simulation.state.variables[0]).not.toBe(0)

  for (const [path, text] of Object.entries(course.scripts)) scratch.write(`project/${path}`, text)
  const { page, pick } = await launch({ file: scratch.level(course.level) })
  await page.getByRole('tab', { name: 'Timeline' }).click()
  const open = () => page.getByRole('button', { name: 'Open replay…' }).click()

  await pick(open, scratch.write('project/cut.replay.json', JSON.stringify(replay).slice(0, 99)))
  await expect(page.getByText('cut.replay.json: this is not a replay')).toBeVisible()

  await pick(open, scratch.write('project/long.replay.json', JSON.stringify(replay)))
  await expect(page.locator('.timeline')).toHaveAttribute('data-ticks', String(lengthOf(replay)))
  await expect(page.locator('.timeline')).toHaveAttribute('data-hash', hash)
})
