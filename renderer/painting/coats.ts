import { Vector3 } from 'three'
import { CellSet } from '../../core/level/painting/cell-set.ts'
import type { Floor, FloorCell } from '../../core/level/painting/floor.ts'
import { boxOfFloor, connectedFloor } from '../../core/level/painting/spread.ts'
import { Stroke, type Aim } from '../../core/level/painting/stroke.ts'
import { onPlane, UP } from '../placing/rays.ts'
import { pixelsApart } from '../placing/sketch/marks.ts'
import type { Pointer } from '../viewport/tool.ts'
import type { Viewport } from '../viewport/viewport.ts'
import { brushRadius, type PaintMethod } from './paint-settings.ts'

/** Follows the pointer from a press, and gives all the floor covered so far. */
export type Coat = (pointer: Pointer) => CellSet<FloorCell>

/** A fast stroke is looked at this often, so that it finds each room and stair that it crosses. */
const SAMPLE_PIXELS = 16
/** Pointing at a wall, or at something that stands on the floor, means the floor this far under it at most. */
const DEEPEST = 3
const OFF_SURFACE = 0.05

export function aimOf(viewport: Viewport, floor: Floor, { x, y }: Pick<Pointer, 'x' | 'y'>): Aim {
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
  return (pointer) => {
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
}

function box(viewport: Viewport, floor: Floor, start: Pointer): Coat {
  const first = aimOf(viewport, floor, start)
  return (pointer) => {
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
}

function fill(viewport: Viewport, floor: Floor, _start: Pointer, most?: number): Coat {
  let filled = new CellSet<FloorCell>()
  return (pointer) => {
    const { ground } = aimOf(viewport, floor, pointer)
    const seed = ground && floor.cellAt(ground)
    if (!seed) return new CellSet()
    return filled.has(seed) ? filled : (filled = connectedFloor(floor, seed, most))
  }
}

export const COATS: Record<PaintMethod, typeof fill> = { brush, box, fill }
