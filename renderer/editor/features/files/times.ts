const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const

/** Such as "5 minutes ago" or "yesterday". */
export function describeTime(time: number, now = Date.now()): string {
  const [unit, length] = UNITS.find(([, milliseconds]) => now - time >= milliseconds) ?? []
  if (!unit || !length) return 'just now'
  return new Intl.RelativeTimeFormat('en', { numeric: 'auto' }).format(
    -Math.floor((now - time) / length),
    unit,
  )
}

export function showTime(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' })
}
