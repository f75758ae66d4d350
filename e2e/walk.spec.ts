import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { listenToOutput, noteHeard, plugInPad, toneFile } from './devices.ts'
import { expect, test } from './fixture.ts'
import { CLI } from './launch.ts'
import {
  face,
  holdKey,
  poseOf,
  prompt,
  readout,
  startWalk,
  stopWalk,
  use,
  waitTicks,
  walkTo,
  winScreen,
} from './walking.ts'

test.use({ checksByItself: false })

const box = (id: string, position: number[], size: number[], role?: object) => ({
  id,
  position,
  shape: { type: 'box', size },
  role,
})
const floor = box('floor', [0, -0.5, 0], [6, 1, 8])
const start = { id: 'start', role: { type: 'spawn' } }

test('a walk shows what it touches, returns from a fall, and stays in the timeline', async ({
  launch,
  scratch,
}) => {
  const file = scratch.level({
    objects: [
      floor,
      start,
      box('wall', [0, 1.5, -2], [2, 3, 0.2]),
      box('camp', [2, 0.5, -1], [1.5, 1, 6], { type: 'safe' }),
    ],
  })
  const { page, pick } = await launch({ file })
  await expect(page.getByText('to walk this level')).toBeVisible()
  await startWalk(page)
  const title = await page.title()

  await page.keyboard.down('KeyW')
  await expect(readout(page).locator('[data-kind=wall] dd')).toHaveText('wall')
  const pressed = await poseOf(page)
  await page.keyboard.up('KeyW')
  expect(pressed.feet[2]).toBeCloseTo(-1.6, 1)
  await expect(readout(page).locator('[data-kind=floor] dd')).toHaveText('floor')

  await page.keyboard.press('F6')
  expect(await walkTo(page, 4, -1.5)).toBe('put-back')
  expect((await poseOf(page)).feet[0]).toBeGreaterThan(1.25)
  await stopWalk(page)
  expect(await page.title()).toBe(title)

  await page.getByRole('tab', { name: 'Timeline' }).click()
  await page.getByRole('button', { name: /^Fell out at/ }).click()
  await expect(page.locator('.timeline')).toContainText('In the air')
  await page.getByRole('slider', { name: 'Tick' }).fill(String(pressed.tick))
  await page.getByRole('group', { name: 'Contacts' }).getByRole('button', { name: /wall/ }).first().click()
  await expect(page.getByRole('treeitem', { selected: true })).toContainText('wall')

  const saved = scratch.path('project/fall.replay.json')
  await pick(() => page.getByRole('button', { name: 'Save replay…' }).click(), saved)
  await expect(page.getByText('Saved fall.replay.json')).toBeVisible()
  const { stdout } = spawnSync(process.execPath, [CLI, 'replay', file, saved, '--json'], { encoding: 'utf8' })
  expect(JSON.parse(stdout).outcome).toBe('fell')

  // Leaving a replay that was only watched keeps all of it.
  const ticks = await page.locator('.timeline').getAttribute('data-ticks')
  await page.getByRole('slider', { name: 'Tick' }).fill('0')
  await page.getByRole('button', { name: 'Watch', exact: true }).click()
  await expect(page.locator('.hud')).toHaveAttribute('data-driver', 'watching')
  await stopWalk(page)
  await expect(page.locator('.timeline')).toHaveAttribute('data-ticks', ticks!)

  await page.getByRole('slider', { name: 'Tick' }).fill(String(pressed.tick))
  await page.getByRole('button', { name: 'Watch', exact: true }).click()
  await expect(page.locator('.hud')).not.toHaveAttribute('data-driver', 'player')
  await page.keyboard.press('KeyS')
  await expect(page.locator('.hud')).toHaveAttribute('data-driver', 'player')
  expect((await waitTicks(page, 1)).tick).toBeGreaterThanOrEqual(pressed.tick)
  await stopWalk(page)

  // Taking over before the simulation has loaded still goes on from the chosen tick.
  await page.getByRole('slider', { name: 'Tick' }).fill(String(pressed.tick - 1))
  await page.route(/simulation\.worker/, (route) => page.keyboard.press('KeyS').then(() => route.continue()))
  await page.getByRole('button', { name: 'Watch', exact: true }).click()
  await expect(page.locator('.hud')).toHaveAttribute('data-driver', 'player')
  expect((await waitTicks(page, 1)).tick).toBeGreaterThanOrEqual(pressed.tick - 1)
})

