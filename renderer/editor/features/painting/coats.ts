import { Vector3 } from 'three'
import { CellSet } from '../../../../core/level/painting/cell-set.ts'
import type { Floor, FloorCell } from '../../../../core/level/painting/floor.ts'
import { boxOfFloor, Fill } from '../../../../core/level/painting/spread.ts'
import { Stroke, type Aim } from '../../../../core/level/painting/stroke.ts'
import { onPlane, UP } from '../../viewport/tools/rays.ts'
import { pixelsApart } from '../../viewport/tools/sketch/marks.ts'
import type { Pointer } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { brushRadius, type PaintMethod } from './paint-settings.ts'

/** One go of a way of painting. */
export interface Coat {
  /** Follows the pointer, and gives all the floor covered so far. */
  cover: (pointer: Pointer) => CellSet<FloorCell>
  /** For a coat that takes a while: adds a little to what `cover` last gave, or gives false if that is complete. */
  grow?: () => boolean
}

/** A fast stroke is looked at this often, so that it finds each room and stair that it crosses. */
const SAMPLE_PIXELS = 16
/** Pointing at a wall, or at something that stands on the floor, means the floor this far under it at most. */
const DEEPEST = 3
const OFF_SURFACE = 0.05
const CELLS_AT_ONCE = 200
/** In milliseconds. */
const BUSY_FOR = 60

function aimOf(viewport: Viewport, floor: Floor, { x, y }: Pick<Pointer, 'x' | 'y'>): Aim {
  const ray = viewport.rayAt(x, y)
  const hit = viewport.pickSurface(ray)
  // The ground is sought from a step above a point, which must not reach through a ceiling.
  const clear = hit && hit.normal.y < -0.5 ? floor.player.height / 2 : OFF_SURFACE
  return {
    ground: hit && floor.under(hit.point.clone().addScaledVector(hit.normal, clear), DEEPEST)?.point,
    atHeight: (height) => onPlane(ray, new Vector3(0, height, 0), UP),
  }
}

function brush(viewport: Viewport, floor: Floor, start: Pointer): Coat {
  const stroke = new Stroke(floor, brushRadius())
  let last = start
  const cover: Coat['cover'] = (pointer) => {
    const samples = Math.max(1, Math.ceil(pixelsApart(last, pointer) / SAMPLE_PIXELS))
    for (let sample = 1; sample <= samples; sample++) {
      const share = sample / samples
      stroke.moveTo(
        aimOf(viewport, floor, {
          x: last.x + share * (pointer.x - last.x),
          y: last.y + share * (pointer.y - last.y),
        }),
      )
    }
    last = pointer
    return stroke.painted
  }
  return { cover }
}

function box(viewport: Viewport, floor: Floor, start: Pointer): Coat {
  const first = aimOf(viewport, floor, start)
  const cover: Coat['cover'] = (pointer) => {
    const second = aimOf(viewport, floor, pointer)
    // A box drawn round a platform has both corners over nothing.
    const middle = (): Aim =>
      aimOf(viewport, floor, { x: (start.x + pointer.x) / 2, y: (start.y + pointer.y) / 2 })
    const ground = first.ground ?? second.ground ?? middle().ground
    const seed = ground && floor.cellAt(ground)
    const from = seed && (first.ground ?? first.atHeight(seed.y))
    if (!seed || !from) return new CellSet()
    const followed = second.ground && boxOfFloor(floor, seed, from, second.ground)
    if (second.ground && followed?.has(floor.squareAt(second.ground))) return followed
    return boxOfFloor(floor, seed, from, second.atHeight(seed.y) ?? from)
  }
  return { cover }
}

function fill(viewport: Viewport, floor: Floor): Coat {
  let filling: Fill | undefined
  return {
    cover(pointer) {
      const { ground } = aimOf(viewport, floor, pointer)
      const seed = ground && floor.cellAt(ground)
      if (!seed || !filling?.found.has(seed)) filling = seed && new Fill(floor, seed)
      return filling?.found ?? new CellSet()
    },
    grow: () => filling?.grow(CELLS_AT_ONCE) ?? false,
  }
}

export const COATS: Record<PaintMethod, typeof brush> = { brush, box, fill }

/** Lets a coat grow while `goesOn`, pausing often enough that the window stays alive. */
export async function letGrow(coat: Coat, goesOn: () => boolean, onPause: () => void): Promise<void> {
  for (let since = performance.now(); goesOn() && coat.grow?.();) {
    if (performance.now() - since < BUSY_FOR) continue
    onPause()
    await new Promise((resolve) => setTimeout(resolve))
    since = performance.now()
  }
}
