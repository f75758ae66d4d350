import { encodePng } from '../main/import/images/png.ts'
import { box } from '../core/play/testing/levels.ts'
import { expect, test } from './fixture.ts'
import { lookFrom } from './pointing.ts'
import { startWalk, use } from './walking.ts'

test.use({ checksByItself: false })

const LEVEL = {
  objects: [
    box('floor', [0, -0.25, 0], [6, 0.5, 6]),
    box('wall', [0, 1.5, -1.75], [6, 3, 1]),
    { id: 'start', role: { type: 'spawn' } },
    box('left', [-0.6, 1.5, -1.2], [0.5, 0.5, 0.1], { type: 'dial' }),
    box('right', [0, 1.5, -1.2], [0.5, 0.5, 0.1], { type: 'dial', symbols: ['☀', '☾', '★', '♠'] }),
    box('sign', [0, 2.3, -1.2], [1.2, 0.5, 0.04], { type: 'sign', text: '<b>One</b> moon' }),
    box('map', [0.6, 1.5, -1.2], [0.3, 0.4, 0.02], { type: 'note', title: 'Map', picture: 'map.png' }),
  ],
}

test('a ladder and a combination are made by pointing, and the dials bring out a picture', async ({
  scratch,
  launch,
}) => {
  scratch.write('project/map.png', encodePng({ width: 3, height: 2, rgba: new Uint8Array(24).fill(200) }))
  const { page } = await launch({ draws: true, file: scratch.level(LEVEL) })
  const at = await lookFrom(page, [0, 2.6, 0.8], [0, 1.6, -1])

  await page.keyboard.press('Shift+L')
  await at.click([-1.5, 1, -1.25])
  await expect(page.getByRole('treeitem', { selected: true })).toContainText('ladder')

  await page.keyboard.press('J')
  for (const x of [-0.6, 0, 0]) await at.click([x, 1.5, -1.15])
  await expect(page.getByLabel('Position of right')).toHaveValue('2')
  await at.click([0.6, 1.5, -1.2])
  await page
    .getByRole('group', { name: 'Combination section' })
    .getByLabel('Position of right')
    .selectOption('☾')

  await startWalk(page)
  await use(page, [-0.6, 1.5, -1.2], 'Turn')
  await use(page, [0, 1.5, -1.2], 'Turn from ☀')
  await use(page, [0.6, 1.5, -1.2], 'Read Map')
  await expect(page.getByRole('img', { name: 'Map' })).toHaveJSProperty('naturalWidth', 3)
})
