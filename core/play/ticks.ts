export const TICKS_PER_SECOND = 60
export const TICK = 1 / TICKS_PER_SECOND

export function ticksIn(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND)
}

/** In minutes and seconds, such as "2:05". */
export function clockText(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND)
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`
}
