import { expect as quickly, type Locator, type Page } from '@playwright/test'

// Walks with the real mouse and keys. Each move is measured and corrected, so a slow machine only takes longer.

/** Scripts that run outside the test runner get no time limit from its settings. */
const expect = quickly.configure({ timeout: 30_000 })

type Point = [x: number, y: number, z: number]

/** The game's usual mouse speed, and the usual player's eye. */
const DEGREES_PER_PIXEL = 0.12
const EYE_HEIGHT = 1.65
const MOST_TRIES = 40

/** Playwright sends positions, and the page gets the differences. */
const pointers = new WeakMap<Page, { x: number; y: number }>()

export const readout = (page: Page): Locator => page.locator('.walk-readout')
export const prompt = (page: Page): Locator => page.locator('.hud-prompt')
export const winScreen = (page: Page): Locator => page.getByRole('group', { name: 'You won' })

export interface Pose {
  tick: number
  feet: Point
  yaw: number
  pitch: number
  grounded: boolean
  speed: number
  /** How often a fall, a hazard or a recovery has put the player back. */
  falls: number
  /** A win, a dialogue or another screen has the controls. */
  held: boolean
  /** The game has the mouse. */
  locked: boolean
}

export const poseOf = (page: Page) => waitTicks(page, 0)

/** Ends early if the game is won, since that stops the ticks. */
export function waitTicks(page: Page, ticks: number): Promise<Pose> {
  return page.evaluate(async (count) => {
    const { dataset } = document.querySelector<HTMLElement>('.walk-readout')!
    const first = Number(dataset.tick)
    while (Number(dataset.tick) < first + count && !document.querySelector('.hud-screen.win')) {
      if (!document.querySelector('.walk-readout')) throw new Error('The walk has ended.')
      await new Promise((resolve) => setTimeout(resolve, 8))
    }
    return {
      tick: Number(dataset.tick),
      feet: dataset.feet!.split(',').map(Number) as Point,
      yaw: Number(dataset.yaw),
      pitch: Number(dataset.pitch),
      grounded: dataset.ground !== 'none',
      speed: Number(dataset.speed),
      falls: Number(document.querySelector<HTMLElement>('.hud')!.dataset.falls),
      held: document.querySelector('.hud-screen') !== null,
      locked: document.pointerLockElement !== null,
    }
  }, ticks)
}

/** Presses the key, and waits until the game is running and has the mouse. */
export async function startWalk(page: Page, key: 'F5' | 'Shift+F5' = 'F5') {
  await expect(page.locator('.viewport > canvas')).toBeVisible()
  await page.keyboard.press(key)
  await expect(readout(page)).toBeAttached()
  await takeMouse(page)
  await waitTicks(page, 2)
}

export async function stopWalk(page: Page) {
  await page.keyboard.press('Escape')
  await expect(readout(page)).not.toBeAttached()
}

/** Clicks the view, unless the game has the mouse already. */
async function takeMouse(page: Page) {
  const isLocked = () => page.evaluate(() => document.pointerLockElement !== null)
  await expect(async () => {
    if (await isLocked()) return
    const { x, y, width, height } = (await page.locator('.viewport > canvas').boundingBox())!
    const pointer = { x: Math.round(x + width / 2), y: Math.round(y + height / 3) }
    await page.mouse.move(pointer.x, pointer.y)
    pointers.set(page, pointer)
    // With the mouse held, the left button would use something.
    await page.mouse.click(pointer.x, pointer.y, { button: 'middle' })
    await expect.poll(isLocked, { timeout: 3000 }).toBe(true)
  }).toPass({ timeout: 30_000 })
}

/** Turns until the crosshair is on a point. With no height, it looks level. */
export async function face(page: Page, x: number, y: number | undefined, z: number) {
  let pose = await poseOf(page)
  if (!pose.locked && !pose.held) await takeMouse(page)
  for (let tries = 0; tries < MOST_TRIES && !pose.held; tries++) {
    const [east, south] = [x - pose.feet[0], z - pose.feet[2]]
    const degrees = 180 / Math.PI
    const pitch =
      y === undefined ? 0 : Math.atan2(y - pose.feet[1] - EYE_HEIGHT, Math.hypot(east, south)) * degrees
    const left = ((Math.atan2(-east, -south) * degrees - pose.yaw + 900) % 360) - 180
    const up = Math.max(-88, Math.min(88, pitch)) - pose.pitch
    if (Math.hypot(left, up) < 0.5) return
    const pointer = pointers.get(page) ?? { x: 0, y: 0 }
    pointers.set(page, {
      x: pointer.x - Math.round(left / DEGREES_PER_PIXEL),
      y: pointer.y - Math.round(up / DEGREES_PER_PIXEL),
    })
    await page.mouse.move(pointers.get(page)!.x, pointers.get(page)!.y)
    pose = await waitTicks(page, 3)
  }
  if (!pose.held) throw new Error(`The player did not turn to face ${x}, ${z}.`)
}

/** Holds a key for about this long. The game goes by the times of the key's events, not by when it sees them. */
export async function holdKey(page: Page, key: string, seconds: number): Promise<Pose> {
  const down = page.keyboard.down(key)
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000))
  await Promise.all([down, page.keyboard.up(key)])
  return waitTicks(page, 3)
}

/**
 * Walks straight to a place on the ground, and says how that ended: there, against something, put
 * back after a fall, or stopped by a win or a dialogue.
 */
export async function walkTo(
  page: Page,
  x: number,
  z: number,
  within = 0.3,
): Promise<'arrived' | 'blocked' | 'put-back' | 'held'> {
  const gap = ({ feet }: Pose) => Math.hypot(x - feet[0], z - feet[2])
  let pose = await poseOf(page)
  const { falls } = pose
  for (let tries = 0, stalls = 0; tries < MOST_TRIES && stalls < 2; tries++) {
    if (gap(pose) <= within) return 'arrived'
    await face(page, x, undefined, z)
    const before = gap(pose)
    // Short strides, so that a player who is put back does not walk far on from there.
    pose = await holdKey(page, 'KeyW', Math.min(1, (before - within / 2) / pose.speed))
    while (!pose.grounded && !pose.held && pose.falls === falls) pose = await waitTicks(page, 5)
    if (pose.falls > falls) return 'put-back'
    if (pose.held) return 'held'
    stalls = Math.abs(before - gap(pose)) < 0.03 ? stalls + 1 : 0
  }
  return 'blocked'
}

/** Faces a point on a thing within reach, and presses E once its prompt shows. */
export async function use(page: Page, [x, y, z]: Point, says: string | RegExp = /./) {
  await face(page, x, y, z)
  await expect(prompt(page)).toContainText(says)
  await page.keyboard.press('KeyE')
  await waitTicks(page, 3)
}