test('a puzzle is played through the HUD, and its script reloads on the way', async ({ launch, scratch }) => {
  const script = scratch.write(
    'project/rules.ts',
    "on.useItem('torch', 'statue', () => game.say('Old words'))",
  )
  const file = scratch.level({
    objective: 'Wake the <b>statue</b>',
    scripts: ['rules.ts'],
    items: [{ id: 'torch', name: 'Torch', description: 'It burns.' }],
    recipes: [{ combine: 'stick', with: 'rag', makes: 'torch' }],
    variables: [{ id: 'awake', value: false }],
    dialogues: [
      { id: 'hello', text: 'Good evening.' },
      {
        id: 'riddle',
        speaker: 'Statue',
        text: 'Who goes?',
        choices: [
          { text: 'Nobody' },
          {
            text: 'A friend',
            allOf: [{ type: 'variable', variable: 'awake', value: true }],
            do: [{ type: 'win' }],
          },
        ],
      },
    ],
    wires: [
      { from: 'stick', when: 'pickup', do: [{ type: 'dialogue', dialogue: 'hello' }] },
      { from: 'lock', when: 'on', do: [{ type: 'dialogue', dialogue: 'riddle' }] },
    ],
    objects: [
      floor,
      start,
      box('stick', [0, 1.65, -1], [0.2, 0.2, 0.2], { type: 'item', item: 'stick' }),
      box('statue', [0, 1, -1.8], [0.6, 2, 0.6], { type: 'prop' }),
      box('letter', [1, 1.65, 0], [0.1, 0.3, 0.3], { type: 'note', title: 'Letter', text: 'Try 42.' }),
      box('lock', [-1, 1.65, 0], [0.1, 0.3, 0.3], { type: 'code-lock', code: '42' }),
    ],
  })
  const { page } = await launch({ file })
  await startWalk(page)
  await expect(page.locator('.hud-objective')).toContainText('Wake the <b>statue</b>')
  await face(page, 0, 1.65, -1)
  await expect(prompt(page)).toContainText('Take stick')
  await page.keyboard.press('KeyE')
  await expect(page.getByRole('group', { name: 'Dialogue' })).toBeFocused()
  await page.keyboard.press('Escape')
  await expect(page.getByRole('group', { name: 'Dialogue' })).toBeHidden()

  await page.keyboard.press('KeyM')
  await page.getByRole('checkbox', { name: 'rag' }).click()
  await page.getByRole('checkbox', { name: 'awake' }).click()
  const before = await poseOf(page)
  scratch.write('project/rules.ts', readFileSync(script, 'utf8').replace('Old', 'New'))
  await expect(page.getByText('Reloaded rules.ts')).toBeVisible()
  expect((await waitTicks(page, 2)).feet).toEqual(before.feet)

  await face(page, 0, 1.65, -1.8)
  await page.keyboard.press('Tab')
  const inventory = page.getByRole('group', { name: 'Inventory' })
  await inventory.getByRole('button', { name: 'Combine with…' }).click()
  await inventory.getByRole('button', { name: 'stick' }).click()
  await expect(inventory).toContainText('It burns.')
  await inventory.getByRole('button', { name: 'Use on…' }).click()
  await expect(prompt(page)).toContainText('Use Torch')
  await page.keyboard.press('KeyE')
  await expect(page.locator('.hud-subtitle')).toHaveText('New words')

  await use(page, [1, 1.65, 0], 'Read Letter')
  await expect(page.getByRole('group', { name: 'Letter' })).toContainText('Try 42.')
  await page.keyboard.press('Escape')
  await use(page, [-1, 1.65, 0], 'Enter code')
  await expect(page.getByRole('textbox', { name: 'Code', exact: true })).toBeFocused()
  await page.keyboard.type('42\n')
  await expect(page.getByRole('group', { name: 'Dialogue' })).toBeFocused()
  await page.keyboard.press('Escape')
  await expect(page.getByText('This dialogue waits for an answer.')).toBeVisible()
  await page.keyboard.press('Digit2')
  await expect(winScreen(page)).toBeFocused()
  await page.keyboard.press('KeyR')
  await expect(page.getByRole('checkbox', { name: 'Torch' })).not.toBeChecked()
  await expect(winScreen(page)).toBeHidden()
})

