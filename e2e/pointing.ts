import { readFileSync } from 'node:fs'
import { expect, type Page } from '@playwright/test'
import { MathUtils, PerspectiveCamera, Vector3 } from 'three'
import type { Triple } from '../core/geometry/vec3.ts'
import type { LevelObject } from '../core/level/schema/object.ts'

export interface Pixel {
  x: number
  y: number
}

/** A point in the level, or one on the page. */
export type Spot = Triple | Pixel

interface Holding {
  hold?: 'Shift' | 'Control' | 'Alt'
}

/** The real mouse, aimed at points in the level. It is good until the camera moves. */
export interface Pointing {
  pixelOf: (spot: Spot) => Promise<Pixel>
  hover: (spot: Spot) => Promise<void>
  click: (spot: Spot, options?: Holding & { clickCount?: number }) => Promise<void>
  /** Through each spot in turn. With `release: false` the button stays down. */
  drag: (spots: Spot[], options?: Holding & { release?: boolean }) => Promise<void>
  /** Where a handle's dot, block or arrowhead is, such as `Face +X` or `Return point`. */
  handle: (name: string) => Promise<Pixel>
  /** Drags a gizmo's arrow, such as `Move X`, so that what stands at `pivot` goes `by` metres along it. */
  dragArrow: (name: `Move ${'X' | 'Y' | 'Z'}`, pivot: Triple, by: number) => Promise<void>
}

const FIELD_OF_VIEW = 65
const GIZMO_PIXELS = 88

/** Puts the camera at `eye`, looking at `target`. Straight down, -Z is up the screen. */
export async function lookFrom(page: Page, eye: Triple, target: Triple): Promise<Pointing> {
  const canvas = page.getByLabel('3D view of the level')
  await canvas.press('Shift+G')
  const field = page.getByRole('dialog').getByRole('textbox')
  await field.fill([...eye, ...target].join(' '))
  await field.press('Enter')
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await canvas.focus()

  const camera = new PerspectiveCamera(FIELD_OF_VIEW)
  camera.position.set(...eye)
  camera.lookAt(...target)
  camera.updateMatrixWorld()

  async function area() {
    const box = await canvas.boundingBox()
    if (!box) throw new Error('The viewport is not in sight.')
    return box
  }
  async function pixelOf(spot: Spot): Promise<Pixel> {
    if (!Array.isArray(spot)) return spot
    const { x, y, width, height } = await area()
    Object.assign(camera, { aspect: width / height }).updateProjectionMatrix()
    const at = new Vector3(...spot).project(camera)
    if (Math.max(...at.toArray().map(Math.abs)) > 1) throw new Error(`${spot.join(', ')} is out of view.`)
    return { x: x + ((at.x + 1) / 2) * width, y: y + ((1 - at.y) / 2) * height }
  }
  async function hover(spot: Spot) {
    const { x, y } = await pixelOf(spot)
    await page.mouse.move(x, y)
  }
  async function holding({ hold }: Holding, act: () => Promise<void>) {
    if (hold) await page.keyboard.down(hold)
    await act()
    if (hold) await page.keyboard.up(hold)
  }
  const drag: Pointing['drag'] = ([first, ...rest], options = {}) =>
    holding(options, async () => {
      await hover(first)
      await page.mouse.down()
      for (const spot of rest) await hover(spot)
      if (options.release ?? true) await page.mouse.up()
    })

  return {
    pixelOf,
    hover,
    drag,
    click: (spot, options = {}) =>
      holding(options, async () => {
        const { x, y } = await pixelOf(spot)
        await page.mouse.click(x, y, { clickCount: options.clickCount })
      }),
    async handle(name) {
      const box = await page.locator(`[data-handle="${name}"] .tip`).first().boundingBox()
      if (!box) throw new Error(`The handle ${name} is not in sight.`)
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 }
    },
    async dragArrow(name, pivot, by) {
      await expect(page.locator(`[data-handle="${name}"]`)).toBeAttached()
      const depth = -new Vector3(...pivot).applyMatrix4(camera.matrixWorldInverse).z
      const span = 2 * depth * Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2))
      const axis = 'XYZ'.indexOf(name.slice(-1))
      const along = (metres: number) => pivot.with(axis, pivot[axis] + metres) as Triple
      const tip = (GIZMO_PIXELS * span) / (await area()).height
      await drag([along(tip), along(tip + by)])
    },
  }
}

/** Saves a level that has unsaved changes, and gives what its file then holds. */
export async function savedObjects(page: Page, file: string): Promise<LevelObject[]> {
  await expect(page).toHaveTitle(/^• /)
  await page.keyboard.press('ControlOrMeta+S')
  await expect(page).not.toHaveTitle(/^• /)
  return JSON.parse(readFileSync(file, 'utf8')).objects
}

/** Moves the camera over a spot, and adds an entry of the Add menu there through the command palette. */
export async function addAt(page: Page, [x, y, z]: Triple, label: string) {
  const at = await lookFrom(page, [x, y + 2, z], [x, y, z])
  await at.hover([x, y, z])
  await page.keyboard.press('ControlOrMeta+K')
  await page.getByRole('dialog').getByRole('combobox').fill(`Add ${label}`)
  await page.keyboard.press('Enter')
  await expect(page.getByRole('dialog')).toHaveCount(0)
}
