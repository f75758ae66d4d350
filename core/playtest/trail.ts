import type { Triple } from '../geometry/vec3.ts'
import { isMishap, type Visit } from './playtest.ts'

// A trail has a sample for tick 0 and for each twelfth tick after it. A sample is six whole numbers: how far the feet
// have gone in x, y and z since the last, in centimetres; yaw and pitch, in degrees; and what is underfoot.

export const SAMPLE_EVERY = 12
export const SAMPLE_SIZE = 6
export const UNDERFOOT = { none: 0, static: 1, solid: 2 } as const
const PER_METRE = 100

export interface Pose {
  feet: Triple
  /** In degrees. */
  yaw: number
  pitch: number
  ground: keyof typeof UNDERFOOT
}

export function samplesIn(ticks: number): number {
  return Math.floor(ticks / SAMPLE_EVERY) + 1
}

export function toCentimetre([x, y, z]: Readonly<Triple>): Triple {
  const round = (value: number): number => Math.round(value * PER_METRE) / PER_METRE + 0
  return [round(x), round(y), round(z)]
}

/** `before` is where the last sample was. */
export function sampleOf({ feet, yaw, pitch, ground }: Pose, before: Readonly<Triple> = [0, 0, 0]): number[] {
  const gone = feet.map((value, axis) => Math.round(value * PER_METRE) - Math.round(before[axis] * PER_METRE))
  return [...gone, Math.round(yaw) % 360, Math.round(pitch), UNDERFOOT[ground]].map((value) => value + 0)
}

/** A visit's trail, ready to be read. */
export class Trail {
  readonly length: number
  private readonly numbers: number[]
  private readonly positions: Float64Array
  /** The samples that the player did not walk to, but was put at. */
  private readonly jumps: Set<number>

  constructor({ trail, events }: Pick<Visit, 'trail' | 'events'>) {
    this.numbers = trail
    this.length = trail.length / SAMPLE_SIZE
    this.positions = new Float64Array(3 * this.length)
    for (let axis = 0; axis < 3; axis++)
      for (let sample = 0, sum = 0; sample < this.length; sample++)
        this.positions[3 * sample + axis] = (sum += trail[SAMPLE_SIZE * sample + axis]) / PER_METRE
    const moves = events.filter(({ type }) => type === 'teleport' || isMishap(type))
    this.jumps = new Set(moves.map(({ tick }) => Math.ceil(tick / SAMPLE_EVERY)))
  }

  feetAt(sample: number): Triple {
    const { positions } = this
    return [positions[3 * sample], positions[3 * sample + 1], positions[3 * sample + 2]]
  }

  underfootAt(sample: number): number {
    return this.numbers[SAMPLE_SIZE * sample + 5]
  }

  /** Whether the player came to this sample from the one before by their own way. */
  isJoined(sample: number): boolean {
    return sample > 0 && !this.jumps.has(sample)
  }

  /** At any moment, between samples too. */
  poseAt(tick: number): Omit<Pose, 'ground'> {
    const from = Math.max(0, Math.min(this.length - 1, Math.floor(tick / SAMPLE_EVERY)))
    const to = from + 1 < this.length && this.isJoined(from + 1) ? from + 1 : from
    const share = tick / SAMPLE_EVERY - from
    const mix = (a: number, b: number): number => a + (b - a) * share
    const [a, b] = [this.feetAt(from), this.feetAt(to)]
    const [[yaw, pitch], [nextYaw, nextPitch]] = [from, to].map((sample) =>
      this.numbers.slice(SAMPLE_SIZE * sample + 3, SAMPLE_SIZE * sample + 5),
    )
    return {
      feet: [mix(a[0], b[0]), mix(a[1], b[1]), mix(a[2], b[2])],
      yaw: mix(yaw, yaw + ((nextYaw - yaw + 540) % 360) - 180),
      pitch: mix(pitch, nextPitch),
    }
  }
}
