import type { Triple } from '../geometry/vec3.ts'
import { TICK } from '../play/ticks.ts'
import { SAMPLE_EVERY, UNDERFOOT, type Trail } from './trail.ts'

/** The side of a square, in metres. */
export const HEAT_SQUARE = 0.5
/** Floors this far apart in height, in metres, have squares of their own. */
const STOREY = 1
/** A walker crosses two squares between samples, so the way between is counted in parts. */
const PARTS = 3
/** Squares to each side of the origin that one number can tell apart. */
const SPAN = 0x20000

/** The time that players spent standing on each square of floor. */
export class Heat {
  private readonly origin: Triple
  private readonly squares = new Map<number, { x: number; y: number; z: number; seconds: number }>()

  /** The origin is near the trails, so that 32 bits are enough far out. */
  constructor(origin: Triple) {
    this.origin = origin
  }

  add(trail: Trail): void {
    const isStanding = (sample: number): boolean => trail.underfootAt(sample) !== UNDERFOOT.none
    for (let sample = 1; sample < trail.length; sample++) {
      if (!isStanding(sample)) continue
      const to = trail.feetAt(sample)
      const from = trail.isJoined(sample) && isStanding(sample - 1) ? trail.feetAt(sample - 1) : to
      for (let part = 1; part <= PARTS; part++) {
        const along = (axis: number): number =>
          from[axis] + ((to[axis] - from[axis]) * part) / PARTS - this.origin[axis]
        this.warm(Math.floor(along(0) / HEAT_SQUARE), along(1), Math.floor(along(2) / HEAT_SQUARE))
      }
    }
  }

  /** For each square: x, y and z of its middle from the origin, and the seconds. */
  toArray(): Float32Array {
    const values = new Float32Array(4 * this.squares.size)
    let at = 0
    for (const { x, y, z, seconds } of this.squares.values())
      values.set([(x + 0.5) * HEAT_SQUARE, y, (z + 0.5) * HEAT_SQUARE, seconds], 4 * at++)
    return values
  }

  private warm(x: number, y: number, z: number): void {
    const key = (Math.round(y / STOREY) * 2 * SPAN + x) * 2 * SPAN + z
    let square = this.squares.get(key)
    if (!square) this.squares.set(key, (square = { x, y, z, seconds: 0 }))
    square.y = Math.max(square.y, y)
    square.seconds += (SAMPLE_EVERY * TICK) / PARTS
  }
}
