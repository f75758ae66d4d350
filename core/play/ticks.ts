/** Raise it with any change that gives the same inputs another result. Replays and packages carry it. */
export const SIMULATION_VERSION = 1

export const TICKS_PER_SECOND = 60
export const TICK = 1 / TICKS_PER_SECOND

export function ticksIn(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND)
}