test('a walk starts under the camera, and follows a mesh that changes on disk', async ({
  launch,
  scratch,
}) => {
  const slab = (y: number) => `v -40 ${y} -40\nv 40 ${y} -40\nv 40 ${y} 40\nv -40 ${y} 40\nf 1 4 3 2\n`
  scratch.write('project/ground.obj', slab(0))
  const { page } = await launch({
    file: scratch.level({
      objects: [
        { id: 'ground', shape: { type: 'mesh', source: 'ground.obj' } },
        { ...start, position: [30, 0, -30] },
      ],
    }),
  })
  await startWalk(page, 'Shift+F5')
  const first = await holdKey(page, 'KeyD', 0.05)
  expect(Math.hypot(first.feet[0] - 30, first.feet[2] + 30)).toBeGreaterThan(5)

  scratch.write('project/ground.obj', slab(-1))
  await expect.poll(async () => (await poseOf(page)).feet[1]).toBeCloseTo(-1, 1)
  expect(await poseOf(page)).toMatchObject({
    falls: 0,
    feet: [first.feet[0], expect.any(Number), first.feet[2]],
  })
})

test('a simulation that crashes ends the walk with a message, and the next walk works', async ({
  launch,
  scratch,
}) => {
  const { page } = await launch({ file: scratch.level({ objects: [floor, start] }) })
  await startWalk(page)
  const [simulation] = page.workers().filter((worker) => worker.url().includes('simulation'))
  await simulation.evaluate("setTimeout(() => { throw new Error('Out of memory') })")
  await expect(page.getByText(/The simulation could not run.*Out of memory/).first()).toBeVisible()

  await startWalk(page)
  await expect(readout(page).locator('[data-kind=floor] dd')).toHaveText('floor')
})

test('a gamepad alone plays a walk, whose sounds reach the output', async ({ launch, scratch }) => {
  scratch.write('project/hum.wav', toneFile(500))
  const { page } = await launch({
    file: scratch.level({
      wires: [
        { from: 'lock', when: 'on', do: [{ type: 'open', object: 'hum' }] },
        { when: 'start', do: [{ type: 'close', object: 'hum' }] },
      ],
      objects: [
        floor,
        start,
        box('wall', [0, 1.5, -3], [4, 3, 0.2]),
        box('lock', [0, 1.5, -2.85], [4, 3, 0.1], { type: 'code-lock', code: '2' }),
        { id: 'hum', position: [0, 1, -2], sound: { source: 'hum.wav' } },
      ],
    }),
  })
  await listenToOutput(page)
  const pad = await plugInPad(page)
  await startWalk(page)

  await pad.tilt(0, -1)
  await expect.poll(async () => (await poseOf(page)).feet[2]).toBeCloseTo(-2.6, 1)
  await pad.tilt()
  await expect(prompt(page)).toHaveText('X Enter code')
  await pad.tap('X')
  await expect(page.getByRole('group', { name: 'Code lock' })).toBeVisible()
  await pad.tap('Down', 'Right', 'A')
  await expect(page.getByRole('textbox', { name: 'Code', exact: true })).toHaveValue('2')
  expect(await noteHeard(page)).toBe(0)
  await pad.tap('Down', 'Down', 'Down', 'Down', 'Right', 'Right', 'A')
  await expect.poll(() => noteHeard(page)).toBe(500)

  await pad.hold('A', true)
  await expect.poll(async () => (await poseOf(page)).grounded, { intervals: [20] }).toBe(false)
  await pad.hold('A', false)
  await pad.tilt(0, 0, 0, -1)
  await expect.poll(async () => (await poseOf(page)).pitch).toBe(89)
  await pad.hold('Start', true)
  await expect(readout(page)).not.toBeAttached()
  await expect.poll(() => noteHeard(page)).toBe(0)
})
