export const TICKS_PER_SECOND = 60
export const TICK = 1 / TICKS_PER_SECOND

export function ticksIn(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND)
}
