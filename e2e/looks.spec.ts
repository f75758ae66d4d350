import type { Locator } from '@playwright/test'
import { decode, encode } from 'fast-png'
import { box } from '../core/play/testing/levels.ts'
import { animatedChest } from '../main/import/testing/animated.ts'
import { expect, test } from './fixture.ts'
import { lookFrom } from './pointing.ts'
import { foothold, serveSite } from './site.ts'
import { prompt, startWalk } from './walking.ts'

test.skip(({ host }) => host !== 'browser', 'The player is a web page.')

/** Green on this side of a thin wall with a door. Red behind it, from more lamps than shine at once. */
const WALL = {
  lighting: { daylight: 0 },
  objects: [
    { id: 'room', position: [0, 1.5, -1], shape: { type: 'room', size: [4, 3.5, 8] } },
    { id: 'start', role: { type: 'spawn' } },
    box('left', [-1.25, 1.5, -1.9], [1.5, 3.5, 0.1]),
    box('right', [1.25, 1.5, -1.9], [1.5, 3.5, 0.1]),
    box('lintel', [0, 2.75, -1.9], [1, 1, 0.1]),
    box('door', [0, 1.125, -1.9], [1, 2.25, 0.1], { type: 'door', motion: 'slide-right', duration: 0.1 }),
    box('post', [0.7, 0.75, -1.2], [0.2, 1.5, 0.2]),
    { id: 'green', position: [0.2, 1.2, -0.3], light: { color: '#00ff00', intensity: 3, range: 20 } },
    ...Array.from({ length: 34 }, (_, n) => ({
      id: `red-${n}`,
      position: [((n % 7) - 3) * 0.5, 0.4 + Math.floor(n / 7) * 0.55, -2.2 - (n % 4) * 0.6],
      rotation: [0, 180, 0],
      light: { type: n % 5 ? 'point' : 'spot', color: '#ff0000', intensity: 4 },
    })),
  ],
}

/** The colours of each pixel. */
async function pictureOf(canvas: Locator) {
  const style =
    '.viewport-overlays, .hud, .notices { visibility: hidden } canvas { outline: none !important }'
  const { data, channels, width, height } = decode(await canvas.screenshot({ style }))
  // The rim may be shared with what lies round the canvas.
  const inner = Array.from({ length: width * height }, (_, at) => at).filter(
    (at) => at % width > 1 && at % width < width - 2 && at > 2 * width && at < (height - 2) * width,
  )
  const channel = (offset: number) => inner.map((at) => data[at * channels + offset])
  return { red: channel(0), green: channel(1), blue: channel(2) }
}

const shareAbove = (values: number[], least: number) =>
  values.filter((value) => value > least).length / values.length

async function expectOnlyGreen(canvas: Locator) {
  let picture = { red: [0], green: [0], blue: [0] }
  await expect
    .poll(async () => shareAbove((picture = await pictureOf(canvas)).green, 40))
    .toBeGreaterThan(0.5)
  expect(shareAbove(picture.red, 3)).toBe(0)
  return picture
}

