import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, type Page } from '@playwright/test'
import { length, toTriple, type Triple } from '../core/geometry/vec3.ts'
import { Archive } from '../core/package/archive.ts'
import { levelsOf } from '../core/package/manifest.ts'
import { createLoadedCampaign } from '../core/play/campaign/campaign.ts'
import { STEPS_PER_DEGREE, yawTowards, type Command } from '../core/play/input.ts'
import { inputsOf } from '../core/play/replay.ts'
import type { Frame } from '../renderer/player/protocol.ts'

// Follows a package's walkthrough in the player, with the real mouse and keys. The page's clock moves only
// when told to, so the same happens on any machine, however slowly it draws.

const DEGREES_PER_PIXEL = 0.12
const LONGEST_LEG = 24

/** A race is begun at arm's length, and keys may leave the player this many strides short of that. */
const MOST_SHORT = 3

declare const lockstep: {
  frame: Frame
  target?: string
  pass: (ticks: number, arrives: boolean) => Promise<Frame>
}

/** Call it before the page loads. It also listens in on the simulation's worker, to know where the player is. */
export async function holdTheClock(page: Page) {
  await page.addInitScript(() => {
    let time = 0
    let heard: (isBetweenLevels: boolean) => void = () => {}
    const state = {
      frame: undefined,
      target: undefined,
      pass: (ticks: number, arrives: boolean) =>
        new Promise((resolve) => {
          heard = (isBetweenLevels) => {
            if (!(arrives && isBetweenLevels)) resolve(state.frame)
          }
          time += (ticks * 1000) / 60 - 1e-6
        }),
    }
    performance.now = () => time
    Object.defineProperty(Event.prototype, 'timeStamp', { get: () => time })
    window.Worker = class extends Worker {
      constructor(address: string | URL, options?: WorkerOptions) {
        super(address, options)
        this.addEventListener('message', ({ data }) => {
          state.frame = data.value.frames.at(-1) ?? state.frame
          state.target = data.value.status.target?.object
          setTimeout(() => heard(data.value.awaited !== undefined))
        })
      }
    }
    Object.assign(window, { lockstep: state })
  })
}

/** With `arrives`, a player who leaves for another level is waited for until that has loaded. */
export const pass = (page: Page, ticks: number, arrives = false) =>
  page.evaluate((asked) => lockstep.pass(asked.ticks, asked.arrives), { ticks, arrives })

export async function latestFrame(page: Page) {
  await page.waitForFunction(() => lockstep.frame, undefined, { polling: 50 })
  return page.evaluate(() => lockstep.frame)
}

/** Ticks with the same input, and where they take the feet. */
interface Leg {
  ticks: number
  jump: boolean
  crouch: boolean
  sprint: boolean
  walks: boolean
  /** In metres a tick. */
  stride: number
  /** The way that they face, if they are going up a ladder. */
  climbs?: number
  to: Triple
  /** It ends in a win, or with the player put somewhere else. */
  crosses: boolean
  order?: { command: Command; aim: { yaw: number; pitch: number } }
}

export async function routeOf(file: string) {
  const archive = new Archive(readFileSync(file), file, async (part) =>
    readFileSync(join(dirname(file), part)),
  )
  const baked = await archive.readAllBaked()
  const campaign = await createLoadedCampaign(
    levelsOf(archive.manifest).map(({ path }) => path),
    baked,
  )
  const legs: Leg[] = []
  let last: unknown
  for (const input of inputsOf((await archive.readWalkthrough())!)) {
    const { simulation } = campaign
    const { command, jump, crouch = false, sprint = false, forward, right, yaw } = input
    const thing = command && 'object' in command ? simulation.puzzle.find(command.object) : undefined
    const way = thing && simulation.sight.aimAt(simulation.eye, thing)
    const from = toTriple(simulation.walker.position)
    const events = campaign.step(input)
    const { speed, sprintSpeed = 0 } = simulation.logic.player
    const { crouching, grounded, position } = simulation.walker
    const aim = way
      ? { yaw: yawTowards(way.x, way.z), pitch: (Math.asin(way.y / length(way)) * 180) / Math.PI }
      : { yaw: yaw / STEPS_PER_DEGREE, pitch: input.pitch / STEPS_PER_DEGREE }
    const isClimbing =
      !grounded && position.y > from[1] && Math.hypot(position.x - from[0], position.z - from[2]) < 1e-3
    const moved = events.find((event) => event.type === 'moved')
    const end = {
      to: moved?.from ?? toTriple(simulation.walker.position),
      crosses: Boolean(moved) || simulation.state.won,
    }
    const leg = legs.at(-1)
    const key = [forward, right, yaw, jump, crouch, crouching, sprint, isClimbing].join()
    if (leg && key === last && !command && !leg.crosses && leg.ticks < LONGEST_LEG)
      Object.assign(leg, end).ticks++
    else
      legs.push({
        ticks: 1,
        jump,
        crouch,
        sprint,
        stride: (crouching ? speed / 2 : Math.max(speed, sprint ? sprintSpeed : 0)) / 60,
        climbs: isClimbing ? yaw / STEPS_PER_DEGREE : undefined,
        walks: forward !== 0 || right !== 0,
        order: command && { command, aim },
        ...end,
      })
    last = key
    if (campaign.won) break
  }
  const all = baked.map(({ logic }) => logic)
  return {
    legs,
    items: all.flatMap(({ items }) => items),
    dialogues: all.flatMap(({ dialogues }) => dialogues),
  }
}

