/** Seconds of processor time that the work takes, which a busy machine disturbs less than the clock. */
export function cpuSeconds(work: () => void): number {
  const before = process.cpuUsage()
  work()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1e6
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]
}

/** Runs each contender in turn, round after round, and gives each one's median seconds. A first round warms up. */
export function interleave<Name extends string>(
  contenders: Record<Name, () => void>,
  rounds = 5,
): Record<Name, number> {
  const entries = Object.entries<() => void>(contenders)
  for (const [, work] of entries) work()
  const times = Array.from({ length: rounds }, () => entries.map(([, work]) => cpuSeconds(work)))
  const medians = entries.map(([name], n) => [name, median(times.map((round) => round[n]))])
  return Object.fromEntries(medians) as Record<Name, number>
}