test('lamps behind a wall light nothing until its door opens, and the export shows what the walk does', async ({
  launch,
  scratch,
  page: player,
}) => {
  const file = scratch.level(WALL)
  const settings = { 'view.markers': false, 'view.grid': false }
  scratch.write('home/config/settings.json', JSON.stringify({ version: 1, value: settings }))
  const { page, close } = await launch({ draws: true, file })
  const view = page.getByLabel('3D view of the level')
  await lookFrom(page, [-1, 1, 2], [0.5, 1, -2])
  await expectOnlyGreen(view)
  await startWalk(page)
  const walked = await expectOnlyGreen(view)
  const { width, height } = (await view.boundingBox())!
  await expect(prompt(page)).toContainText('Open')
  await page.keyboard.press('KeyE')
  await expect.poll(async () => shareAbove((await pictureOf(view)).red, 40)).toBeGreaterThan(0.1)
  await close()

  expect(foothold(scratch, 'export', file, '--web', 'site', '--force').stdout).toContain('site')
  await player.setViewportSize({ width: Math.round(width), height: Math.round(height) })
  await player.goto((await serveSite(scratch.path('site'))).url)
  const canvas = player.locator('canvas')
  const exported = await expectOnlyGreen(canvas)
  expect(exported.green).toHaveLength(walked.green.length)
  const differences = exported.green.map((green, at) => Math.abs(green - walked.green[at]))
  expect(shareAbove(differences, 8)).toBeLessThan(0.02)

  await player.getByRole('button', { name: 'Settings' }).click()
  const graphics = player.getByRole('group', { name: 'Graphics' })
  await graphics.getByRole('button', { name: 'More' }).click({ clickCount: 3 })
  await expect(graphics).toContainText('High')
  expect((await expectOnlyGreen(canvas)).green).not.toEqual(exported.green)
})

/** The share of the picture in which one colour is far the strongest. */
async function shareOf(canvas: Locator, colour: 'red' | 'green' | 'blue') {
  const { [colour]: own, ...rest } = await pictureOf(canvas)
  const [one, other] = Object.values(rest)
  return shareAbove(
    own.map((value, at) => value - 2 * Math.max(one[at], other[at])),
    20,
  )
}

test("the export shows the designer's sky, plays a wire's clip, and turns an item in the hand", async ({
  scratch,
  page,
}) => {
  scratch.write('project/chest.glb', await animatedChest())
  scratch.write(
    'project/sky.png',
    encode({ width: 2, height: 1, channels: 3, data: Uint8Array.of(0, 0, 200, 0, 0, 200) }),
  )
  const file = scratch.level({
    lighting: { skyImage: 'sky.png' },
    items: [{ id: 'card', looksLike: 'card' }],
    objects: [
      box('floor', [0, -0.5, 0], [3, 1, 5]),
      { id: 'start', role: { type: 'spawn' } },
      {
        id: 'chest',
        position: [0, 1.2, -1.5],
        shape: { type: 'mesh', source: 'chest.glb' },
        role: { type: 'prop', prompt: 'Open' },
      },
      box(
        'card',
        [1, 1, 1],
        [0.3, 0.2, 0.01],
        { type: 'prop' },
        { absent: true, material: { color: '#00c000' } },
      ),
    ],
    wires: [
      {
        from: 'chest',
        when: 'use',
        do: [
          { type: 'animate', object: 'chest', clip: 'Open' },
          { type: 'give', item: 'card' },
        ],
      },
    ],
  })
  expect(foothold(scratch, 'export', file, '--web', 'site', '--force').stdout).toContain('site')
  await page.setViewportSize({ width: 640, height: 480 })
  await page.goto((await serveSite(scratch.path('site'))).url)
  await page.getByRole('button', { name: 'Play', exact: true }).click()
  const view = page.locator('canvas').first()
  await expect(prompt(page)).toContainText('Open')
  expect(await shareOf(view, 'blue')).toBeGreaterThan(0.5)
  const shut = await shareOf(view, 'red')
  await page.keyboard.press('KeyE')
  await expect.poll(() => shareOf(view, 'red')).toBeGreaterThan(2 * shut)

  await page.keyboard.press('Tab')
  const card = page.getByRole('img', { name: 'card' })
  const covered = () =>
    card.evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height)
      return data.filter((value, at) => at % 4 === 1 && value > 60).length
    })
  await expect.poll(covered).toBeGreaterThan(100)
  const broad = await covered()
  const { x, y, width, height } = (await card.boundingBox())!
  await page.mouse.move(x + width / 2, y + height / 2)
  await page.mouse.down()
  await page.mouse.move(x + width / 2 + height / 2, y + height / 2)
  await expect.poll(covered).toBeLessThan(broad / 2)
})