/** The game must be running, and have the mouse. */
export async function follow(page: Page, { legs, items, dialogues }: Awaited<ReturnType<typeof routeOf>>) {
  const { keyboard, mouse } = page
  const pointer = { x: 100, y: 100 }
  const held = new Set<string>()
  let frame = await latestFrame(page)

  const screen = (name: string) => page.getByRole('group', { name, exact: true })
  const isOver = () => frame.events.some(({ type }) => ['won', 'moved', 'level'].includes(type))
  const wait = async (ticks: number) => (frame = await pass(page, ticks, true))
  const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).press('Enter')
  const nameOf = (item: string) => items.find(({ id }) => id === item)?.name ?? item

  async function hold(key: string, down: boolean) {
    if (down !== held.has(key)) await (down ? keyboard.down(key) : keyboard.up(key))
    held[down ? 'add' : 'delete'](key)
  }

  /** The game ignores the first movement after it takes the mouse. */
  async function awaitMouse() {
    await page.waitForFunction(() => document.pointerLockElement, undefined, { polling: 50 })
    await page.evaluate(() => new Promise(requestAnimationFrame))
    await mouse.move(++pointer.x, pointer.y)
  }

  async function look(yaw: number, pitch = frame.pitch) {
    const [left, up] = [((yaw - frame.yaw + 900) % 360) - 180, pitch - frame.pitch].map((angle) =>
      Math.round(angle / DEGREES_PER_PIXEL),
    )
    if (left !== 0 || up !== 0) await mouse.move((pointer.x -= left), (pointer.y -= up))
  }

  async function obey({ command, aim }: NonNullable<Leg['order']>) {
    const item = 'item' in command ? command.item : undefined
    if (command.type === 'choose') {
      const choice = dialogues.flatMap(({ choices }) => choices[command.choice]?.text ?? [])
      const buttons = screen('Dialogue').getByRole('button')
      const texts = await buttons.allInnerTexts()
      await buttons
        .nth(
          Math.max(
            0,
            texts.findIndex((text) => choice.some((words) => text.includes(words))),
          ),
        )
        .press('Enter')
    } else if (item !== undefined) {
      await keyboard.press('Tab')
      await press(nameOf(item))
      await press(command.type === 'combine' ? 'Combine with…' : 'Use on…')
      if (command.type === 'combine') await press(nameOf(command.with)).then(() => keyboard.press('Tab'))
      await awaitMouse()
    }
    if ('object' in command || command.type === 'set-down') {
      await look(aim.yaw, aim.pitch)
      await wait(1)
      if ('object' in command) {
        for (
          let n = 0;
          n < MOST_SHORT && (await page.evaluate(() => lockstep.target)) !== command.object;
          n++
        ) {
          await hold('KeyW', true)
          await wait(1)
          await hold('KeyW', false)
        }
        await expect(page.locator('.hud-prompt')).toHaveAttribute('data-object', command.object)
      }
      await keyboard.press('KeyE')
    }
    await wait(1)
    if (command.type === 'enter-code') {
      await screen('Code lock').getByRole('textbox').fill(command.code)
      await keyboard.press('Enter')
      await wait(1)
    }
    const reads = frame.events.some(({ type }) => type === 'read' || type === 'ask-code')
    if (reads) await page.getByRole('button', { name: /Close|Cancel/ }).press('Enter')
    const talks = await screen('Dialogue').isVisible()
    if (!talks && !isOver() && (reads || !['use', 'set-down'].includes(command.type))) await awaitMouse()
  }

  await awaitMouse()
  for (const { ticks, jump, crouch, sprint, walks, stride, climbs, to, crosses, order } of legs) {
    await hold('KeyC', crouch)
    await hold('ShiftLeft', sprint)
    if (order) {
      await hold('KeyW', false)
      await obey(order)
    }
    if (frame.events.some(({ type }) => type === 'won')) break
    const [east, south] = [to[0] - frame.feet[0], to[2] - frame.feet[2]]
    // A key is all or nothing, so a gentle walk becomes a short one and a rest.
    const way = climbs === undefined ? Math.round(Math.hypot(east, south) / stride) : ticks
    const steps = walks ? Math.min(ticks + 2, way) : 0
    if (steps > 0) await look(climbs ?? yawTowards(east, south))
    await hold('Space', jump)
    await hold('KeyW', steps > 0 || (crosses && walks))
    if (crosses) {
      for (let tick = 0; tick === 0 || !isOver(); tick++) {
        if (tick > 2 * LONGEST_LEG)
          throw new Error(`The player is at ${frame.feet}, and did not get to ${to}.`)
        await wait(1)
      }
      continue
    }
    if (steps > 0) await wait(steps)
    if (steps < ticks) await hold('KeyW', false).then(() => wait(ticks - steps))
  }
  for (const key of held) await keyboard.up(key)
}
