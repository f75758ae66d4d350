import { TICKS_PER_SECOND } from '../../core/play/ticks.ts'

const TICK_MS = 1000 / TICKS_PER_SECOND
/** After a stall, the game catches up by at most this many ticks of its own speed. The rest of the time is dropped. */
const MOST_OWED = 30
/** Ticks are asked for as they begin and drawn this late, so that the worker has had time to answer. */
const DRAWN_BEHIND = 0.6

/** Turns the page's time into ticks. */
export class TickClock {
  /** Where the game should be, and the last tick asked for. */
  #now = 0
  #asked = 0
  #time: number | undefined
  #speed = 0

  /** Gives the seconds since the last call. */
  advance(time: number, speed: number): number {
    const passed = time - (this.#time ?? time)
    this.#time = time
    this.#speed = speed
    if (speed > 0)
      this.#now = Math.min(this.#now + (passed / TICK_MS) * speed, this.#asked + MOST_OWED * speed)
    return Math.min(passed, MOST_OWED * TICK_MS) / 1000
  }

  /** Makes this many more ticks due than have been asked for. */
  skip(ticks: number): void {
    this.#now = this.#asked + ticks
  }

  /** The time at which each tick that is due ends. They then count as asked for. */
  takeDue(): number[] {
    const times: number[] = []
    for (; this.#asked < this.#now; this.#asked++)
      times.push((this.#time ?? 0) - (this.#now - this.#asked - 1) * TICK_MS)
    return times
  }

  /** Follows the game if it is not at the last tick asked for, as after a restart. */
  reached(tick: number): void {
    if (tick !== this.#asked) this.#now = this.#asked = tick
  }

  /** With a fraction. */
  drawnAt(time: number): number {
    if (this.#speed === 0) return Infinity
    return this.#now + ((time - (this.#time ?? time)) / TICK_MS) * this.#speed - DRAWN_BEHIND
  }
}
