import { readFileSync } from 'node:fs'
import { expect, test } from './fixture.ts'
import { savedObjects } from './pointing.ts'

const room = (id: string, y: number) => ({
  id,
  position: [0, y + 1.75, 0],
  shape: { type: 'room', size: [10, 4, 8] },
})

test('a storey is edited in its plan, and saved as SVG', async ({ launch, scratch }) => {
  const goal = {
    id: 'exit',
    position: [3, 1, 2],
    shape: { type: 'box', size: [1, 2, 1] },
    role: { type: 'goal' },
  }
  const spawn = { id: 'start', position: [-3, 0, 2], role: { type: 'spawn' } }
  const file = scratch.level({ objects: [room('hall', 0), room('<b>attic', 4), spawn, goal] })
  const { page, pick } = await launch({ file })
  const { keyboard, mouse } = page
  const names = page.locator('.plan .names')
  await page.getByRole('button', { name: 'Floor plan' }).click()
  await expect(names).toContainText('hall')
  await expect(page.locator('.plan .walkthrough path').first()).toHaveAttribute('d', /^M/)

  await page.getByLabel('Storey').selectOption({ label: 'Floor 1' })
  await expect(names).toContainText('<b>attic')
  const { x, y } = (await names.getByText('<b>attic').boundingBox())!
  await keyboard.press('b')
  await mouse.move(x - 100, y - 90)
  await mouse.down()
  await mouse.move(x - 20, y - 30)
  await mouse.up()
  await expect(names).toContainText('box')
  const box = (await savedObjects(page, file)).at(-1)!
  expect(box.position![1] - (box.shape as { size: number[] }).size[1] / 2).toBe(4)

  const saved = scratch.path('attic.svg')
  await pick(() => page.getByRole('button', { name: 'Save as SVG' }).click(), saved)
  await expect(page.getByText('Saved attic.svg')).toBeVisible()
  const texts = await page.evaluate(
    (svg) =>
      [...new DOMParser().parseFromString(svg, 'image/svg+xml').querySelectorAll('text')].map(
        (text) => text.textContent,
      ),
    readFileSync(saved, 'utf8'),
  )
  expect(texts).toEqual(expect.arrayContaining(['<b>attic', 'box', 'Floor 1', '2 m']))

  await keyboard.press('5')
  await expect(page.locator('.plan')).toHaveCount(0)
})
