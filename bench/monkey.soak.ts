import { cpSync, mkdtempSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { seeded } from '../core/collision/testing/wander.ts'
import { parseLevel } from '../core/level/file/parse-level.ts'
import { launchEditor, VIEWPORT } from '../e2e/launch.ts'
import { installedPath } from '../main/project/installation.ts'

// Uses the built editor at random: npx tsx bench/monkey.soak.ts [ACTIONS] [SEED]

const [count = 3000, seed = 1] = process.argv.slice(2).map(Number)
const random = seeded(seed)
const oneOf = <T>(choices: readonly T[]): T => choices[Math.floor(random() * choices.length)]

const KEYS = [
  ...'W E R M B N S U O X P T Y G J F K C H L I 1 3 5 7 [ ] , . Space Enter Tab End Delete F2'.split(' '),
  ...'ArrowLeft ArrowRight ArrowUp ArrowDown PageUp Shift+H Shift+C Shift+D Shift+F Shift+P'.split(' '),
  ...'V Shift+V Shift+X Shift+O Shift+U Shift+N Backspace'.split(' '),
  ...'A C X V D G J Enter Shift+G Shift+D Z Z Z Shift+Z S'.split(' ').map((key) => `Control+${key}`),
]
const TEXTS = ['0', '-3', '1,5', '1e9', '', 'key', '__proto__', '<b>"x"</b> 🚪', 'a/b', '../up', ' ']

const folder = mkdtempSync(join(tmpdir(), 'foothold-monkey-'))
cpSync(installedPath('resources', 'levels', 'starter'), join(folder, 'project'), { recursive: true })
const file = join(folder, 'project', 'starter.level.json')
const { page, faults, close } = await launchEditor({
  file,
  home: join(folder, 'home'),
  deviceScaleFactor: 0.5,
})
page.on(
  'console',
  (line) =>
    line.type() === 'error' && !/Failed to load resource/.test(line.text()) && faults.push(line.text()),
)
await page.getByRole('treeitem').first().waitFor()

const anywhere = (): [number, number] => [random() * VIEWPORT.width, random() * VIEWPORT.height]
const inView = (): [number, number] => [240 + random() * 740, 90 + random() * 400]

async function drag(from: [number, number], button: 'left' | 'right' | 'middle'): Promise<void> {
  await page.mouse.move(...from)
  await page.mouse.down({ button })
  await page.mouse.move(from[0] + (random() - 0.5) * 300, from[1] + (random() - 0.5) * 200, { steps: 2 })
  if (random() < 0.15) await page.keyboard.press(oneOf(['Escape', 'Control+Z', 'Delete']))
  await page.mouse.up({ button })
}

/** The File menu is left alone, since its pickers lead out of the scratch folder. */
async function pressOneOf(selector: string): Promise<boolean> {
  const spots: [number, number][] = await page.evaluate(
    `[...document.querySelectorAll(${JSON.stringify(selector)})].map((each) => each.getBoundingClientRect())
      .filter((box) => box.width > 0 && box.right > 50 && box.top >= 0 && box.bottom < innerHeight)
      .map((box) => [box.x + box.width / 2, box.y + box.height / 2])`,
  )
  if (spots.length > 0) await page.mouse.click(...oneOf(spots))
  return spots.length > 0
}

/** Handles are too small to be hit by chance. */
async function onHandle(): Promise<[number, number]> {
  const spots: [number, number][] = await page.evaluate(
    `[...document.querySelectorAll('[data-handle]')].map((each) => (each.querySelector('.tip') ?? each).getBoundingClientRect())
      .map((box) => [box.x + box.width / 2, box.y + box.height / 2])
      .filter((spot) => document.elementFromPoint(...spot)?.tagName === 'CANVAS')`,
  )
  return spots.length > 0 ? oneOf(spots) : inView()
}

/** Wandering soon loses sight of the level. */
async function frameSomething(): Promise<void> {
  await page.keyboard.press('Escape')
  await pressOneOf('[role=treeitem]')
  await page.evaluate(`document.querySelector('canvas[aria-label^="3D view"]')?.focus()`)
  await page.keyboard.press('F')
}

const ACTIONS: Record<string, [weight: number, act: () => Promise<unknown>]> = {
  click: [4, () => page.mouse.click(...inView())],
  drag: [5, () => drag(inView(), 'left')],
  handle: [2, async () => drag(await onHandle(), 'left')],
  reshape: [
    3,
    async () => {
      await frameSomething()
      await page.keyboard.press(oneOf(['V', 'V', 'Shift+V']))
      if (random() < 0.3) await page.mouse.dblclick(...(await onHandle()))
      await drag(await onHandle(), 'left')
    },
  ],
  points: [
    2,
    async () => {
      await frameSomething()
      await page.keyboard.press(oneOf(['Shift+X', 'Shift+O']))
      for (let left = oneOf([2, 3, 5]); left > 0; left--) await page.mouse.click(...inView())
      await page.keyboard.press('Enter')
    },
  ],
  look: [1, () => drag(inView(), oneOf(['right', 'middle']))],
  wander: [1, () => drag([Math.max(60, anywhere()[0]), anywhere()[1]], 'left')],
  key: [8, () => page.keyboard.press(oneOf(KEYS))],
  escape: [2, () => page.keyboard.press('Escape')],
  row: [2, () => pressOneOf('[role=treeitem]')],
  button: [4, () => pressOneOf('button:enabled, [role=tab], input[type=checkbox]')],
  menu: [
    3,
    async () => (await pressOneOf('[role=menubar] button')) && pressOneOf('[role=menu] [role^=menuitem]'),
  ],
  type: [
    3,
    async () =>
      (await pressOneOf('[data-panel] input.input:not([type=color]), [data-panel] textarea.input')) &&
      page.keyboard.type(`${oneOf(TEXTS)}\n`),
  ],
  choose: [
    2,
    async () => {
      const selects = await page.locator('[data-panel] select:visible').all()
      if (selects.length > 0)
        await oneOf(selects)
          .press(oneOf(['ArrowDown', 'End', 'Home']), { timeout: 1000 })
          .catch(() => undefined)
    },
  ],
  walk: [
    0.4,
    async () => {
      await page.keyboard.press(oneOf(['F5', 'Shift+F5']))
      for (const key of ['KeyW', 'Space', 'KeyE', oneOf(['KeyA', 'KeyV', 'Tab'])])
        await page.keyboard.press(key, { delay: 150 })
      await page.keyboard.press('Escape')
    },
  ],
}
const weighted = Object.entries(ACTIONS).flatMap(([name, [weight]]) =>
  Array.from({ length: weight * 5 }, () => name),
)

let done = 0
for (; done < count && faults.length === 0; done++) {
  await ACTIONS[oneOf(weighted)][1]()
  const picker = page.getByRole('textbox', { name: 'Name or path' })
  for (let tries = 0; tries < 3 && (await picker.count()) > 0; tries++) await page.keyboard.press('Escape')
  if (done % 250 === 249)
    console.log(`${done + 1} actions, ${await page.locator('.status-bar > :last-child').textContent()}`)
}

for (let presses = 0; presses < 4; presses++) await page.keyboard.press('Escape')
await page.keyboard.press('Control+S')
await page.waitForTimeout(2000)
await page.screenshot({ path: join(folder, 'end.png') })
await close()
const { level } = parseLevel(readFileSync(file), file)
const reshaped = level.objects.filter(
  ({ shape }) => shape?.type === 'brush' || (shape?.type === 'room' && shape.outline),
)
console.log(
  `Seed ${seed}: ${done} actions, ${faults.length} faults. The level opens, with ${level.objects.length} objects, ${reshaped.length} of them brushes or outline rooms. See ${folder}.`,
)
for (const fault of faults) console.error(fault)
process.exitCode = faults.length > 0 ? 1 : 0
